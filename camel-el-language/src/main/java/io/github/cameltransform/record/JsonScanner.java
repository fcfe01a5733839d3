package io.github.cameltransform.record;

import java.util.Arrays;

/**
 * Checks JSON syntax and UTF-8 in one pass, and notes where the members of the outermost object or array lie. It
 * decodes nothing, which is why it outruns a streaming parser.
 */
final class JsonScanner {
    private static final int[] NO_SPANS = {};

    private final byte[] bytes;
    private final int limit;
    private int[] spans = NO_SPANS;
    private int used;
    private boolean sawEscape;
    private boolean escapedNames;

    JsonScanner(byte[] bytes, int limit) {
        this.bytes = bytes;
        this.limit = limit;
    }

    /** The object that starts at this opening brace. */
    JsonObject object(int start) {
        spans = new int[Math.min((limit - start) / 16 + 2, 128) * JsonObject.STRIDE];
        int end = skipObject(start, 1, true);
        return new JsonObject(bytes, start, end, spans, used, escapedNames);
    }

    /** The array that starts at this opening bracket. */
    JsonArray array(int start) {
        spans = new int[16];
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

    private int skipObject(int start, int depth, boolean note) {
        checkDepth(start, depth);
        int position = skipSpace(start + 1);
        if (at(position) == '}') {
            return position + 1;
        }
        while (true) {
            position = skipTo('"', position, "a member name in double quotes");
            int nameStart = position + 1;
            sawEscape = false;
            position = skipString(nameStart);
            int nameEnd = position - 1;
            escapedNames |= note && sawEscape;
            int valueStart = skipSpace(skipTo(':', position, "a colon") + 1);
            position = skipValue(valueStart, depth);
            if (note) {
                note(nameStart, nameEnd);
                note(valueStart, position);
            }
            if (at(position) != ',') {
                position = skipSpace(position);
                if (at(position) == '}') {
                    return position + 1;
                }
                position = skipTo(',', position, "a comma or }");
            }
            position++;
        }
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
                note(valueStart, position);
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

    private void note(int start, int end) {
        if (used == spans.length) {
            spans = Arrays.copyOf(spans, used * 2);
        }
        spans[used] = start;
        spans[used + 1] = end;
        used += 2;
    }

    /** From just after the opening quote to just after the closing one. */
    private int skipString(int from) {
        int position = ByteSearch.specialInString(bytes, from, limit);
        return at(position) == '"' ? position + 1 : skipUnusualString(position);
    }

    private int skipUnusualString(int from) {
        int position = from;
        while (true) {
            int next = at(position);
            if (next == '"') {
                return position + 1;
            } else if (next == '\\') {
                position = skipEscape(position + 1);
            } else if (next < 0) {
                position = skipMultibyte(position);
            } else if (next < ' ') {
                throw position < limit
                        ? new JsonSyntaxException(position, "a string holds a raw line break or control character")
                        : expected(position, "a closing quote");
            } else {
                position = ByteSearch.specialInString(bytes, position, limit);
            }
        }
    }

    private int skipEscape(int position) {
        sawEscape = true;
        int kind = at(position);
        if (kind != 'u') {
            if ("\"\\/bfnrt".indexOf(kind) < 0) {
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
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        boolean valid = lead >= 0xC2
                && lead <= 0xF4
                && second >= (lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80)
                && second <= (lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF)
                && (length < 3 || (at(position + 2) & 0xC0) == 0x80)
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
        int position = start;
        while (position < limit && (char) (bytes[position] - '0') <= 9) {
            position++;
        }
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
                position, position < limit ? "expected " + description : "it ends where " + description + " is due");
    }
}
