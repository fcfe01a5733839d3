package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.Omitted;
import org.jspecify.annotations.Nullable;

/** Spark takes powers and logarithms from StrictMath, and the rest from Math. */
final class MathFunctions {
    private MathFunctions() {}

    @Fn(doc = "The number π.", examples = @Example(expression = "round(pi(), 2)", result = "3.14"))
    public static double pi() {
        return Math.PI;
    }

    @Fn(doc = "The base of the natural logarithm.", examples = @Example(expression = "round(e(), 2)", result = "2.72"))
    public static double e() {
        return Math.E;
    }

    @Fn(
            names = {"power", "pow"},
            doc = "The base to the power of the exponent.",
            examples = @Example(expression = "power(2, 10)", result = "1024.0"))
    public static double power(double base, double exponent) {
        return StrictMath.pow(base, exponent);
    }

    @Fn(
            doc = "The square root; NaN for a negative number.",
            examples = @Example(expression = "sqrt(9)", result = "3.0"))
    public static double sqrt(double number) {
        return Math.sqrt(number);
    }

    @Fn(doc = "The cube root.", examples = @Example(expression = "cbrt(27)", result = "3.0"))
    public static double cbrt(double number) {
        return Math.cbrt(number);
    }

    @Fn(
            doc = "The length of a right triangle's longest side.",
            examples = @Example(expression = "hypot(3, 4)", result = "5.0"))
    public static double hypot(double first, double second) {
        return Math.hypot(first, second);
    }

    @Fn(doc = "The exponential.", examples = @Example(expression = "exp(0)", result = "1.0"))
    public static double exp(double number) {
        return StrictMath.exp(number);
    }

    @Fn(doc = "The exponential, less 1.", examples = @Example(expression = "expm1(0)", result = "0.0"))
    public static double expm1(double number) {
        return StrictMath.expm1(number);
    }

    @Fn(
            doc = "The natural logarithm; NULL for zero or less.",
            examples = @Example(expression = "ln(1)", result = "0.0"))
    public static @Nullable Double ln(double number) {
        return number <= 0 ? null : StrictMath.log(number);
    }

    @Fn(
            doc = "The logarithm to the base that comes first, or the natural one of a single argument.",
            examples = @Example(expression = "log(2, 8)", result = "3.0"))
    public static @Nullable Double log(double first, @Omitted @Nullable Number number) {
        if (number == null) {
            return ln(first);
        }
        return first <= 0 || number.doubleValue() <= 0
                ? null
                : StrictMath.log(number.doubleValue()) / StrictMath.log(first);
    }

    @Fn(doc = "The logarithm to base 2.", examples = @Example(expression = "log2(8)", result = "3.0"))
    public static @Nullable Double log2(double number) {
        return log(2, number);
    }

    @Fn(doc = "The logarithm to base 10.", examples = @Example(expression = "log10(100)", result = "2.0"))
    public static @Nullable Double log10(double number) {
        return number <= 0 ? null : StrictMath.log10(number);
    }

    @Fn(
            doc = "The natural logarithm of 1 plus the number.",
            examples = @Example(expression = "log1p(0)", result = "0.0"))
    public static @Nullable Double log1p(double number) {
        return number <= -1 ? null : StrictMath.log1p(number);
    }

    @Fn(
            doc = "The nearest whole number as a DOUBLE, with halves to the even one.",
            examples = @Example(expression = "rint(2.5)", result = "2.0"))
    public static double rint(double number) {
        return Math.rint(number);
    }

    @Fn(doc = "The sine.", examples = @Example(expression = "sin(0)", result = "0.0"))
    public static double sin(double radians) {
        return Math.sin(radians);
    }

    @Fn(doc = "The cosine.", examples = @Example(expression = "cos(0)", result = "1.0"))
    public static double cos(double radians) {
        return Math.cos(radians);
    }

    @Fn(doc = "The tangent.", examples = @Example(expression = "tan(0)", result = "0.0"))
    public static double tan(double radians) {
        return Math.tan(radians);
    }

    @Fn(doc = "The hyperbolic tangent.", examples = @Example(expression = "tanh(0)", result = "0.0"))
    public static double tanh(double number) {
        return Math.tanh(number);
    }

    @Fn(doc = "The angle with this sine.", examples = @Example(expression = "asin(0)", result = "0.0"))
    public static double asin(double sine) {
        return Math.asin(sine);
    }

    @Fn(doc = "The angle with this cosine.", examples = @Example(expression = "acos(1)", result = "0.0"))
    public static double acos(double cosine) {
        return Math.acos(cosine);
    }

    @Fn(doc = "The angle with this tangent.", examples = @Example(expression = "atan(0)", result = "0.0"))
    public static double atan(double tangent) {
        return Math.atan(tangent);
    }

    @Fn(
            doc = "The angle of the point (x, y).",
            examples = @Example(expression = "degrees(atan2(1, 0))", result = "90.0"))
    public static double atan2(double y, double x) {
        // Adding zero turns -0.0 into 0.0.
        return Math.atan2(y + 0.0, x + 0.0);
    }

    @Fn(doc = "Radians as degrees.", examples = @Example(expression = "degrees(pi())", result = "180.0"))
    public static double degrees(double radians) {
        return Math.toDegrees(radians);
    }

    @Fn(doc = "Degrees as radians.", examples = @Example(expression = "radians(180) = pi()", result = "true"))
    public static double radians(double degrees) {
        return Math.toRadians(degrees);
    }
}
