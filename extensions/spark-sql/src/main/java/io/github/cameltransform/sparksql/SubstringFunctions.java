package io.github.cameltransform.sparksql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.Omitted;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

final class SubstringFunctions {
    private SubstringFunctions() {}

    static int characters(String text) {
        return text.codePointCount(0, text.length());
    }

    /** The characters from one index up to another, as far as there are any. */
    static String slice(String text, long start, long end) {
        int length = characters(text);
        int from = (int) Math.max(0, Math.min(start, length));
        int to = (int) Math.max(from, Math.min(end, length));
        return length == text.length()
                ? text.substring(from, to)
                : text.substring(text.offsetByCodePoints(0, from), text.offsetByCodePoints(0, to));
    }

    /** Binary data as one character a byte, so that one piece of code cuts both. */
    static String units(Object value, boolean binary) {
        return binary ? new String((byte[]) value, ISO_8859_1) : CallConventions.text(value);
    }

    static Object result(String units, boolean binary) {
        return binary ? units.getBytes(ISO_8859_1) : units;
    }

    @Fn(
            names = {"substring", "substr"},
            doc = "A part of text or binary data. Positions count from 1, or from the end if negative.",
            examples = {
                @Example(expression = "substring('camel', 2, 3)", result = "\"ame\""),
                @Example(expression = "substring('camel' FROM -2)", result = "\"el\"")
            })
    public static Object substring(Object text, int position, @Omitted @Nullable Integer length) {
        boolean binary = text instanceof byte[];
        return result(part(units(text, binary), position, requireNonNullElse(length, Integer.MAX_VALUE)), binary);
    }

    private static String part(String text, long position, long length) {
        long start = position > 0 ? position - 1 : position < 0 ? characters(text) + position : 0;
        return slice(text, start, start + length);
    }

    @Fn(doc = "The first characters.", examples = @Example(expression = "left('camel', 2)", result = "\"ca\""))
    public static Object left(Object text, int length) {
        return substring(text, 1, length);
    }

    @Fn(doc = "The last characters.", examples = @Example(expression = "right('camel', 2)", result = "\"el\""))
    public static String right(String text, int length) {
        return slice(text, (long) characters(text) - length, Long.MAX_VALUE);
    }

    @Fn(
            doc = "With a part replaced. Its length is that of the replacement, unless given.",
            examples = @Example(expression = "overlay('camel' PLACING 'r' FROM 3 FOR 1)", result = "\"carel\""))
    public static Object overlay(Object text, Object replacement, int position, @Omitted("-1") int length) {
        boolean binary = text instanceof byte[] && replacement instanceof byte[];
        String whole = units(text, binary);
        String placed = units(replacement, binary);
        return result(
                part(whole, 1, position - 1L)
                        + placed
                        + part(whole, (long) position + (length >= 0 ? length : characters(placed)), Integer.MAX_VALUE),
                binary);
    }

    @Fn(
            doc = "What comes before the nth delimiter or, for a negative count, after the nth from the end.",
            examples = @Example(expression = "substring_index('a.b.c', '.', -2)", result = "\"b.c\""))
    public static String substringIndex(String text, String delimiter, int count) {
        if (delimiter.isEmpty() || count == 0) {
            return "";
        }
        int found = count > 0 ? -1 : text.length();
        for (long left = Math.abs((long) count); left > 0; left--) {
            found = count > 0 ? text.indexOf(delimiter, found + 1) : text.lastIndexOf(delimiter, found - 1);
            if (found < 0) {
                return text;
            }
        }
        return count > 0 ? text.substring(0, found) : text.substring(found + delimiter.length());
    }

    @Fn(
            doc = "The nth part between delimiters, from the end if negative, or empty text.",
            examples = @Example(expression = "split_part('a.b.c', '.', 2)", result = "\"b\""))
    public static Object splitPart(String text, String delimiter, int position) {
        List<String> parts = delimiter.isEmpty()
                ? List.of(text)
                : text.isEmpty()
                        ? List.of()
                        : Arrays.asList(StringUtils.splitByWholeSeparatorPreserveAllTokens(text, delimiter));
        return requireNonNullElse(ArraySearchFunctions.tryElementAt(parts, position), "");
    }

    @Fn(
            doc = "Where a part first stands, from 1; or 0.",
            examples = @Example(expression = "instr('camel', 'm')", result = "3"))
    public static int instr(String text, String part) {
        return locate(part, text, 1);
    }

    @Fn(
            names = {"locate", "position"},
            doc = "Where a part first stands, at or after a position; or 0.",
            examples = {
                @Example(expression = "locate('a', 'banana', 3)", result = "4"),
                @Example(expression = "position('n' IN 'banana')", result = "3")
            })
    public static @Nullable Integer locate(
            @Nullable String part, @Nullable String text, @Omitted("1") @Nullable Integer start) {
        if (start == null) {
            return 0;
        }
        return part == null || text == null ? null : locate(part, text, (int) start);
    }

    private static int locate(String part, String text, int start) {
        if (start < 1 || part.isEmpty()) {
            return start < 1 ? 0 : 1;
        }
        int found = text.indexOf(part, slice(text, 0, start - 1).length());
        return found < 0 ? 0 : text.codePointCount(0, found) + 1;
    }

    @Fn(
            doc = "The position of an item in a list with commas; or 0.",
            examples = @Example(expression = "find_in_set('b', 'a,b')", result = "2"))
    public static int findInSet(String item, String list) {
        return Arrays.asList(list.split(",", -1)).indexOf(item) + 1;
    }

    @Fn(
            doc = "Whether the text holds the part.",
            examples = @Example(expression = "contains('camel', 'me')", result = "true"))
    public static boolean contains(String text, String part) {
        return text.contains(part);
    }

    @Fn(
            doc = "Whether the text starts with the part.",
            examples = @Example(expression = "startswith('camel', 'ca')", result = "true"))
    public static boolean startswith(String text, String part) {
        return text.startsWith(part);
    }

    @Fn(
            doc = "Whether the text ends with the part.",
            examples = @Example(expression = "endswith('camel', 'ca')", result = "false"))
    public static boolean endswith(String text, String part) {
        return text.endsWith(part);
    }
}
