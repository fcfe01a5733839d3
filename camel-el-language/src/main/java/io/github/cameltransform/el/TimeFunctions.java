package io.github.cameltransform.el;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.record.Times;
import io.github.cameltransform.record.WallClock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions on points in time. */
final class TimeFunctions {
    private static final Pattern SQL_TIMESTAMP = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d) (\\d\\d:\\d\\d:[\\d.]+)");

    private TimeFunctions() {}

    @Fn(
            doc = "The current time in epoch millis.",
            examples = @Example(expression = "fn:now() > 1700000000000", result = "true"))
    public static long now() {
        return WallClock.millis();
    }

    @Fn(
            doc =
                    "A point in time moved by an amount of years, months, days, hours, minutes, seconds, millis or nanos. The time is epoch millis, a date, or RFC 3339 text, whose offset decides where a month ends.",
            pure = true,
            examples =
                    @Example(
                            expression = "fn:timestampAdd('2024-01-31T12:00:00Z', 1, 'months')",
                            result = "\"2024-02-29T12:00:00Z\""))
    public static Instant timestampAdd(Object time, long amount, ChronoUnit unit) {
        try {
            return Times.instant(Times.withOffset(time).plus(amount, unit).toInstant());
        } catch (DateTimeException | ArithmeticException overflow) {
            throw Times.outOfRange();
        }
    }

    @Fn(
            doc = "Like fn:timestampAdd, but the result is epoch millis.",
            pure = true,
            examples = @Example(expression = "fn:dateadd('1970-01-01', 2, 'seconds')", result = "2000"))
    public static long dateadd(Object time, long amount, ChronoUnit unit) {
        return timestampAdd(time, amount, unit).toEpochMilli();
    }

    @Fn(
            doc =
                    "The point in time that epoch millis, RFC 3339 text or SQL's form stands for. SQL's form is read as UTC. Null stays null.",
            pure = true,
            examples =
                    @Example(
                            expression = "fn:toSQLTimestamp('2024-03-09 10:11:12')",
                            result = "\"2024-03-09T10:11:12Z\""))
    public static @Nullable Instant toSQLTimestamp(@Nullable Object time) {
        if (time instanceof String text) {
            Matcher sql = SQL_TIMESTAMP.matcher(text);
            return Times.instant(sql.matches() ? sql.group(1) + "T" + sql.group(2) + "Z" : text);
        }
        return time == null ? null : Times.instant(time);
    }
}
