package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.Omitted;
import io.github.cameltransform.record.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class ArithmeticFunctions {
    private ArithmeticFunctions() {}

    @Fn(
            doc = "The sum, or NULL if it overflows.",
            examples = @Example(expression = "try_add(2147483647, 1)", result = "null"))
    public static Term tryAdd(Term left, Term right) {
        return Operators.arithmetic(Operation.ADD, left, right, true);
    }

    @Fn(
            doc = "The difference, or NULL if it overflows.",
            examples = @Example(expression = "try_subtract(5, 7)", result = "-2"))
    public static Term trySubtract(Term left, Term right) {
        return Operators.arithmetic(Operation.SUBTRACT, left, right, true);
    }

    @Fn(
            doc = "The product, or NULL if it overflows.",
            examples = @Example(expression = "try_multiply(65536, 65536)", result = "null"))
    public static Term tryMultiply(Term left, Term right) {
        return Operators.arithmetic(Operation.MULTIPLY, left, right, true);
    }

    @Fn(
            doc = "The quotient, or NULL for a divisor of zero.",
            examples = @Example(expression = "try_divide(1, 0)", result = "null"))
    public static Term tryDivide(Term left, Term right) {
        return Operators.arithmetic(Operation.DIVIDE, left, right, true);
    }

    @Fn(
            doc = "The remainder, or NULL for a divisor of zero.",
            examples = @Example(expression = "try_mod(1, 0)", result = "null"))
    public static Term tryMod(Term left, Term right) {
        return Operators.arithmetic(Operation.REMAINDER, left, right, true);
    }

    @Fn(
            doc = "The remainder, with the sign of the dividend.",
            examples = @Example(expression = "mod(-5, 3)", result = "-2"))
    public static Term mod(Term left, Term right) {
        return Operators.arithmetic(Operation.REMAINDER, left, right, false);
    }

    @Fn(doc = "The remainder, made positive.", examples = @Example(expression = "pmod(-5, 3)", result = "1"))
    public static Term pmod(Term left, Term right) {
        return Operators.arithmetic(Operation.POSITIVE_REMAINDER, left, right, false);
    }

    @Fn(
            doc = "The number or interval with the other sign.",
            examples = @Example(expression = "negative(4)", result = "-4"))
    public static Object negative(Object number) {
        return Operation.negate(number);
    }

    @Fn(doc = "The number or interval as it is.", examples = @Example(expression = "positive(-4)", result = "-4"))
    public static Object positive(Object number) {
        return number instanceof Interval ? number : CallConventions.number(number);
    }

    @Fn(
            doc = "The number or interval without its sign.",
            examples = @Example(expression = "abs(-2.50)", result = "2.50"))
    public static Object abs(Object number) {
        return Math.copySign(1, signum(number)) < 0 ? negative(number) : positive(number);
    }

    @Fn(
            names = {"signum", "sign"},
            doc = "-1, 0 or 1, as a DOUBLE.",
            examples = @Example(expression = "signum(-4)", result = "-1.0"))
    public static double signum(Object number) {
        return Math.signum(
                number instanceof Interval interval
                        ? (double) interval.amount()
                        : CallConventions.number(number).doubleValue());
    }

    @Fn(
            doc = "Rounded to so many decimal places, with halves away from zero.",
            examples = {
                @Example(expression = "round(2.345, 2)", result = "2.35"),
                @Example(expression = "round(1250, -2)", result = "1300")
            })
    public static Number round(Number number, @Omitted("0") int places) {
        return rounded(number, places, RoundingMode.HALF_UP);
    }

    @Fn(
            doc = "Rounded, with halves to the even digit.",
            examples = @Example(expression = "bround(2.345, 2)", result = "2.34"))
    public static Number bround(Number number, @Omitted("0") int places) {
        return rounded(number, places, RoundingMode.HALF_EVEN);
    }

    @Fn(
            names = {"ceil", "ceiling"},
            doc = "Rounded up: to a BIGINT or, with places or for a DECIMAL, to a DECIMAL.",
            examples = {
                @Example(expression = "ceil(-1.5D)", result = "-1"),
                @Example(expression = "ceil(1.21, 1)", result = "1.3")
            })
    public static Number ceil(Number number, @Omitted @Nullable Integer places) {
        return toward(number, places, RoundingMode.CEILING);
    }

    @Fn(doc = "Rounded down, like `ceil`.", examples = @Example(expression = "floor(-1.5D)", result = "-2"))
    public static Number floor(Number number, @Omitted @Nullable Integer places) {
        return toward(number, places, RoundingMode.FLOOR);
    }

    private static Number toward(Number number, @Nullable Integer places, RoundingMode mode) {
        if (places != null) {
            SqlType type = number instanceof Float
                    ? SqlType.sized(Kind.DECIMAL, 14, 7)
                    : Numbers.isFloating(number)
                            ? SqlType.sized(Kind.DECIMAL, 30, 15)
                            : SqlType.of(number).asDecimal();
            return rounded(Decimal.fit(Decimal.digits(number), type.size(), type.scale()), places, mode);
        } else if (number instanceof Decimal decimal) {
            return decimal.value.scale() == 0 ? decimal : rounded(decimal, 0, mode);
        }
        return Numbers.isLong(number)
                ? number.longValue()
                : Casts.toLong(
                        mode == RoundingMode.CEILING
                                ? Math.ceil(number.doubleValue())
                                : Math.floor(number.doubleValue()));
    }

    private static Number rounded(Number number, int wanted, RoundingMode mode) {
        if (!Double.isFinite(number.doubleValue())) {
            return Double.valueOf(number.doubleValue());
        }
        BigDecimal digits = Decimal.digits(number);
        // No DOUBLE has digits further out, and a huge power of ten would take long.
        int places = Math.max(-400, Math.min(wanted, digits.scale()));
        BigDecimal result = digits.setScale(places, mode);
        Kind kind = Kind.of(number);
        if (number instanceof Decimal decimal) {
            int whole = Math.max(decimal.wholeDigits() + 1, 1 - places);
            return Decimal.fit(result, Math.min(Decimal.MAX_DIGITS, whole + Math.max(0, places)), Math.max(0, places));
        } else if (kind.isWhole()) {
            return Casts.whole(result.longValueExact(), kind);
        } else if (kind == Kind.FLOAT) {
            return Float.valueOf(result.floatValue());
        }
        return Double.valueOf(result.doubleValue());
    }

    @Fn(doc = "The factorial of 0 to 20; else NULL.", examples = @Example(expression = "factorial(5)", result = "120"))
    public static @Nullable Long factorial(int number) {
        return number < 0 || number > 20
                ? null
                : LongStream.rangeClosed(1, number).reduce(1, Math::multiplyExact);
    }

    @Fn(
            doc =
                    "Which of so many equal buckets between two bounds holds the value: 0 is before the first, and one more than their number is after the last.",
            examples = @Example(expression = "width_bucket(35, 0, 100, 10)", result = "4"))
    public static @Nullable Long widthBucket(Object value, Object start, Object end, long buckets) {
        double[] numbers = Stream.of(value, start, end)
                .mapToDouble(given -> given instanceof Interval interval
                        ? (double) interval.amount()
                        : CallConventions.number(given).doubleValue())
                .toArray();
        double direction = Math.signum(numbers[2] - numbers[1]);
        if (buckets <= 0
                || buckets == Long.MAX_VALUE
                || Double.isNaN(numbers[0])
                || direction == 0
                || !Double.isFinite(numbers[1])
                || !Double.isFinite(numbers[2])) {
            return null;
        } else if (numbers[0] * direction < numbers[1] * direction) {
            return 0L;
        }
        return numbers[0] * direction >= numbers[2] * direction
                ? buckets + 1
                : (long) (buckets * (numbers[0] - numbers[1]) / (numbers[2] - numbers[1])) + 1;
    }
}
