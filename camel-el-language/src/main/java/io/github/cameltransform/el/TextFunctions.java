package io.github.cameltransform.el;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions on text. Any other argument is converted to text first. */
final class TextFunctions {
    private TextFunctions() {}

    @Fn(
            doc = "Joins any number of values as text. Null counts as empty text.",
            pure = true,
            examples = @Example(expression = "fn:concat('order-', 17, null)", result = "\"order-17\""))
    public static String concat(@Nullable Object... parts) {
        if (parts.length == 2) {
            return Values.text(parts[0]).concat(Values.text(parts[1]));
        }
        StringBuilder joined = new StringBuilder(48);
        for (Object part : parts) {
            joined.append(Values.text(part));
        }
        return joined.toString();
    }

    @Fn(
            doc = "Joins three values as text. Null counts as empty text.",
            pure = true,
            examples = @Example(expression = "fn:concat3('Ada', ' ', 'Byron')", result = "\"Ada Byron\""))
    public static String concat3(@Nullable Object first, @Nullable Object second, @Nullable Object third) {
        return Values.text(first) + Values.text(second) + Values.text(third);
    }

    @Fn(
            doc =
                    "Whether the text holds the part, letter case heeded. False if either is null. A list is searched as its JSON text, so use fn:filter for its elements.",
            pure = true,
            examples = @Example(expression = "fn:contains('stream', 'rea')", result = "true"))
    public static boolean contains(@Nullable String text, @Nullable String part) {
        return text != null && part != null && text.contains(part);
    }

    @Fn(
            doc = "The text in upper case, the same on every host. Null stays null.",
            pure = true,
            examples = @Example(expression = "fn:uppercase('title')", result = "\"TITLE\""))
    public static @Nullable String uppercase(@Nullable String text) {
        // Locale.ROOT: under a Turkish default locale "id" would become "İD".
        return text == null ? null : text.toUpperCase(Locale.ROOT);
    }

    @Fn(
            doc = "The text in lower case, the same on every host. Null stays null.",
            pure = true,
            examples = @Example(expression = "fn:lowercase('TITLE')", result = "\"title\""))
    public static @Nullable String lowercase(@Nullable String text) {
        return text == null ? null : text.toLowerCase(Locale.ROOT);
    }

    @Fn(
            doc = "The text without the spaces and control characters at its ends. Null stays null.",
            pure = true,
            examples = @Example(expression = "fn:trim('  a b ')", result = "\"a b\""))
    public static @Nullable String trim(@Nullable String text) {
        return text == null ? null : text.trim();
    }

    @Fn(
            doc =
                    "Replaces every match of a Java regular expression; $1 in the replacement is the first group. If an argument is null, the text is returned as it is.",
            pure = true,
            examples =
                    @Example(
                            expression = "fn:replace('2024-03', '(\\\\d+)-(\\\\d+)', '$2/$1')",
                            result = "\"03/2024\""))
    public static @Nullable String replace(
            @Nullable String text, @Nullable Pattern regex, @Nullable String replacement) {
        if (text == null || regex == null || replacement == null) {
            return text;
        }
        try {
            return regex.matcher(text).replaceAll(replacement);
        } catch (IllegalArgumentException | IndexOutOfBoundsException noSuchGroup) {
            throw new TransformException(
                    ErrorCode.BAD_ARGUMENT,
                    "in the replacement of fn:replace, $ must name a group of the expression, or follow a backslash");
        }
    }

    @Fn(
            doc =
                    "Cuts the text at every match of a Java regular expression. Empty pieces at the end are left out. Null stays null.",
            pure = true,
            examples = {
                @Example(expression = "fn:split('a,,b,', ',')", result = "[\"a\",\"\",\"b\"]"),
                @Example(expression = "fn:split('', ',')", result = "[]")
            })
    public static @Nullable List<String> split(@Nullable String text, Pattern separator) {
        if (text == null) {
            return null;
        }
        if (text.isEmpty()) {
            return List.of();
        }
        String regex = separator.pattern();
        // String.split has a much quicker way for one plain character.
        boolean plain = regex.length() == 1 && ".$|^".indexOf(regex.charAt(0)) < 0;
        return Arrays.asList(plain ? text.split(regex, 0) : separator.split(text, 0));
    }

    @Fn(
            doc =
                    "The number of elements of a list or map, of bytes of binary data, or else of UTF-16 units of the text. Null has length 0.",
            pure = true,
            examples = {
                @Example(expression = "fn:length('four')", result = "4"),
                @Example(expression = "fn:length([7, 8])", result = "2")
            })
    public static int length(@Nullable Object value) {
        return switch (value) {
            case String text -> text.length();
            case Struct map -> map.size();
            case List<?> list -> list.size();
            case byte[] bytes -> bytes.length;
            case null, default -> Values.text(value).length();
        };
    }

    @Fn(doc = "A new random UUID, as text.", examples = @Example(expression = "fn:length(fn:uuid())", result = "36"))
    public static String uuid() {
        return UUID.randomUUID().toString();
    }
}
