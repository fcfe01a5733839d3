package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A JSON value whose syntax has been checked, and nothing more. */
final class JsonSpan extends Deferred {
    final byte[] bytes;
    final int start;
    final int end;
    private @Nullable Object value;

    JsonSpan(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
    }

    boolean isObject() {
        return bytes[start] == '{';
    }

    @Override
    protected @Nullable Object decode() {
        if (value == null) {
            value = decode(bytes, start, end);
        }
        return value;
    }

    static @Nullable Object decode(byte[] bytes, int start, int end) {
        return switch (bytes[start]) {
            case '"' -> string(bytes, start + 1, end - 1);
            case '{' -> new JsonScanner(bytes, end).object(start);
            case '[' -> new JsonScanner(bytes, end).array(start);
            case 't' -> true;
            case 'f' -> false;
            case 'n' -> null;
            default -> Numbers.decode(bytes, start, end);
        };
    }

    /** The text between a pair of quotes. */
    static String string(byte[] bytes, int start, int end) {
        // The closing quote stops the search, so it can take whole words to the last.
        int special = ByteSearch.specialInString(bytes, start, bytes.length);
        if (special == end) {
            return new String(bytes, start, end - start, ISO_8859_1);
        }
        if (ByteSearch.indexOf(bytes, '\\', special, end) == end) {
            return new String(bytes, start, end - start, UTF_8);
        }
        try (JsonParser parser = Escapes.FACTORY.createParser(bytes, start - 1, end - start + 2)) {
            parser.nextToken();
            return parser.getText();
        } catch (IOException failure) {
            throw new TransformException(ErrorCode.OVER_LIMIT, "a string is too long to read", failure);
        }
    }

    private static final class Escapes {
        static final JsonFactory FACTORY = JsonFactory.builder()
                .disable(JsonFactory.Feature.CHARSET_DETECTION)
                .build();
    }
}
