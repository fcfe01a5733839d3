package io.github.cameltransform.settings.function;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Functions on numbers, and on text that spells one. Null gives null. */
final class MathFunctions {
    @Fn(doc = "The number without its sign.", examples = @Example(expression = "math:abs(-3)", result = "3"))
    public static @Nullable Number abs(@Nullable Object number) {
        if (number == null) {
            return null;
        }
        Number value = read(number);
        if (Numbers.isFloating(value)) {
            return Math.abs(value.doubleValue());
        }
        BigDecimal magnitude = Numbers.decimal(value).abs();
        return value instanceof BigDecimal ? magnitude : Numbers.parse(magnitude.toPlainString());
    }

    @Fn(doc = "The greater number.", examples = @Example(expression = "math:max('8', 12)", result = "12"))
    public static @Nullable Number max(@Nullable Object first, @Nullable Object second) {
        return extreme(first, second, 1);
    }

    @Fn(doc = "The lesser number.", examples = @Example(expression = "math:min(1.5, 4)", result = "1.5"))
    public static @Nullable Number min(@Nullable Object first, @Nullable Object second) {
        return extreme(first, second, -1);
    }

    @Fn(
            doc = "The next whole number upward, as a double.",
            examples = @Example(expression = "math:ceil(1.2)", result = "2.0"))
    public static @Nullable Double ceil(@Nullable Object number) {
        return number == null ? null : Math.ceil(Numbers.toDouble(read(number)));
    }

    @Fn(
            doc = "The next whole number downward, as a double.",
            examples = @Example(expression = "math:floor(-1.2)", result = "-2.0"))
    public static @Nullable Double floor(@Nullable Object number) {
        return number == null ? null : Math.floor(Numbers.toDouble(read(number)));
    }

    @Fn(
            doc = "The nearest whole number. Halves go upward.",
            examples = @Example(expression = "math:round(-2.5)", result = "-2"))
    public static @Nullable Long round(@Nullable Object number) {
        if (number == null) {
            return null;
        }
        BigDecimal value = Numbers.decimal(read(number));
        return Numbers.toLong(value.setScale(0, value.signum() < 0 ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP));
    }

    private static @Nullable Number extreme(@Nullable Object first, @Nullable Object second, int direction) {
        if (first == null || second == null) {
            return null;
        }
        return Numbers.compare(read(first), read(second)) * direction >= 0 ? read(first) : read(second);
    }

    private static Number read(Object value) {
        Object number = value instanceof String text ? Numbers.parse(text.strip()) : value;
        if (number instanceof Number same) {
            Values.requireFinite(same);
            return same;
        }
        throw Values.isNot(value, "a number");
    }
}
