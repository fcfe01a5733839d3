package io.github.cameltransform.sparksql;

import io.github.cameltransform.record.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** A DECIMAL. Its declared precision decides the scale of a quotient, so it travels with the value. */
final class Decimal extends Number {
    static final int MAX_DIGITS = 38;
    private static final int LEAST_SCALE = 6;
    private static final long serialVersionUID = 1L;

    final BigDecimal value;
    final int precision;

    private Decimal(BigDecimal value, int precision) {
        this.value = value;
        this.precision = precision;
    }

    /** With just the digits that the number has. */
    static Decimal exactly(BigDecimal number) {
        BigDecimal plain = Numbers.limited(number).setScale(Math.max(0, number.scale()));
        return new Decimal(plain, Math.max(plain.precision(), plain.scale()));
    }

    /** A decimal as it is, or a whole number with the precision of its type. */
    static Decimal of(Number number) {
        return number instanceof Decimal same
                ? same
                : new Decimal(BigDecimal.valueOf(number.longValue()), precisionOf(Kind.of(number)));
    }

    static int precisionOf(Kind whole) {
        return switch (whole) {
            case TINYINT -> 3;
            case SMALLINT -> 5;
            case INT -> 10;
            default -> 20;
        };
    }

    /** Any finite number's digits. Those of a FLOAT or a DOUBLE are the shortest that give the same DOUBLE. */
    static BigDecimal digits(Number number) {
        if (Numbers.isFloating(number) && !Double.isFinite(number.doubleValue())) {
            throw Failures.doesNotFit(Kind.DECIMAL);
        }
        return Numbers.isFloating(number) ? Numbers.decimal(number.doubleValue()) : of(number).value;
    }

    /** Rounds half up, and fails if the digits before the point do not fit. */
    static Decimal fit(BigDecimal number, int precision, int scale) {
        BigDecimal rounded = number.setScale(scale, RoundingMode.HALF_UP);
        if (rounded.precision() > precision) {
            throw Failures.doesNotFit(SqlType.sized(Kind.DECIMAL, precision, scale));
        }
        return new Decimal(rounded, precision);
    }

    /** The scale of a result that would like these digits: past 38 it gives up some after the point, but keeps 6. */
    static int scaleOfResult(int whole, int scale) {
        return whole + scale <= MAX_DIGITS ? scale : Math.max(MAX_DIGITS - whole, Math.min(scale, LEAST_SCALE));
    }

    static Decimal result(BigDecimal number, int whole, int scale) {
        return fit(number, Math.min(MAX_DIGITS, whole + scale), scaleOfResult(whole, scale));
    }

    Decimal divide(Decimal divisor) {
        int whole = wholeDigits() + divisor.value.scale();
        int scale = Math.max(LEAST_SCALE, value.scale() + divisor.precision + 1);
        return result(value.divide(divisor.value, scaleOfResult(whole, scale), RoundingMode.HALF_UP), whole, scale);
    }

    int wholeDigits() {
        return precision - value.scale();
    }

    /** Another value of this type. */
    Decimal with(BigDecimal other) {
        return new Decimal(other, precision);
    }

    @Override
    public int intValue() {
        return value.intValue();
    }

    @Override
    public long longValue() {
        return value.longValue();
    }

    @Override
    public float floatValue() {
        return value.floatValue();
    }

    @Override
    public double doubleValue() {
        return value.doubleValue();
    }

    @Override
    public String toString() {
        return value.toPlainString();
    }
}
