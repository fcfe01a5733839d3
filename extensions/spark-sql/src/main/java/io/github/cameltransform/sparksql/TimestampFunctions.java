package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.Omitted;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

final class TimestampFunctions {
    private static final String USUAL_PATTERN = "\"yyyy-MM-dd HH:mm:ss\"";
    private static final Map<String, TemporalUnit> UNITS = Map.of(
            "microsecond",
            ChronoUnit.MICROS,
            "millisecond",
            ChronoUnit.MILLIS,
            "second",
            ChronoUnit.SECONDS,
            "minute",
            ChronoUnit.MINUTES,
            "hour",
            ChronoUnit.HOURS,
            "day",
            ChronoUnit.DAYS,
            "week",
            ChronoUnit.WEEKS,
            "month",
            ChronoUnit.MONTHS,
            "quarter",
            IsoFields.QUARTER_YEARS,
            "year",
            ChronoUnit.YEARS);

    private TimestampFunctions() {}

    @Fn(
            doc = "The time that a text spells, in a pattern or as a cast reads it.",
            examples =
                    @Example(
                            expression = "to_timestamp('1.6.25 9:30', 'd.M.yy H:mm')",
                            result = "\"2025-06-01T09:30:00Z\""))
    public static Instant toTimestamp(Object text, @Omitted @Nullable DatePattern pattern) {
        if (pattern != null && !Kind.of(text).isTime()) {
            return pattern.parse(CallConventions.text(text));
        }
        return text instanceof Number seconds ? Timestamps.ofSeconds(seconds) : Timestamps.instant(text);
    }

    @Fn(
            doc = "Like `to_timestamp`, but NULL for text that does not fit.",
            examples = @Example(expression = "try_to_timestamp('soon')", result = "null"))
    public static @Nullable Instant tryToTimestamp(Object text, @Omitted @Nullable DatePattern pattern) {
        return ifReadable(pattern, () -> toTimestamp(text, pattern));
    }

    /** A pattern that can read nothing is no fault of the text. */
    static <T> @Nullable T ifReadable(@Nullable DatePattern pattern, Supplier<T> read) {
        if (pattern != null) {
            pattern.requireReadable();
        }
        return Failures.orNull(read);
    }

    @Fn(
            doc = "The time in UTC, as text in a pattern.",
            examples =
                    @Example(
                            expression = "date_format('2025-06-01 09:30:00', 'EEE d MMM, HH:mm')",
                            result = "\"Sun 1 Jun, 09:30\""))
    public static String dateFormat(Instant time, DatePattern pattern) {
        return pattern.format(time);
    }

    @Fn(
            doc = "The time of its parts, in a zone.",
            examples =
                    @Example(
                            expression = "make_timestamp(2025, 6, 1, 9, 30, 0, 'Europe/Oslo')",
                            result = "\"2025-06-01T07:30:00Z\""))
    public static Instant makeTimestamp(
            int year, int month, int day, int hour, int minute, Number second, @Omitted("\"UTC\"") ZoneId zone) {
        long micros = DateFunctions.micros(0, 0, second);
        if (micros < 0 || micros > 60 * Timestamps.MICROS_A_SECOND) {
            throw Failures.badArgument("the second must be from 0 to 60");
        }
        return Timestamps.ofMicros(Timestamps.micros(LocalDateTime.of(year, month, day, hour, minute)
                .plus(micros, ChronoUnit.MICROS)
                .atZone(zone)
                .toInstant()));
    }

    @Fn(
            doc = "The seconds since 1970 of a time, or of text in a pattern.",
            examples = @Example(expression = "to_unix_timestamp('1970-01-02', 'yyyy-MM-dd')", result = "86400"))
    public static long toUnixTimestamp(Object time, @Omitted(USUAL_PATTERN) DatePattern pattern) {
        return unixSeconds(toTimestamp(time, pattern));
    }

    @Fn(
            doc = "Seconds since 1970, as text in a pattern.",
            examples = @Example(expression = "from_unixtime(60)", result = "\"1970-01-01 00:01:00\""))
    public static String fromUnixtime(long seconds, @Omitted(USUAL_PATTERN) DatePattern pattern) {
        return pattern.format(Timestamps.ofSeconds(seconds));
    }

    @Fn(
            doc = "The time so many seconds after the start of 1970.",
            examples = @Example(expression = "timestamp_seconds(1.5)", result = "\"1970-01-01T00:00:01.500Z\""))
    public static @Nullable Instant timestampSeconds(Number seconds) {
        return Double.isFinite(seconds.doubleValue()) ? Timestamps.ofSeconds(seconds) : null;
    }

    @Fn(
            doc = "The same for milliseconds.",
            examples = @Example(expression = "timestamp_millis(1000)", result = "\"1970-01-01T00:00:01Z\""))
    public static Instant timestampMillis(long milliseconds) {
        return Timestamps.ofMicros(Math.multiplyExact(milliseconds, 1000));
    }

