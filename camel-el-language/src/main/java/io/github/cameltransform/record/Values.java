package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What all values have in common. A value is null, text, a boolean, a number, bytes, a {@code java.time} time, a list
 * of values, a {@link Struct} or {@link BrokenJson}.
 */
public final class Values {
    private Values() {}

    /** Null is empty text, bytes are UTF-8, a time is RFC 3339, and a map or list is JSON. */
    public static String text(@Nullable Object value) {
        return switch (value) {
            case String text -> text;
            case Number number -> Numbers.text(number);
            case Boolean flag -> flag.toString();
            case BrokenJson broken -> text(broken.content());
            case byte[] bytes -> {
                if (textOrBytes(bytes) instanceof String text) {
                    yield text;
                }
                throw isNot(bytes, "UTF-8 text");
            }
            case Temporal time -> Times.text(time);
            case Struct _, List<?> _ -> Json.text(value);
            case null -> "";
            default ->
                throw new IllegalArgumentException(
                        "Not a value: " + value.getClass().getName());
        };
    }

    /** The text that the bytes spell in UTF-8, or the same bytes if they spell none. */
    public static Object textOrBytes(byte[] bytes) {
        return textOrBytes(bytes, 0, bytes.length);
    }

    /** Like {@link #textOrBytes(byte[])}, for the text of a range. */
    public static Object textOrBytes(byte[] bytes, int start, int end) {
        String text = new String(bytes, start, end - start, UTF_8);
        // A malformed sequence shows as the replacement character, but so does that character itself.
        return text.indexOf('\uFFFD') < 0 || Arrays.equals(text.getBytes(UTF_8), Arrays.copyOfRange(bytes, start, end))
                ? text
                : bytes;
    }

    /** Fails the record if an expression's result holds NaN or Infinity. */
    public static void requireFinite(@Nullable Object value) {
        if (value instanceof String || value instanceof Boolean) {
            return;
        }
        if (value instanceof Number number) {
            Numbers.requireFinite(number);
        } else if (value instanceof TreeObject object && !object.belongsToHost()) {
            object.storedMembers().values().forEach(Values::requireFinite);
        } else if (!(value instanceof Struct || value instanceof JsonArray) && value instanceof List<?> list) {
            for (int index = 0; index < list.size(); index++) {
                requireFinite(StoredList.stored(list, index));
            }
        }
    }

    /** The kind of a value, for a message. Its content stays out, because messages end up in logs. */
    public static String describe(@Nullable Object value) {
        return switch (value) {
            case String text -> text.isEmpty() ? "empty text" : "text of " + count(text.length(), "character");
            case byte[] bytes -> "binary data of " + count(bytes.length, "byte");
            case Number _ -> "a number";
            case Boolean _ -> "a boolean";
            case Struct _ -> "a map";
            case List<?> _ -> "a list";
            case null -> "null";
            case BrokenJson _ -> "broken JSON";
            default -> "a date or time";
        };
    }

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    public static TransformException isNot(@Nullable Object value, String expected) {
        return new TransformException(ErrorCode.BAD_CONVERSION, describe(value) + " is not " + expected);
    }

    /** The failure for a use of fields on a value that has none. */
    public static TransformException hasNoFields(@Nullable Object value) {
        BrokenJson.refuse(value);
        return new TransformException(ErrorCode.NOT_STRUCTURED, describe(value) + " has no fields");
    }
}
