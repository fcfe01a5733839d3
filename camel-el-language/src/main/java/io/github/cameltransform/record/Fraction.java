package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** A number written with a fraction or an exponent. It computes as a double, and keeps its digits when it is copied. */
final class Fraction extends Number {
    private static final long serialVersionUID = 1L;

    final byte[] bytes;
    final int start;
    final int end;
    private final double value;

    Fraction(byte[] bytes, int start, int end, double value) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.value = value;
    }

    String written() {
        return new String(bytes, start, end - start, ISO_8859_1);
    }

    /** Whether the double prints as the same number. Any 15 digits survive a double of normal size. */
    boolean fitsDouble() {
        return (end - start <= 15 && Math.abs(value) > 1e-300 && Math.abs(value) < 1e300)
                || (Double.isFinite(value) && Numbers.decimal(value).compareTo(Numbers.decimal(this)) == 0);
    }

    Number toJava() {
        if (fitsDouble()) {
            return value;
        }
        return Numbers.decimal(this);
    }

    @Override
    public double doubleValue() {
        return value;
    }

    @Override
    public float floatValue() {
        return Float.parseFloat(written());
    }

    @Override
    public long longValue() {
        return (long) value;
    }

    @Override
    public int intValue() {
        return (int) value;
    }

    @Override
    public String toString() {
        return fitsDouble() ? Numbers.text(value) : written();
    }
}
