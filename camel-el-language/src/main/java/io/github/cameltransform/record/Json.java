package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** Reads and writes JSON. What is read points into the given bytes, which must not change while it is in use. */
public final class Json {
    public static final int MAX_DEPTH = 1000;
    public static final String TOO_DEEP = "the data is nested more than " + MAX_DEPTH + " levels deep";

    private Json() {}

    /**
     * The stored value of a range that holds exactly one JSON value.
     *
     * @throws JsonSyntaxException if it holds anything else
     */
    public static @Nullable Object parse(byte[] bytes, int from, int limit) {
        JsonScanner scanner = new JsonScanner(bytes, limit);
        int start = scanner.skipSpace(from);
        Object stored;
        int end;
        if (start < limit && bytes[start] == '{') {
            JsonObject object = scanner.object(start);
            stored = object;
            end = object.end;
        } else {
            end = scanner.skipValue(start, 0);
            stored = bytes[start] == 'n' ? null : new JsonSpan(bytes, start, end);
        }
        int rest = scanner.skipSpace(end);
        if (rest < limit) {
            throw new JsonSyntaxException(rest, "more text follows the value");
        }
        return stored;
    }

    /** The value of a JSON text. */
    public static @Nullable Object parse(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        try {
            return Deferred.resolve(parse(bytes, 0, bytes.length));
        } catch (JsonSyntaxException broken) {
            throw broken.asFailure(0);
        }
    }

    /**
     * Where the value that begins at the start ends.
     *
     * @throws JsonSyntaxException if it is broken, or does not end before the limit
     */
    public static int endOfValue(byte[] bytes, int start, int limit) {
        return new JsonScanner(bytes, limit).skipValue(start, 0);
    }

    /** JSON text without white space, so that the result does not depend on how the input was laid out. */
    public static String text(@Nullable Object stored) {
        JsonWriter writer = new JsonWriter(64);
        writer.value(stored);
        writer.removeSpace(0);
        return writer.toString();
    }

    /** Whether a stored value is JSON as it arrived, so that its text says all about it. */
    public static boolean isUnread(@Nullable Object stored) {
        return stored instanceof JsonSpan;
    }

    public static boolean isSpace(byte character) {
        return character <= ' ' && (character == ' ' || character == '\n' || character == '\r' || character == '\t');
    }

    /** Editors on Windows put one at the start of a UTF-8 file. */
    public static int skipByteOrderMark(byte[] bytes, int start, int limit) {
        boolean marked = limit - start >= 3
                && bytes[start] == (byte) 0xEF
                && bytes[start + 1] == (byte) 0xBB
                && bytes[start + 2] == (byte) 0xBF;
        return marked ? start + 3 : start;
    }
}
