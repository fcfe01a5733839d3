package io.github.cameltransform.sparksql;

import io.github.cameltransform.record.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * An INTERVAL: of years and months, of days and time, or with all of them, as {@code make_interval} gives it. Only the
 * last keeps its days apart from its microseconds.
 */
record Interval(SqlType type, int months, int days, long micros) {
    static final List<String> UNITS = List.of("year", "month", "day", "hour", "minute", "second");
    static final int MONTH = 1;
    static final int DAY = 2;
    static final int SECOND = 5;
    static final SqlType YEAR_TO_MONTH = range(0, MONTH);
    static final SqlType DAY_TO_SECOND = range(DAY, SECOND);

    /** Each unit in months or in microseconds. */
    private static final long[] SIZES = {12, 1, 86_400_000_000L, 3_600_000_000L, 60_000_000L, 1_000_000L};

    static long size(int unit) {
        return SIZES[unit];
    }

    static SqlType range(int first, int last) {
        if (first < 0 || first > last || (first < DAY) != (last < DAY)) {
            throw Failures.badArgument("an interval has either years and months, or days, hours, minutes and seconds");
        }
        return SqlType.sized(first < DAY ? Kind.YEAR_MONTH : Kind.DAY_TIME, first, last);
    }

    /** So many months or microseconds, whichever the type counts. */
    static Interval of(SqlType type, long amount) {
        return type.kind() == Kind.YEAR_MONTH
                ? new Interval(type, Math.toIntExact(amount), 0, 0)
                : new Interval(type, 0, 0, amount);
    }

    static Interval cast(Object value, SqlType type) {
        if (type.kind() == Kind.INTERVAL) {
            return value instanceof Interval same ? same : IntervalText.ofWords(Casts.text(value), true);
        } else if (value instanceof String text) {
            return IntervalText.ofRange(text, type);
        } else if (value instanceof Interval other) {
            long cut = type.scale() == SECOND ? 0 : other.amount() % size(type.scale());
            return of(type, other.amount() - cut);
        }
        return of(type, rounded(Decimal.digits((Number) value).multiply(BigDecimal.valueOf(size(type.scale())))));
    }

    private static long rounded(BigDecimal amount) {
        return amount.setScale(0, RoundingMode.HALF_UP).longValueExact();
    }

    long amount() {
        return type.kind() == Kind.YEAR_MONTH ? months : micros;
    }

    long lastUnit() {
        return size(type.scale());
    }

    /** How many of its last unit it holds. */
    Number count() {
        return type.scale() == SECOND
                ? Decimal.exactly(BigDecimal.valueOf(micros, 6))
                : Long.valueOf(amount() / lastUnit());
    }

    Interval negate() {
        return new Interval(type, Math.negateExact(months), Math.negateExact(days), Math.negateExact(micros));
    }

    Interval plus(Interval other) {
        return new Interval(
                Widening.both(type, other.type),
                Math.addExact(months, other.months),
                Math.addExact(days, other.days),
                Math.addExact(micros, other.micros));
    }

    Interval scaled(Number factor, boolean dividing) {
        if (dividing && factor.doubleValue() == 0) {
            throw Failures.divisionByZero();
        }
        if (type.kind() == Kind.INTERVAL) {
            double by = dividing ? 1 / factor.doubleValue() : factor.doubleValue();
            double allDays = days * by;
            return new Interval(
                    type,
                    Casts.toInt(months * by),
                    Casts.toInt(allDays),
                    Math.round(micros * by + (allDays % 1) * size(DAY)));
        }
        SqlType whole = type.kind() == Kind.YEAR_MONTH ? YEAR_TO_MONTH : DAY_TO_SECOND;
        if (Numbers.isFloating(factor)) {
            return of(
                    whole,
                    rounded(Numbers.decimal(
                            dividing ? amount() / factor.doubleValue() : amount() * factor.doubleValue())));
        }
        BigDecimal amount = BigDecimal.valueOf(amount());
        BigDecimal by = Decimal.digits(factor);
        return of(whole, rounded(dividing ? amount.divide(by, 0, RoundingMode.HALF_UP) : amount.multiply(by)));
    }

    /** A date stays a date unless the interval's type goes below days. */
    Object addTo(Object time) {
        LocalDateTime sum =
                Timestamps.utc(time).plusMonths(months).plusDays(days).plus(micros, ChronoUnit.MICROS);
        if (!(time instanceof LocalDate) || (type.kind() == Kind.DAY_TIME && type.scale() > DAY)) {
            return Timestamps.like(time, sum);
        } else if (type.kind() == Kind.INTERVAL && micros != 0) {
            throw Failures.badArgument("hours, minutes and seconds cannot be added to a DATE");
        }
        return Timestamps.ofDays(sum.toLocalDate().toEpochDay());
    }

    @Override
    public String toString() {
        return IntervalText.of(this);
    }
}
