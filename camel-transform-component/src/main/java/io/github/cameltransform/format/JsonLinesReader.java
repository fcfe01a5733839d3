package io.github.cameltransform.format;

import io.github.cameltransform.record.ByteSearch;
import io.github.cameltransform.record.Json;
import java.io.IOException;
import java.io.InputStream;

/** JSON Lines. Blank lines, CR-LF and byte order marks make no difference. */
final class JsonLinesReader extends BlockReader {
    /** How much of an unfinished line is known to hold no line break. */
    private int searched;

    JsonLinesReader(InputStream input) {
        super(input);
    }

    /** Whatever has arrived, however long the line is, as no part of it is searched twice. */
    @Override
    int read(InputStream from, byte[] buffer, int offset) throws IOException {
        return from.read(buffer, offset, buffer.length - offset);
    }

    @Override
    int split(Block block, int size, boolean last) {
        byte[] bytes = block.bytes;
        int position = 0;
        while (position < size) {
            int lineEnd = ByteSearch.indexOf(bytes, '\n', Math.max(position, searched), size);
            if (lineEnd == size && !last) {
                break;
            }
            int start = Json.skipByteOrderMark(bytes, position, lineEnd);
            int end = lineEnd;
            while (end > start && Json.isSpace(bytes[end - 1])) {
                end--;
            }
            if (end > start) {
                block.add(start, end, line);
            }
            line++;
            position = Math.min(lineEnd + 1, size);
        }
        searched = size - position;
        return position;
    }
}
