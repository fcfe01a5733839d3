package io.github.cameltransform.settings.function;

import static io.github.cameltransform.settings.function.SettingFunctions.refusal;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.Times;
import io.github.cameltransform.record.TransformException;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** Functions on points in time, with SimpleDateFormat's patterns. The host's zone and locale play no part. */
final class TimeFunctions {
    private static final String UTC = "UTC";

    private final Surroundings surroundings;

    TimeFunctions(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Fn(
            doc = "When the load began. It is the same in every setting.",
            examples = @Example(expression = "time:now() == pipeline:startTime()", result = "true"))
    public Instant now() {
        return surroundings.startTime();
    }

    @Fn(
            doc = "The time for epoch millis.",
            examples =
                    @Example(expression = "time:millisecondsToDateTime(86400000)", result = "\"1970-01-02T00:00:00Z\""))
    public static Instant millisecondsToDateTime(long milliseconds) {
        return Times.instant(milliseconds);
    }

    @Fn(
            doc = "The epoch millis of a time. Null gives 0.",
            examples = @Example(expression = "time:dateTimeToMilliseconds('1970-01-02')", result = "86400000"))
    public static long dateTimeToMilliseconds(@Nullable Instant time) {
        return time == null ? 0 : time.toEpochMilli();
    }

    @Fn(
            doc = "The time as text, in UTC. Null gives empty text.",
            examples =
                    @Example(
                            expression = "time:extractStringFromDate('2024-03-09', 'd MMM yyyy')",
                            result = "\"9 Mar 2024\""))
    public static String extractStringFromDate(@Nullable Instant time, String pattern) {
        return extractStringFromDateTZ(time, UTC, pattern);
    }

    @Fn(
            doc = "The time as text, in a zone. An unknown zone gives empty text.",
            examples =
                    @Example(
                            expression = "time:extractStringFromDateTZ('2024-03-09', 'Asia/Tokyo', 'HH:mm')",
                            result = "\"09:00\""))
    public static String extractStringFromDateTZ(@Nullable Instant time, String zone, String pattern) {
        TimeZone known = zone(zone);
        return time == null || known == null ? "" : format(pattern, known).format(Date.from(time));
    }

    @Fn(
            doc = "The digits of the formatted time, as a number. Null gives 0.",
            examples = @Example(expression = "time:extractLongFromDate('2024-03-09', 'yyyy-MM')", result = "202403"))
    public static long extractLongFromDate(@Nullable Instant time, String pattern) {
        String text = extractStringFromDate(time, pattern);
        return text.isEmpty() ? 0 : (Long) FieldType.INT64.convert(text.replaceAll("\\D", ""));
    }

    @Fn(
            doc = "The time that the text spells, in UTC. Empty text gives null.",
            examples =
                    @Example(
                            expression = "time:extractDateFromString('09.03.2024', 'dd.MM.yyyy')",
                            result = "\"2024-03-09T00:00:00Z\""))
    public static @Nullable Instant extractDateFromString(String text, String pattern) {
        if (text.isEmpty() || pattern.isEmpty()) {
            return null;
        }
        Instant time = parse(text, format(pattern, TimeZone.getTimeZone(UTC)));
        if (time == null) {
            throw refusal("the text is not a date in that pattern");
        }
        return time;
    }

    @Fn(
            doc = "The time that the text spells, in a zone. Anything wrong gives null.",
            examples =
                    @Example(
                            expression = "time:createDateFromStringTZ('2024-03-09 09', 'Asia/Tokyo', 'yyyy-MM-dd HH')",
                            result = "\"2024-03-09T00:00:00Z\""))
    public static @Nullable Instant createDateFromStringTZ(String text, String zone, String pattern) {
        TimeZone known = zone(zone);
        try {
            return known == null ? null : parse(text, format(pattern, known));
        } catch (TransformException wrong) {
            return null;
        }
    }

    @Fn(
            doc = "The same time of day on 1970-01-01. Null gives null.",
            examples =
                    @Example(expression = "time:trimDate('2024-03-09T10:11:12Z')", result = "\"1970-01-01T10:11:12Z\""))
    public static @Nullable Instant trimDate(@Nullable Instant time) {
        return time == null
                ? null
                : time.atOffset(ZoneOffset.UTC).with(LocalDate.EPOCH).toInstant();
    }

    @Fn(
            doc = "The time with zero hours, minutes and seconds. Milliseconds stay, and null gives null.",
            examples =
                    @Example(
                            expression = "time:trimTime('2024-03-09T10:11:12.345Z')",
                            result = "\"2024-03-09T00:00:00.345Z\""))
    public static @Nullable Instant trimTime(@Nullable Instant time) {
        return time == null
                ? null
                : time.atOffset(ZoneOffset.UTC)
                        .withHour(0)
                        .withMinute(0)
                        .withSecond(0)
                        .toInstant();
    }

    @Fn(
            doc = "The zone's offset now, in milliseconds.",
            examples = @Example(expression = "time:timeZoneOffset('Asia/Tokyo')", result = "32400000"))
    public long timeZoneOffset(String zone) {
        return dateTimeZoneOffset(null, zone);
    }

    @Fn(
            doc = "The zone's offset at a time, in milliseconds.",
            examples =
                    @Example(expression = "time:dateTimeZoneOffset('2024-07-01', 'Europe/Oslo')", result = "7200000"))
    public long dateTimeZoneOffset(@Nullable Instant time, String zone) {
        TimeZone known = zone(zone.isEmpty() ? UTC : zone);
        if (known == null) {
            throw refusal("the time zone is unknown; write one such as Europe/Oslo or GMT+02:00");
        }
        return known.getOffset(requireNonNullElse(time, now()).toEpochMilli());
    }

    @Fn(
            doc =
                    "The epoch millis of a time in SQL's form, then `<n>` and the nanoseconds beyond them, if there are any.",
            examples =
                    @Example(
                            expression = "time:extractNanosecondsFromString('1970-01-01 00:00:01.002000003')",
                            result = "\"1002<n>3\""))
    public static String extractNanosecondsFromString(String text) {
        if (text.isEmpty()) {
            return "";
        }
        Instant time = Times.instant(text.strip().replace(' ', 'T') + "Z");
        int nanoseconds = time.get(ChronoField.NANO_OF_SECOND) % 1_000_000;
        return time.toEpochMilli() + (nanoseconds == 0 ? "" : "<n>" + nanoseconds);
    }

    /** Null if it is unknown, for which Java would give GMT. */
    private static @Nullable TimeZone zone(String name) {
        TimeZone zone = TimeZone.getTimeZone(name);
        return zone.getID().equals("GMT") && !name.equals("GMT") ? null : zone;
    }

    private static SimpleDateFormat format(String pattern, TimeZone zone) {
        try {
            SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.US);
            format.setTimeZone(zone);
            // Or 30 February would be a day in March.
            format.setLenient(false);
            return format;
        } catch (IllegalArgumentException malformed) {
            throw refusal("the date pattern has a letter with no meaning, or an open quote");
        }
    }

    private static @Nullable Instant parse(String text, SimpleDateFormat format) {
        Date date = format.parse(text, new ParsePosition(0));
        return date == null ? null : Times.instant(date.toInstant());
    }
}
