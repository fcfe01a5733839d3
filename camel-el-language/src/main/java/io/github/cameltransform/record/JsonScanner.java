package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Checks JSON syntax and UTF-8 in one pass, and notes where the members of the outermost object or array lie. It
 * decodes nothing, which is why it outruns a streaming parser.
 */
final class JsonScanner {
    private static final int[] NO_SPANS = {};
    private static final boolean[] SHORT_ESCAPES = new boolean[128];

    static {
        for (byte letter : "\"\\/bfnrt".getBytes(UTF_8)) {
            SHORT_ESCAPES[letter] = true;
        }
    }

    private final byte[] bytes;
    private final int limit;
    private int[] spans = NO_SPANS;
    private int used;
    private int origin;
    private boolean sawEscape;
    private boolean escapedNames;

    JsonScanner(byte[] bytes, int limit) {
        this.bytes = bytes;
        this.limit = limit;
    }

    /** The object that starts at this opening brace. */
    JsonObject object(int start) {
        spans = new int[Math.min((limit - start) / 20 + 3, 32) * JsonObject.STRIDE];
        origin = start;
        int end = skipObject(start, 1, true);
        return new JsonObject(bytes, start, end, spans, used, escapedNames);
    }

    /** The array that starts at this opening bracket. */
    JsonArray array(int start) {
        spans = new int[16];
        origin = start;
        int end = skipArray(start, 1, true);
        return new JsonArray(bytes, start, end, spans, used);
    }

    /** The end of the value that starts at this position. */
    int skipValue(int position, int depth) {
        int first = at(position);
        if (first == '"') {
            return skipString(position + 1);
        }
        return switch (first) {
            case '{' -> skipObject(position, depth + 1, false);
            case '[' -> skipArray(position, depth + 1, false);
            case 't' -> skipWord(position, "true");
            case 'f' -> skipWord(position, "false");
            case 'n' -> skipWord(position, "null");
            default -> skipNumber(position);
        };
    }

    int skipSpace(int from) {
        int position = from;
        while (position < limit && Json.isSpace(bytes[position])) {
            position++;
        }
        return position;
    }

    /** Past the limit comes a byte that fits no rule, so the rules need no test of their own for the end. */
    private int at(int position) {
        return position < limit ? bytes[position] : 0;
    }

    /**
     * Nearly all scanning time is spent here. The loop takes compact members with plain names, strings and numbers
     * itself, and calls the general rules for anything else.
     */
    private int skipObject(int start, int depth, boolean note) {
        checkDepth(start, depth);
        byte[] text = bytes;
        int end = limit;
        int position = skipSpace(start + 1);
        if (at(position) == '}') {
            return position + 1;
        }
        while (true) {
            if (position >= end || text[position] != '"') {
                position = skipTo('"', position, "a member name in double quotes");
            }
            int nameStart = position + 1;
            position = ByteSearch.specialInString(text, nameStart, end);
            int tag;
            if (position + 2 < end && text[position] == '"' && text[position + 1] == ':') {
                tag = FieldName.tag(text, nameStart, position);
                position += 2;
            } else {
                sawEscape = false;
                position = skipUnusualString(position);
                tag = note ? unusualTag(nameStart, position - 1) : 0;
                position = skipTo(':', position, "a colon") + 1;
            }
            int first = at(position);
            if (first <= ' ') {
                position = skipSpace(position);
                first = at(position);
            }
            int valueStart = position;
            if (first == '"') {
                position = skipString(position + 1);
            } else {
                position = first <= '9' ? skipNumber(position) : skipValue(position, depth);
            }
            if (note) {
                int[] room = room(position);
                room[used] = tag;
                room[used + 1] = nameStart;
                room[used + 2] = valueStart;
                room[used + 3] = position;
                used += JsonObject.STRIDE;
            }
            if (position >= end || text[position] != ',') {
                position = skipSpace(position);
                if (at(position) == '}') {
                    return position + 1;
                }
                position = skipTo(',', position, "a comma or }");
            }
            position++;
        }
    }

    private int unusualTag(int nameStart, int nameEnd) {
        escapedNames |= sawEscape;
        return sawEscape
                ? new FieldName(JsonSpan.string(bytes, nameStart, nameEnd)).tag
                : FieldName.tag(bytes, nameStart, nameEnd);
    }

    private int skipArray(int start, int depth, boolean note) {
        checkDepth(start, depth);
        int position = skipSpace(start + 1);
        if (at(position) == ']') {
            return position + 1;
        }
        while (true) {
            int valueStart = position;
            position = skipValue(valueStart, depth);
            if (note) {
                int[] room = room(position);
                room[used++] = valueStart;
                room[used++] = position;
            }
            if (at(position) != ',') {
                position = skipSpace(position);
                if (at(position) == ']') {
                    return position + 1;
                }
                position = skipTo(',', position, "a comma or ]");
            }
            position = skipSpace(position + 1);
        }
    }