    @Fn(
            doc = "The same for microseconds.",
            examples = @Example(expression = "timestamp_micros(1)", result = "\"1970-01-01T00:00:00.000001Z\""))
    public static Instant timestampMicros(long microseconds) {
        return Timestamps.ofMicros(microseconds);
    }

    @Fn(
            doc = "The whole seconds since 1970.",
            examples = @Example(expression = "unix_seconds(TIMESTAMP '1970-01-01 00:01:00')", result = "60"))
    public static long unixSeconds(Instant time) {
        return time.getEpochSecond();
    }

    @Fn(
            doc = "The whole milliseconds since 1970.",
            examples = @Example(expression = "unix_millis(TIMESTAMP '1970-01-01 00:00:01')", result = "1000"))
    public static long unixMillis(Instant time) {
        return time.toEpochMilli();
    }

    @Fn(
            doc = "The microseconds since 1970.",
            examples = @Example(expression = "unix_micros(TIMESTAMP '1970-01-01 00:00:01')", result = "1000000"))
    public static long unixMicros(Instant time) {
        return Timestamps.micros(time);
    }

    @Fn(
            doc =
                    "The start of the time's year, quarter, month, week, day, hour, minute, second, millisecond or microsecond; NULL for another unit.",
            examples =
                    @Example(
                            expression = "date_trunc('hour', '2025-06-01 09:30:00')",
                            result = "\"2025-06-01T09:00:00Z\""))
    public static @Nullable Instant dateTrunc(String unit, Instant time) {
        LocalDate first = DateFunctions.trunc(Timestamps.date(time), unit);
        var exact = UNITS.get(unit.equalsIgnoreCase("dd") ? "day" : StringFunctions.lower(unit));
        return first != null ? Timestamps.instant(first) : exact == null ? null : time.truncatedTo(exact);
    }

    @Fn(
            doc = "The time so many units later. The unit is a bare word, from MICROSECOND to YEAR.",
            examples =
                    @Example(
                            expression = "timestampadd(HOUR, 2, '2025-06-01 09:30:00')",
                            result = "\"2025-06-01T11:30:00Z\""))
    public static Object timestampadd(TemporalUnit unit, long count, Object time) {
        return Timestamps.like(time, Timestamps.utc(time).plus(count, unit));
    }

    @Fn(
            doc = "The whole units from the start to the end.",
            examples = @Example(expression = "timestampdiff(DAY, '2025-06-01', '2025-06-03 12:00')", result = "2"))
    public static long timestampdiff(TemporalUnit unit, Instant start, Instant end) {
        return Timestamps.local(start).until(Timestamps.local(end), unit);
    }

    static TemporalUnit unit(String name) {
        var unit = UNITS.get(name.equalsIgnoreCase("dayofyear") ? "day" : StringFunctions.lower(name));
        if (unit == null) {
            throw Failures.badArgument("the unit is one of " + String.join(", ", new TreeSet<>(UNITS.keySet())));
        }
        return unit;
    }

    @Fn(
            doc = "What the clocks of a zone show at a time, as if that were UTC.",
            examples =
                    @Example(
                            expression = "from_utc_timestamp('2025-06-01 09:00:00', 'Europe/Oslo')",
                            result = "\"2025-06-01T11:00:00Z\""))
    public static Instant fromUtcTimestamp(Instant time, ZoneId zone) {
        return LocalDateTime.ofInstant(time, zone).toInstant(ZoneOffset.UTC);
    }

    @Fn(
            doc = "The time at which the clocks of a zone show this.",
            examples =
                    @Example(
                            expression = "to_utc_timestamp('2025-06-01 11:00:00', 'Europe/Oslo')",
                            result = "\"2025-06-01T09:00:00Z\""))
    public static Instant toUtcTimestamp(Instant time, ZoneId zone) {
        return Timestamps.local(time).atZone(zone).toInstant();
    }

    @Fn(
            doc =
                    "A time on one zone's clocks as another's show it, as a TIMESTAMP_NTZ. With two arguments, the first zone is UTC.",
            examples =
                    @Example(
                            expression = "convert_timezone('Europe/Oslo', 'Asia/Tokyo', '2025-06-01 09:00:00')",
                            result = "\"2025-06-01T16:00:00\""))
    public static LocalDateTime convertTimezone(ZoneId from, Object to, @Omitted @Nullable Object time) {
        ZonedDateTime start = time == null
                ? Timestamps.local(to).atZone(ZoneOffset.UTC)
                : Timestamps.local(time).atZone(from);
        return start.withZoneSameInstant(time == null ? from : Timestamps.zone(CallConventions.text(to)))
                .toLocalDateTime();
    }
}
