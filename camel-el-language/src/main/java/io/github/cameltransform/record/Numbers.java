package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads, prints, compares and narrows numbers, exactly or not at all. */
public final class Numbers {
    /** The most digits, and the largest exponent, of a number that is computed with. */
    private static final int MAX_DIGITS = 1000;

    private static final long LARGEST_EXACT_DOUBLE = 1L << 53;
    private static final double[] POWERS_OF_TEN = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };
    private static final Pattern JSON_NUMBER = Pattern.compile("-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?(?:[eE][-+]?\\d++)?");
    private static final Pattern LOOSE_NUMBER = Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");

    private Numbers() {}

    static boolean isKnown(Number number) {
        return isLong(number) || isFloating(number) || number instanceof BigDecimal || number instanceof BigInteger;
    }

    /** Whether it is of an integer type of at most 64 bits. */
    public static boolean isLong(@Nullable Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte;
    }

    public static boolean isFloating(@Nullable Object value) {
        return value instanceof Double || value instanceof Fraction || value instanceof Float;
    }

    /** The number in a range that is known to follow JSON's grammar. */
    static Number decode(byte[] bytes, int start, int end) {
        boolean negative = bytes[start] == '-';
        int first = negative ? start + 1 : start;
        long digits = 0;
        int point = -1;
        boolean exponent = false;
        for (int position = first; position < end && !exponent; position++) {
            if (bytes[position] == '.') {
                point = position;
            } else {
                exponent = bytes[position] > '9';
                digits = digits * 10 + (bytes[position] - '0');
            }
        }
        if (!exponent && point < 0 && end - first <= 18) {
            return narrow(negative ? -digits : digits);
        }
        if (!exponent && point >= 0 && end - first <= 16) {
            // Both sides are exact doubles, so the one division rounds correctly.
            double size = digits / POWERS_OF_TEN[end - point - 1];
            return new Fraction(bytes, start, end, negative ? -size : size);
        }
        String text = limited(new String(bytes, start, end - start, ISO_8859_1));
        if (exponent || point >= 0) {
            return new Fraction(bytes, start, end, NumberInput.parseDouble(text, true));
        }
        BigInteger whole = new BigInteger(text);
        if (whole.bitLength() < Long.SIZE) {
            return whole.longValue();
        }
        return whole;
    }

    private static Number narrow(long number) {
        if (number == (int) number) {
            return (int) number;
        }
        return number;
    }

    /** The number that a text spells, or null. Unlike Java's parsers this refuses NaN, 12d and 0x1F. */
    public static @Nullable Number parse(String text) {
        String json = text;
        if (!isPlainDecimal(text) && !JSON_NUMBER.matcher(text).matches()) {
            if (!LOOSE_NUMBER.matcher(text).matches()) {
                return null;
            }
            json = parseDecimal(text).toString();
        }
        return decode(json.getBytes(ISO_8859_1), 0, json.length());
    }

    /** The usual JSON numbers, such as 12 and 0.25, which are not worth a regular expression. */
    private static boolean isPlainDecimal(String text) {
        int point = text.indexOf('.');
        for (int index = 0; index < text.length(); index++) {
            if (index != point && (text.charAt(index) < '0' || text.charAt(index) > '9')) {
                return false;
            }
        }
        return point != 0 && point != text.length() - 1 && (text.charAt(0) != '0' || point == 1);
    }

    private static BigDecimal parseDecimal(String text) {
        try {
            return limited(new BigDecimal(limited(text)));
        } catch (NumberFormatException exponentOverflow) {
            throw overLimit();
        }
    }

    private static String limited(String digits) {
        if (digits.length() > MAX_DIGITS) {
            throw overLimit();
        }
        return digits;
    }

    /** Refuses a decimal such as 1e999999999, which would take minutes to round or print. */
    public static BigDecimal limited(BigDecimal number) {
        if (Math.abs((long) number.scale()) > MAX_DIGITS || number.precision() > MAX_DIGITS) {
            throw overLimit();
        }
        return number;
    }

    private static TransformException overLimit() {
        return new TransformException(
                ErrorCode.OVER_LIMIT, "a number has more than " + MAX_DIGITS + " digits, or an exponent past that");
    }

    /** The number as it prints, so the double 0.1 is the decimal 0.1. */
    public static BigDecimal decimal(Number number) {
        if (number instanceof BigDecimal decimal) {
            return limited(decimal);
        } else if (number instanceof BigInteger whole) {
            return limited(new BigDecimal(whole));
        } else if (number instanceof Fraction fraction) {
            return parseDecimal(fraction.written());
        } else if (isLong(number)) {
            return BigDecimal.valueOf(number.longValue());
        }
        requireFinite(number);
        return new BigDecimal(text(number));
    }

    /** A float widens as it prints: 2.2, as it would after a trip through JSON, and not 2.200000047683716. */
    public static double toDouble(Number number) {
        // Named classes first: a call through Number cannot be inlined once several kinds have passed.
        if (number instanceof Long whole) {
            return whole.doubleValue();
        } else if (number instanceof Integer whole) {
            return whole.doubleValue();
        }
        return number instanceof Float ? Double.parseDouble(text(number)) : number.doubleValue();
    }

    /** Cuts toward zero. The type's name is for the message if the result lies outside the bounds. */
    public static long toLong(Number number, long least, long greatest, String type) {
        long whole;
        if (isLong(number) || (number instanceof Double && Math.abs(number.doubleValue()) < LARGEST_EXACT_DOUBLE)) {
            whole = number.longValue();
        } else {
            BigInteger exact = decimal(number).toBigInteger();
            if (exact.bitLength() >= Long.SIZE) {
                throw doesNotFit(type);
            }
            whole = exact.longValue();
        }
        if (whole < least || whole > greatest) {
            throw doesNotFit(type);
        }
        return whole;
    }

    public static long toLong(Number number) {
        return toLong(number, Long.MIN_VALUE, Long.MAX_VALUE, "INT64");
    }

    public static TransformException doesNotFit(String type) {
        return new TransformException(ErrorCode.OUT_OF_RANGE, "the number does not fit " + type);
    }

    static void requireFinite(Number number) {
        if ((number instanceof Double || number instanceof Float) && !Double.isFinite(number.doubleValue())) {
            throw new TransformException(
                    ErrorCode.OUT_OF_RANGE,
                    "the result is " + number + ", which JSON cannot hold: a division by zero, or an overflow");
        }
    }

    public static boolean isNaN(Number number) {
        return (number instanceof Double || number instanceof Float) && Double.isNaN(number.doubleValue());
    }

    /** Compares by value, whatever the types. Neither may be NaN. */
    public static int compare(Number left, Number right) {
        double first = toDouble(left);
        double second = toDouble(right);
        return first < second ? -1 : first > second ? 1 : compareClosely(left, right, first);
    }

    private static int compareClosely(Number left, Number right, double first) {
        if (isLong(left) && isLong(right)) {
            return Long.compare(left.longValue(), right.longValue());
        }
        // Rounding keeps order, so only numbers that meet in one double need a closer look.
        if (isExactAsDouble(left) && isExactAsDouble(right)) {
            return 0;
        }
        if (isInfinity(left) || isInfinity(right)) {
            return isInfinity(left) == (first > 0) ? 1 : -1;
        }
        return decimal(left).compareTo(decimal(right));
    }

    private static boolean isInfinity(Number number) {
        return (number instanceof Double || number instanceof Float) && Double.isInfinite(number.doubleValue());
    }

    private static boolean isExactAsDouble(Number number) {
        if (number instanceof Fraction fraction) {
            return fraction.fitsDouble();
        }
        return isFloating(number) || (isLong(number) && Math.abs(number.doubleValue()) < LARGEST_EXACT_DOUBLE);
    }

    /** Java's form, with the shortest digits on every JDK; a decimal has no exponent. */
    public static String text(Number number) {
        return switch (number) {
            case Double value -> NumberOutput.toString(value.doubleValue(), true);
            case Float value -> NumberOutput.toString(value.floatValue(), true);
            case BigDecimal value -> limited(value).toPlainString();
            default -> number.toString();
        };
    }
}
