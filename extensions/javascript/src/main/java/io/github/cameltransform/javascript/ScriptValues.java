package io.github.cameltransform.javascript;

import io.github.cameltransform.record.BrokenJson;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Numbers;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Values on their way to and from a script, as JSON on one line, so that a script gets ordinary objects of its own. An
 * integer that a double cannot hold travels as text after a random marker, and is a BigInt in the script. Text that has
 * such an integer starts with a plus sign and the marker, because it may be stored and read by a later process.
 */
final class ScriptValues {
    static final String MARKER = UUID.randomUUID().toString();

    private static final Pattern MARKED = Pattern.compile("\"" + MARKER + "(-?\\d+)\"");
    private static final String LARGEST_EXACT = Long.toString(1L << 53);

    private ScriptValues() {}

    /** A body or a key as a script sees it: bytes are an array of numbers. */
    static String json(@Nullable Object value) {
        BrokenJson.refuse(value);
        if (Numbers.isLong(value)) {
            return String.valueOf(value);
        }
        return Json.text(
                value instanceof byte[] bytes
                        ? IntStream.range(0, bytes.length)
                                .mapToObj(index -> bytes[index] & 0xFF)
                                .toList()
                        : value);
    }

    /** Marks the large integers in JSON that has no white space. */
    static String toScript(String json) {
        StringBuilder marked = null;
        int copied = 0;
        for (int position = 0; position < json.length(); position++) {
            char next = json.charAt(position);
            if (next == '"') {
                while ((next = json.charAt(++position)) != '"') {
                    position += next == '\\' ? 1 : 0;
                }
            } else if (next == '-' || (next >= '0' && next <= '9')) {
                int end = position + 1;
                while (end < json.length() && (next = json.charAt(end)) != ',' && next != '}' && next != ']') {
                    end++;
                }
                if (end - position >= LARGEST_EXACT.length() && isLargeInteger(json.substring(position, end))) {
                    marked = marked != null ? marked : new StringBuilder("+" + MARKER);
                    marked.append(json, copied, position)
                            .append('"')
                            .append(MARKER)
                            .append(json, position, end)
                            .append('"');
                    copied = end;
                }
                position = end - 1;
            }
        }
        return marked == null
                ? json
                : marked.append(json, copied, json.length()).toString();
    }

    private static boolean isLargeInteger(String number) {
        String digits = number.startsWith("-") ? number.substring(1) : number;
        return digits.chars().allMatch(Character::isDigit)
                && (digits.length() == LARGEST_EXACT.length()
                        ? digits.compareTo(LARGEST_EXACT) > 0
                        : digits.length() > LARGEST_EXACT.length());
    }

    static @Nullable Object fromScript(String json) {
        return Json.parse(json.contains(MARKER) ? MARKED.matcher(json).replaceAll("$1") : json);
    }
}
