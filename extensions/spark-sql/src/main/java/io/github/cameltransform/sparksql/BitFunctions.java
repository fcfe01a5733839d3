package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class BitFunctions {
    private BitFunctions() {}

    @Fn(doc = "The bits moved left, like `<<`.", examples = @Example(expression = "shiftleft(1, 4)", result = "16"))
    public static Number shiftleft(Object number, int bits) {
        if (number instanceof Long wide) {
            return wide << bits;
        }
        return narrow(number) << bits;
    }

    @Fn(
            doc = "The bits moved right, keeping the sign, like `>>`.",
            examples = @Example(expression = "shiftright(-16, 2)", result = "-4"))
    public static Number shiftright(Object number, int bits) {
        if (number instanceof Long wide) {
            return wide >> bits;
        }
        return narrow(number) >> bits;
    }

    @Fn(
            doc = "The bits moved right, with zeros coming in, like `>>>`.",
            examples = @Example(expression = "shiftrightunsigned(-1, 28)", result = "15"))
    public static Number shiftrightunsigned(Object number, int bits) {
        if (number instanceof Long wide) {
            return wide >>> bits;
        }
        return narrow(number) >>> bits;
    }

    private static int narrow(Object number) {
        return Casts.toInt(number instanceof String ? number : CallConventions.number(number));
    }

    @Fn(doc = "The number of bits that are set, of 64.", examples = @Example(expression = "bit_count(7)", result = "3"))
    public static int bitCount(Object number) {
        return Long.bitCount(number instanceof Boolean ? Casts.toLong(number) : CallConventions.whole(number));
    }

    @Fn(
            names = {"bit_get", "getbit"},
            doc = "The bit at a position, from 0 on the right.",
            examples = @Example(expression = "bit_get(4, 2)", result = "1"))
    public static Byte bitGet(Object number, int position) {
        long bits = number instanceof String ? Casts.toLong(number) : CallConventions.whole(number);
        int width = number instanceof String
                ? Long.SIZE
                : Byte.SIZE
                        << List.of(Kind.TINYINT, Kind.SMALLINT, Kind.INT, Kind.BIGINT)
                                .indexOf(Kind.of(number));
        if (position < 0 || position >= width) {
            throw Failures.badIndex("a number of " + width + " bits has none at this position");
        }
        return (byte) ((bits >> position) & 1);
    }

    @Fn(doc = "The number in binary digits.", examples = @Example(expression = "bin(5)", result = "\"101\""))
    public static String bin(long number) {
        return Long.toBinaryString(number);
    }

    @Fn(
            doc =
                    "A number's digits in another base, from 2 to 36. It is unsigned, unless that base is given as negative.",
            examples = @Example(expression = "conv('ff', 16, 10)", result = "\"255\""))
    public static @Nullable String conv(String digits, int fromBase, int toBase) {
        String text = StringFunctions.btrim(digits, " ");
        int base = Math.abs(toBase);
        if (text.isEmpty()
                || Math.min(fromBase, base) < Character.MIN_RADIX
                || Math.max(fromBase, base) > Character.MAX_RADIX) {
            return null;
        }
        int start = text.startsWith("-") ? 1 : 0;
        int end = start;
        while (end < text.length() && text.charAt(end) < 0x80 && Character.digit(text.charAt(end), fromBase) >= 0) {
            end++;
        }
        long size = end == start ? 0 : Long.parseUnsignedLong(text, start, end, fromBase);
        if (toBase > 0) {
            return StringFunctions.upper(Long.toUnsignedString(start == 0 ? size : size < 0 ? -1 : -size, base));
        }
        return (start == 1 || size < 0 ? "-" : "")
                + StringFunctions.upper(Long.toUnsignedString(size < 0 ? -size : size, base));
    }
}
