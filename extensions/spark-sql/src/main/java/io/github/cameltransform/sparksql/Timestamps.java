package io.github.cameltransform.sparksql;

import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.WallClock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and timestamps as Spark reads and prints them, in UTC and to the microsecond. */
final class Timestamps {
    static final long MICROS_A_SECOND = 1_000_000;

    private static final Pattern DATE =
            Pattern.compile("([-+]?\\d{4,7})(?:-(\\d\\d?)(?:-(\\d\\d?)(?:[ T].*)?)?)?", Pattern.DOTALL);

    /** The groups: year, month, day, hour, minute, second, fraction, zone. Without a date, the day is today. */
    private static final Pattern TIMESTAMP =
            Pattern.compile("(?:([-+]?\\d{4,6})(?:-(\\d\\d?)(?:-(\\d\\d?)(?:[ T](?=.))?|$)|$)|T|(?=\\d\\d?:))"
                    + "(?:(?<!\\d)(\\d\\d?)(?::(\\d\\d?)(?::(\\d\\d?+)(?:\\.(\\d*+))?(\\D.*)?)?)?)?");

    private static final DateTimeFormatter TEXT = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.MICRO_OF_SECOND, 0, 6, true)
            .toFormatter(Locale.US);

    private Timestamps() {}

    static LocalDate date(Object value) {
        if (value instanceof LocalDate same) {
            return same;
        }
        if (!(value instanceof String text)) {
            return local(value).toLocalDate();
        }
        Matcher parts = DATE.matcher(text.trim());
        LocalDate date = parts.matches() ? Failures.orNull(() -> day(parts)) : null;
        if (date == null) {
            throw Failures.isNot(text, "a DATE such as 2024-03-09");
        }
        return date;
    }

    static Instant instant(Object value) {
        if (value instanceof Instant same) {
            return same;
        }
        return value instanceof String text
                ? parse(text).toInstant()
                : local(value).toInstant(ZoneOffset.UTC);
    }

    /** A zone in text is left out, as a cast to TIMESTAMP_NTZ does. */
    static LocalDateTime local(Object value) {
        return switch (value) {
            case LocalDateTime same -> same;
            case Instant time -> LocalDateTime.ofEpochSecond(time.getEpochSecond(), time.getNano(), ZoneOffset.UTC);
            case LocalDate date -> date.atStartOfDay();
            case String text -> parse(text).toLocalDateTime();
            default -> throw Failures.isNot(value, "a DATE or a TIMESTAMP");
        };
    }

    /** The time in UTC, whatever zone a text names. */
    static LocalDateTime utc(Object value) {
        return local(value instanceof String ? instant(value) : value);
    }

    /** A result in the type of the argument that it came from: TIMESTAMP_NTZ stays, and all else is TIMESTAMP. */
    static Object like(Object argument, LocalDateTime result) {
        Instant instant = ofMicros(micros(result.toInstant(ZoneOffset.UTC)));
        return argument instanceof LocalDateTime ? result : instant;
    }

    private static ZonedDateTime parse(String text) {
        Matcher parts = TIMESTAMP.matcher(text.trim());
        ZonedDateTime time = parts.matches() && !text.trim().equals("T") ? Failures.orNull(() -> time(parts)) : null;
        if (time == null) {
            throw Failures.isNot(text, "a TIMESTAMP such as 2024-03-09 10:11:12");
        }
        return time;
    }

    private static ZonedDateTime time(Matcher parts) {
        ZoneId zone =
                parts.group(8) == null ? ZoneOffset.UTC : zone(parts.group(8).trim());
        int micros = parts.group(7) == null ? 0 : Integer.parseInt(parts.group(7) + "000000", 0, 6, 10);
        LocalDate day = parts.group(1) == null ? LocalDate.ofInstant(WallClock.now(), zone) : day(parts);
        return day.atTime(group(parts, 4, 0), group(parts, 5, 0), group(parts, 6, 0), micros * 1000)
                .atZone(zone);
    }

    private static LocalDate day(Matcher parts) {
        return LocalDate.of(group(parts, 1, 0), group(parts, 2, 1), group(parts, 3, 1));
    }

    private static int group(Matcher parts, int group, int absent) {
        return parts.start(group) < 0 ? absent : Integer.parseInt(parts.group(group));
    }

    static ZoneId zone(String name) {
        try {
            // Spark also takes hours and minutes of one digit.
            String padded = name.indexOf(':') < 0 || name.length() == "+00:00".length()
                    ? name
                    : name.replaceFirst("([-+])(\\d):", "$10$2:").replaceFirst("(?<=[-+]\\d\\d:)(\\d)$", "0$1");
            return ZoneId.of(padded, ZoneId.SHORT_IDS);
        } catch (DateTimeException unknown) {
            throw Failures.isNot(name, "a time zone such as Europe/Paris or +01:00");
        }
    }

    static String text(LocalDateTime time) {
        return TEXT.format(time);
    }

    static long micros(Instant time) {
        return Math.addExact(Math.multiplyExact(time.getEpochSecond(), MICROS_A_SECOND), time.getNano() / 1000);
    }

    static Instant ofMicros(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    static Instant ofSeconds(Number seconds) {
        Number micros = Numbers.isFloating(seconds)
                ? Double.valueOf(seconds.doubleValue() * MICROS_A_SECOND)
                : Decimal.exactly(Decimal.digits(seconds).movePointRight(6));
        if (!(Math.abs(micros.doubleValue()) < Long.MAX_VALUE)) {
            throw Failures.doesNotFit(Kind.TIMESTAMP);
        }
        return ofMicros(micros.longValue());
    }

    static LocalDate ofDays(long days) {
        if (days != (int) days) {
            throw Failures.doesNotFit(Kind.DATE);
        }
        return LocalDate.ofEpochDay(days);
    }
}
