package io.github.cameltransform.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.record.ByteSearch;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.TransformException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the rows of CSV end, and leaves their fields to the library. So rows are parsed on several threads, and
 * a malformed one fails alone and is kept as it arrived. Blank lines, line ends and byte order marks make no difference.
 */
final class CsvReader extends BlockReader {

    private final CsvDialect dialect;
    private final byte[] delimiter;
    private final @Nullable CsvHeader header;
    private final Block.Decoder decoder;
    private int linesToSkip;
    private int rowsToSkip;
    private boolean started;

    /** The line breaks inside the row that was scanned last. */
    private int innerLines;

    CsvReader(InputStream input, CsvDialect dialect, @Nullable CsvHeader header) {
        super(input);
        this.dialect = dialect;
        this.header = header;
        delimiter = String.valueOf(dialect.delimiter()).getBytes(UTF_8);
        decoder = header != null ? header : dialect.decoder();
        linesToSkip = dialect.skipLines();
        rowsToSkip = dialect.skipRows();
    }

    @Override
    int split(Block block, int size, boolean last) throws InputException {
        block.decoder = decoder;
        byte[] bytes = block.bytes;
        int position = 0;
        while (position < size) {
            int start = Json.skipByteOrderMark(bytes, position, size);
            Character comment = dialect.comment();
            boolean isComment = comment != null && start < size && bytes[start] == comment;
            innerLines = 0;
            int end = linesToSkip > 0 || isComment
                    ? ByteSearch.lineBreakOr(bytes, '\n', '\n', start, size)
                    : endOfRow(bytes, start, size);
            // A CR at the end may be the first half of a line break.
            if (!last && (end == size || (end == size - 1 && bytes[end] == '\r'))) {
                break;
            }
            take(block, start, end, isComment);
            line += 1 + innerLines;
            position = Math.min(size, end + (isCarriageReturnAndLineFeed(bytes, end, size) ? 2 : 1));
        }
        return position;
    }

    private static boolean isCarriageReturnAndLineFeed(byte[] bytes, int position, int size) {
        return position + 1 < size && bytes[position] == '\r' && bytes[position + 1] == '\n';
    }

    private void take(Block block, int start, int end, boolean isComment) throws InputException {
        if (linesToSkip > 0) {
            linesToSkip--;
            return;
        }
        boolean blank = isBlank(block.bytes, start, end);
        started |= !blank;
        if (started && rowsToSkip > 0) {
            rowsToSkip--;
            if (innerLines > 0) {
                checkSkipped(block.bytes, start, end);
            }
        } else if (!blank && !isComment && (header == null || !header.takes(block.bytes, start, end, line))) {
            block.add(start, end, line);
        }
    }

    /** A stray quote would take the rows below with it. */
    private void checkSkipped(byte[] bytes, int start, int end) throws InputException {
        try {
            decoder.decode(bytes, start, end);
        } catch (TransformException malformed) {
            throw new InputException(line, "a row that skip_head leaves out cannot be read: " + malformed.reason());
        }
    }

    /** Under a header, so is a line of delimiters alone, which is how a spreadsheet saves an empty row. */
    private boolean isBlank(byte[] bytes, int start, int end) {
        int position = start;
        while (position < end
                && (bytes[position] == dialect.delimiter() ? header != null : Json.isSpace(bytes[position]))) {
            position++;
        }
        return position == end;
    }

    /** The position of the line break that ends the row, or the size. Only a quote at a field's start opens it. */
    private int endOfRow(byte[] bytes, int start, int size) {
        char quote = dialect.quote();
        boolean quoted = false;
        int afterEscaped = start;
        int position = start;
        while ((position = ByteSearch.lineBreakOr(bytes, quote, dialect.escape(), position, size)) < size) {
            byte found = bytes[position];
            if (found == quote) {
                boolean doubled = quoted && position + 1 < size && bytes[position + 1] == quote;
                quoted = quoted ? doubled : position == start || followsDelimiter(bytes, afterEscaped, position);
                position += doubled ? 2 : 1;
            } else if (found == dialect.escape()) {
                position += 2;
                afterEscaped = position;
                innerLines += position <= size && bytes[position - 1] == '\n' ? 1 : 0;
            } else if (quoted) {
                innerLines += isCarriageReturnAndLineFeed(bytes, position, size) ? 0 : 1;
                position++;
            } else {
                return position;
            }
        }
        return size;
    }

    private boolean followsDelimiter(byte[] bytes, int earliest, int position) {
        int from = position - delimiter.length;
        return from >= earliest && Arrays.equals(bytes, from, position, delimiter, 0, delimiter.length);
    }
}
