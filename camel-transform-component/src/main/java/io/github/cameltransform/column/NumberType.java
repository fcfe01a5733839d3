package io.github.cameltransform.column;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.step.RowScripts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Pattern;

/** Numbers, exactly or not at all. */
enum NumberType implements ValueType {
    INT8(Byte.MIN_VALUE, Byte.MAX_VALUE),
    INT32(Integer.MIN_VALUE, Integer.MAX_VALUE),
    INT64(Long.MIN_VALUE, Long.MAX_VALUE),
    UINT8(0, 0xFF),
    UINT32(0, 0xFFFF_FFFFL),
    UINT64(0, Long.MAX_VALUE),
    DOUBLE(0, 0);

    private static final int DIGITS_OF_ANY_LONG = 18;

    /** Spreadsheets and data frames save a whole number with a fraction of zeros. */
    private static final Pattern WHOLE = Pattern.compile("[-+]?\\d++(\\.0++)?");

    private final long least;
    private final long most;

    NumberType(long least, long most) {
        this.least = least;
        this.most = most;
    }

    @Override
    public Object convert(Object value) {
        if (this == DOUBLE) {
            return toDouble(value);
        }
        long quick = value instanceof String text ? plainDigits(text) : -1;
        if (quick >= 0 || Numbers.isLong(value)) {
            return inRange(quick >= 0 ? quick : ((Number) value).longValue());
        }
        Number number = value instanceof Number same
                ? same
                : value instanceof String text && WHOLE.matcher(text.strip()).matches()
                        ? Numbers.parse(text.strip())
                        : null;
        if (number == null) {
            throw Values.isNot(value, "a whole number, as " + this + " needs");
        }
        BigDecimal exact = Numbers.decimal(number).stripTrailingZeros();
        if (exact.scale() > 0) {
            throw new TransformException(ErrorCode.BAD_CONVERSION, "a number with a fraction does not fit " + this);
        }
        BigInteger whole = exact.toBigInteger();
        if (whole.bitLength() < Long.SIZE) {
            return inRange(whole.longValue());
        }
        if (this != UINT64 || whole.signum() < 0 || whole.bitLength() > Long.SIZE) {
            throw Numbers.doesNotFit(toString());
        }
        return whole;
    }

    /** Negative, unless the text is digits alone, and few enough. */
    private static long plainDigits(String text) {
        if (text.isEmpty() || text.length() > DIGITS_OF_ANY_LONG) {
            return -1;
        }
        long number = 0;
        for (int index = 0; index < text.length(); index++) {
            int digit = text.charAt(index) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = number * 10 + digit;
        }
        return number;
    }

    private Object inRange(long number) {
        if (number < least || number > most) {
            throw Numbers.doesNotFit(toString());
        }
        if (most <= Integer.MAX_VALUE) {
            return (int) number;
        }
        return number;
    }

    private Double toDouble(Object value) {
        double number = Numbers.toDouble(number(value));
        if (!Double.isFinite(number)) {
            throw Numbers.doesNotFit(toString());
        }
        return number;
    }

    /** A number, or the one that a text spells. */
    static Number number(Object value) {
        Number number =
                value instanceof Number same ? same : value instanceof String text ? Numbers.parse(text.strip()) : null;
        if (number == null) {
            throw Values.isNot(value, "a number");
        }
        return number;
    }

    @Override
    public Object zero() {
        return convert(0);
    }

    @Override
    public RowScripts.Kind inScripts() {
        return this == INT64 || this == UINT64 ? RowScripts.Kind.WIDE_INTEGER : RowScripts.Kind.PLAIN;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