    private int skipTo(char wanted, int from, String description) {
        if (at(from) == wanted) {
            return from;
        }
        int position = skipSpace(from);
        if (at(position) != wanted) {
            throw expected(position, description);
        }
        return position;
    }

    private int[] room(int position) {
        if (used == spans.length) {
            // Enough for the rest if it is as dense, so that a wide object is not copied again and again.
            long expected = (long) used * (limit - origin) / (position - origin);
            spans = Arrays.copyOf(spans, (int) Math.min(expected + used / 2, 16L * used) & -JsonObject.STRIDE);
        }
        return spans;
    }

    /** From just after the opening quote to just after the closing one. */
    private int skipString(int from) {
        int position = ByteSearch.specialInString(bytes, from, limit);
        return at(position) == '"' ? position + 1 : skipUnusualString(position);
    }

    private int skipUnusualString(int from) {
        int position = from;
        for (int next = at(position); next != '"'; next = at(position)) {
            if (next == '\\') {
                position = skipEscape(position + 1);
            } else if (next < 0) {
                do {
                    position = skipMultibyte(position);
                } while (at(position) < 0);
            } else {
                throw position < limit
                        ? new JsonSyntaxException(position, "a string holds a raw line break or control character")
                        : expected(position, "a closing quote");
            }
            position = ByteSearch.specialInString(bytes, position, limit);
        }
        return position + 1;
    }

    private int skipEscape(int position) {
        sawEscape = true;
        int kind = at(position);
        if (kind != 'u') {
            if (kind <= 0 || !SHORT_ESCAPES[kind]) {
                throw expected(position, "an escape such as \\\\ or \\n");
            }
            return position + 1;
        }
        for (int digit = position + 1; digit <= position + 4; digit++) {
            if (Character.digit(at(digit), 16) < 0) {
                throw expected(digit, "four hexadecimal digits");
            }
        }
        return position + 5;
    }

    /** The well-formed sequences of RFC 3629: no overlong form, no surrogate, nothing past U+10FFFF. */
    private int skipMultibyte(int position) {
        int lead = at(position) & 0xFF;
        int second = at(position + 1) & 0xFF;
        if (lead >= 0xC2 && lead < 0xE0 && (second & 0xC0) == 0x80) {
            return position + 2;
        }
        int length = lead < 0xF0 ? 3 : 4;
        boolean valid = lead >= 0xE0
                && lead <= 0xF4
                && second >= (lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80)
                && second <= (lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF)
                && (at(position + 2) & 0xC0) == 0x80
                && (length < 4 || (at(position + 3) & 0xC0) == 0x80);
        if (!valid) {
            throw new JsonSyntaxException(position, "the text is not UTF-8");
        }
        return position + length;
    }

    private int skipWord(int start, String word) {
        for (int index = 1; index < word.length(); index++) {
            if (at(start + index) != word.charAt(index)) {
                throw expected(start, "a value");
            }
        }
        return start + word.length();
    }

    private int skipNumber(int start) {
        int position = ByteSearch.notDigit(bytes, start, limit);
        if (position > start && (bytes[start] != '0' || position == start + 1)) {
            int whole = position;
            position = at(whole) == '.' ? ByteSearch.notDigit(bytes, whole + 1, limit) : whole;
            if (position != whole + 1 && (at(position) | 0x20) != 'e') {
                return position;
            }
        }
        return skipUnusualNumber(start);
    }

    private int skipUnusualNumber(int start) {
        int position = at(start) == '-' ? start + 1 : start;
        position = at(position) == '0' ? position + 1 : skipDigits(position, position == start ? "a value" : "a digit");
        if (at(position) == '.') {
            position = skipDigits(position + 1, "a digit");
        }
        if ((at(position) | 0x20) == 'e') {
            int sign = at(position + 1);
            position = skipDigits(sign == '+' || sign == '-' ? position + 2 : position + 1, "a digit");
        }
        return position;
    }

    private int skipDigits(int start, String description) {
        int position = ByteSearch.notDigit(bytes, start, limit);
        if (position == start) {
            throw expected(position, description);
        }
        return position;
    }

    private static void checkDepth(int position, int depth) {
        if (depth > Json.MAX_DEPTH) {
            throw new JsonSyntaxException(position, Json.TOO_DEEP);
        }
    }

    private JsonSyntaxException expected(int position, String description) {
        return new JsonSyntaxException(
                position,
                position < limit
                        ? "expected " + description + hint(at(position))
                        : "it ends where " + description + " is due");
    }

    /** What people and other languages write in place of JSON. */
    private static String hint(int found) {
        return switch (found) {
            case 'N', 'I' -> "; JSON has no NaN, None or Infinity";
            case '/', '#' -> "; JSON has no comments";
            case '\'' -> "; JSON has no single quotes";
            default -> "";
        };
    }
}
