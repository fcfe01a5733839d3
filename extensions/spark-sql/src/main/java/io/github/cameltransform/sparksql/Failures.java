package io.github.cameltransform.sparksql;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import java.time.DateTimeException;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The failures that many operators and functions share. They name types, and never quote data. */
final class Failures {
    /** The most characters, bytes or elements that a function builds from a count. */
    static final int MAX_SIZE = 10_000_000;

    private Failures() {}

    static String describe(@Nullable Object value) {
        if (value == null || value instanceof String) {
            return Values.describe(value);
        }
        Kind kind = Kind.of(value);
        String name = kind.isInterval() ? "INTERVAL" : kind.name();
        return (name.startsWith("I") || name.startsWith("A") ? "an " : "a ") + name;
    }

    static TransformException wrongType(String reason) {
        return new TransformException(ErrorCode.BAD_CONVERSION, reason);
    }

    static TransformException isNot(@Nullable Object value, String expected) {
        return wrongType(describe(value) + " is not " + expected);
    }

    static TransformException cannotCombine(Object left, String operator, Object right) {
        return wrongType(describe(left) + " and " + describe(right) + " do not go together in " + operator);
    }

    static TransformException badArgument(String reason) {
        return new TransformException(ErrorCode.BAD_ARGUMENT, reason);
    }

    static TransformException badIndex(String reason) {
        return new TransformException(ErrorCode.BAD_INDEX, reason);
    }

    static TransformException doesNotFit(Object type) {
        return Numbers.doesNotFit(type.toString().toUpperCase(Locale.ROOT));
    }

    static TransformException divisionByZero() {
        return new TransformException(
                ErrorCode.DIVISION_BY_ZERO, "a division by zero; try_divide and try_mod give NULL instead");
    }

    /** The size, or 0 for a negative one. */
    static int limited(long size) {
        if (size > MAX_SIZE) {
            throw new TransformException(
                    ErrorCode.OVER_LIMIT, "the result would have over " + MAX_SIZE + " characters or elements");
        }
        return (int) Math.max(0, size);
    }

    /** The result, or null where the data makes it fail. A limit is no matter of the data, and still fails. */
    static <T> @Nullable T orNull(Supplier<? extends @Nullable T> attempt) {
        try {
            return attempt.get();
        } catch (TransformException failure) {
            if (failure.code() == ErrorCode.OVER_LIMIT) {
                throw failure;
            }
            return null;
        } catch (ArithmeticException | DateTimeException outOfRange) {
            return null;
        }
    }

    /** The failure for what the JDK throws at a time or a whole number that is out of range. */
    static TransformException outOfRange(String operation, Throwable cause) {
        return new TransformException(
                ErrorCode.OUT_OF_RANGE,
                operation
                        + (cause instanceof DateTimeException
                                ? " gives a date or time that does not exist"
                                : " overflows"));
    }
}
