package io.github.cameltransform.sparksql;

import io.github.cameltransform.record.Numbers;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators, on values that are not null. */
enum Operation {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    REMAINDER("%"),
    QUOTIENT("div"),
    POSITIVE_REMAINDER("pmod");

    final String symbol;

    Operation(String symbol) {
        this.symbol = symbol;
    }

    Object apply(Object left, Object right) {
        Kind kind = Kind.of(left).widen(Kind.of(right));
        try {
            if (kind == null || !kind.isNumber()) {
                return onTimes(left, right);
            } else if (kind == Kind.DECIMAL) {
                return onDecimals(Decimal.of((Number) left), Decimal.of((Number) right));
            } else if (kind.isWhole()) {
                return onWholes(Casts.toLong(left), Casts.toLong(right), kind);
            }
            double result = onDoubles(Casts.toDouble(left), Casts.toDouble(right));
            if (this == QUOTIENT) {
                return Casts.toLong(result);
            } else if (kind == Kind.FLOAT && this != DIVIDE) {
                return (float) result;
            }
            return result;
        } catch (ArithmeticException | DateTimeException overflow) {
            throw Failures.outOfRange(symbol, overflow);
        }
    }

    private void checkDivisor(boolean isZero) {
        if (isZero && compareTo(DIVIDE) >= 0) {
            throw Failures.divisionByZero();
        }
    }

    private Number onWholes(long left, long right, Kind kind) {
        checkDivisor(right == 0);
        return switch (this) {
            case ADD -> Casts.whole(Math.addExact(left, right), kind);
            case SUBTRACT -> Casts.whole(Math.subtractExact(left, right), kind);
            case MULTIPLY -> Casts.whole(Math.multiplyExact(left, right), kind);
            case DIVIDE -> Double.valueOf((double) left / right);
            case REMAINDER -> Casts.whole(left % right, kind);
            case QUOTIENT -> Long.valueOf(right == -1 ? Math.negateExact(left) : left / right);
            case POSITIVE_REMAINDER ->
                Casts.whole(left % right < 0 && right > 0 ? left % right + right : left % right, kind);
        };
    }

    private double onDoubles(double left, double right) {
        checkDivisor(right == 0);
        return switch (this) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case MULTIPLY -> left * right;
            case DIVIDE, QUOTIENT -> left / right;
            case REMAINDER -> left % right;
            case POSITIVE_REMAINDER -> left % right < 0 ? (left % right + right) % right : left % right;
        };
    }

    private Number onDecimals(Decimal left, Decimal right) {
        checkDivisor(right.value.signum() == 0);
        int scale = Math.max(left.value.scale(), right.value.scale());
        int longer = Math.max(left.wholeDigits(), right.wholeDigits());
        return switch (this) {
            case ADD -> Decimal.result(left.value.add(right.value), longer + 1, scale);
            case SUBTRACT -> Decimal.result(left.value.subtract(right.value), longer + 1, scale);
            case MULTIPLY ->
                Decimal.result(
                        left.value.multiply(right.value),
                        left.wholeDigits() + right.wholeDigits() + 1,
                        left.value.scale() + right.value.scale());
            case DIVIDE -> left.divide(right);
            case QUOTIENT ->
                Long.valueOf(left.value.divideToIntegralValue(right.value).longValueExact());
            case REMAINDER, POSITIVE_REMAINDER -> {
                BigDecimal rest = left.value.remainder(right.value);
                boolean raised = this == POSITIVE_REMAINDER && rest.signum() < 0 && right.value.signum() > 0;
                yield Decimal.result(
                        raised ? rest.add(right.value) : rest,
                        Math.min(left.wholeDigits(), right.wholeDigits()),
                        scale);
            }
        };
    }

    private Object onTimes(Object left, Object right) {
        Object result = switch (this) {
            case ADD -> right instanceof Interval || left instanceof LocalDate ? sum(left, right) : sum(right, left);
            case SUBTRACT -> difference(left, right);
            case MULTIPLY -> left instanceof Interval ? scaled(left, right) : scaled(right, left);
            case DIVIDE, QUOTIENT ->
                left instanceof Interval first && right instanceof Interval second
                        ? ratio(first, second)
                        : this == DIVIDE ? scaled(left, right) : null;
            default -> null;
        };
        if (result == null) {
            throw Failures.cannotCombine(
                    left, symbol + (this == ADD && left instanceof String ? "; text is joined with ||" : ""), right);
        }
        return result;
    }

    private static @Nullable Object sum(Object base, Object added) {
        if (added instanceof Interval interval) {
            if (base instanceof Interval other) {
                return other.plus(interval);
            }
            // Spark gives text back for text.
            return base instanceof String
                    ? Casts.text(interval.addTo(base))
                    : Kind.of(base).isTime() ? interval.addTo(base) : null;
        } else if (base instanceof LocalDate date && (Numbers.isLong(added) || added instanceof String)) {
            return Timestamps.ofDays(date.toEpochDay() + Casts.toInt(added));
        }
        return null;
    }

    private static @Nullable Object difference(Object left, Object right) {
        if (right instanceof Interval interval) {
            return sum(left, interval.negate());
        } else if (Numbers.isLong(right)) {
            return sum(left, Math.negateExact(Casts.toLong(right)));
        }
        Kind kind = Kind.of(left).widen(Kind.of(right));
        if (kind == null || !kind.isTime()) {
            return null;
        }
        Function<Object, LocalDateTime> read = kind == Kind.DATE
                ? value -> Timestamps.date(value).atStartOfDay()
                : kind == Kind.TIMESTAMP ? Timestamps::utc : Timestamps::local;
        return Interval.of(
                kind == Kind.DATE ? Interval.range(Interval.DAY, Interval.DAY) : Interval.DAY_TO_SECOND,
                ChronoUnit.MICROS.between(read.apply(right), read.apply(left)));
    }

    private @Nullable Interval scaled(Object value, Object factor) {
        Object number = factor instanceof String ? Double.valueOf(Casts.toDouble(factor)) : factor;
        return value instanceof Interval interval && number instanceof Number by
                ? interval.scaled(by, this == DIVIDE)
                : null;
    }

    private @Nullable Number ratio(Interval left, Interval right) {
        Kind kind = left.type().kind();
        return kind == right.type().kind() && kind != Kind.INTERVAL
                ? onWholes(left.amount(), right.amount(), Kind.BIGINT)
                : null;
    }

    static Object negate(Object value) {
        Kind kind = Kind.of(value);
        if (value instanceof Interval interval) {
            return interval.negate();
        } else if (value instanceof Decimal decimal) {
            return decimal.with(decimal.value.negate());
        } else if (kind.isWhole()) {
            return Casts.whole(Math.negateExact(Casts.toLong(value)), kind);
        } else if (value instanceof Float number) {
            return -number;
        }
        return -CallConventions.number(value).doubleValue();
    }
}
