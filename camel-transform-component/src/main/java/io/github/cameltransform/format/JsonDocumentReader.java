package io.github.cameltransform.format;

import io.github.cameltransform.record.ByteSearch;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.JsonSyntaxException;
import java.io.InputStream;

/** A JSON file of any layout: values one after another, or one top-level array with a record an element. */
final class JsonDocumentReader extends BlockReader {
    /** A fault this near the buffer's end may be a word, an escape or a character that was cut in two. */
    private static final int LONGEST_CUT = 6;

    private enum State {
        START,
        SEQUENCE,
        FIRST_ELEMENT,
        ELEMENT,
        AFTER_ELEMENT,
        AFTER_ARRAY
    }

    private State state = State.START;

    JsonDocumentReader(InputStream input) {
        super(input);
    }

    @Override
    int split(Block block, int size, boolean last) throws InputException {
        byte[] bytes = block.bytes;
        int position = 0;
        while (position < size) {
            int next = Json.isSpace(bytes[position]) ? position + 1 : Json.skipByteOrderMark(bytes, position, size);
            try {
                next = next > position ? next : take(block, position, size, last);
            } catch (InputException fatal) {
                if (position == 0) {
                    throw fatal;
                }
                // The records before it go out first, and the next call meets it again.
                break;
            }
            if (next == position) {
                break;
            }
            line += lineBreaks(bytes, position, next);
            position = next;
        }
        return position;
    }

    /** Takes one bracket, comma or record. Gives the position after it, or the same one if more input is needed. */
    private int take(Block block, int start, int size, boolean last) throws InputException {
        byte first = block.bytes[start];
        if (state == State.START) {
            state = first == '[' ? State.FIRST_ELEMENT : State.SEQUENCE;
            return first == '[' ? start + 1 : take(block, start, size, last);
        } else if (state == State.AFTER_ARRAY) {
            throw new InputException(
                    line, "more text follows the top-level array; for an array a line, give --input-format jsonl");
        } else if (first == ']' && (state == State.FIRST_ELEMENT || state == State.AFTER_ELEMENT)) {
            state = State.AFTER_ARRAY;
            return start + 1;
        } else if (state == State.AFTER_ELEMENT) {
            if (first != ',') {
                throw new InputException(line, "broken JSON: expected a comma or ]");
            }
            state = State.ELEMENT;
            return start + 1;
        }
        int end = endOfRecord(block.bytes, start, size, last);
        if (end == size && !last) {
            return start;
        }
        block.add(start, end, line);
        state = state == State.SEQUENCE ? state : State.AFTER_ELEMENT;
        return end;
    }

    private int endOfRecord(byte[] bytes, int start, int size, boolean last) throws InputException {
        try {
            return Json.endOfValue(bytes, start, size);
        } catch (JsonSyntaxException broken) {
            if (!last && broken.position() >= size - LONGEST_CUT) {
                return size;
            }
            if (state != State.SEQUENCE) {
                // Within an array nothing shows where the next element starts.
                throw new InputException(
                        line + lineBreaks(bytes, start, broken.position()), "broken JSON: " + broken.getMessage());
            }
            return endOfBrokenRecord(bytes, start, broken.position(), size);
        }
    }

    /**
     * A broken record reaches to the first line after its fault that starts an object outside any array. Within an
     * array such a line is one of its own elements, and must not come out as a record.
     */
    private static int endOfBrokenRecord(byte[] bytes, int start, int fault, int size) {
        int lineEnd = ByteSearch.indexOf(bytes, '\n', start, size);
        if (fault <= lineEnd + 1 && lineEnd + 1 < size && bytes[lineEnd + 1] == '{' && !awaitsElement(bytes, lineEnd)) {
            // A line of JSON Lines that was cut off, whatever it has left open.
            return lineEnd;
        }
        int openArrays = 0;
        boolean inString = false;
        for (int position = start; position + 1 < size; position++) {
            byte next = bytes[position];
            if (next == '\n') {
                inString = false;
                if (position + 1 >= fault && openArrays <= 0 && bytes[position + 1] == '{') {
                    return position;
                }
            } else if (next == '"') {
                inString = !inString;
            } else if (inString) {
                position += next == '\\' && bytes[position + 1] != '\n' ? 1 : 0;
            } else {
                openArrays += next == '[' ? 1 : next == ']' ? -1 : 0;
            }
        }
        return size;
    }

    private static boolean awaitsElement(byte[] bytes, int lineEnd) {
        int last = lineEnd;
        while (Json.isSpace(bytes[last])) {
            last--;
        }
        return bytes[last] == '[' || bytes[last] == ',';
    }

    @Override
    void finish() throws InputException {
        if (state != State.START && state != State.SEQUENCE && state != State.AFTER_ARRAY) {
            throw new InputException(line, "broken JSON: the file ends before its array does");
        }
    }
}
