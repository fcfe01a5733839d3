package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.Date;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Dates and times: in UTC, within the years that RFC 3339 can write, and never by the host's zone. */
public final class Times {
    private static final long MILLIS_A_DAY = 86_400_000;
    private static final LocalDate FIRST_DAY = LocalDate.of(0, 1, 1);
    private static final LocalDate LAST_DAY = LocalDate.of(9999, 12, 31);

    private Times() {}

    /** The time that an object of the application stands for, or null if it is none. */
    static @Nullable Temporal fromHost(Object object) {
        return switch (object) {
            case Instant _, LocalDate _, LocalTime _, LocalDateTime _ -> (Temporal) object;
            case OffsetDateTime _, ZonedDateTime _ -> Instant.from((Temporal) object);
            case java.sql.Date date -> date.toLocalDate();
            case java.sql.Time time -> time.toLocalTime();
            case Date date -> date.toInstant();
            default -> null;
        };
    }

    static String text(Temporal time) {
        if (time instanceof Instant instant && instant.getNano() % 1_000_000 == 0 && isWritable(instant)) {
            return wholeMillis(
                    LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), ZoneOffset.UTC));
        }
        // The toString of these two leaves out zero seconds, which RFC 3339 requires.
        if (time instanceof LocalTime) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        return time instanceof LocalDateTime ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) : time.toString();
    }

    /** What Instant.toString gives, without its formatter, which showed in profiles. */
    private static String wholeMillis(LocalDateTime time) {
        byte[] text = "0000-00-00T00:00:00.000Z".getBytes(ISO_8859_1);
        putDigits(time.getYear(), text, 4);
        putDigits(time.getMonthValue(), text, 7);
        putDigits(time.getDayOfMonth(), text, 10);
        putDigits(time.getHour(), text, 13);
        putDigits(time.getMinute(), text, 16);
        putDigits(time.getSecond(), text, 19);
        int millis = time.getNano() / 1_000_000;
        putDigits(millis, text, 23);
        int length = millis == 0 ? 20 : 24;
        text[length - 1] = 'Z';
        return new String(text, 0, length, ISO_8859_1);
    }

    private static void putDigits(int number, byte[] text, int end) {
        for (int rest = number, position = end - 1; rest > 0; rest /= 10) {
            text[position--] = (byte) ('0' + rest % 10);
        }
    }

    public static Instant instant(Object value) {

        Instant instant = switch (value) {
            case Instant same -> same;
            case Number millis -> Instant.ofEpochMilli(Numbers.toLong(millis));
            case LocalDate date -> date.atStartOfDay().toInstant(ZoneOffset.UTC);
            case LocalDateTime time -> time.toInstant(ZoneOffset.UTC);
            case String text -> parseWithOffset(text).toInstant();
            default -> throw Values.isNot(value, "a point in time");
        };
        return writable(instant);
    }

    private static OffsetDateTime parseWithOffset(String text) {
        return parse(
                text,
                written -> written.length() == 10
                        ? LocalDate.parse(written).atStartOfDay().atOffset(ZoneOffset.UTC)
                        : OffsetDateTime.parse(written),
                "a time with an offset, such as 2024-03-09T10:11:12Z, nor a date");
    }

    private static Instant writable(Instant instant) {
        if (!isWritable(instant)) {
            throw outOfRange();
        }
        return instant;
    }

    /** The point in time at the offset it was written with, or else in UTC. */
    public static OffsetDateTime withOffset(Object value) {
        if (value instanceof String text) {
            OffsetDateTime time = parseWithOffset(text);
            return writable(time.toInstant()).atOffset(time.getOffset());
        }
        return instant(value).atOffset(ZoneOffset.UTC);
    }

    public static TransformException outOfRange() {
        return new TransformException(ErrorCode.OUT_OF_RANGE, "the time lies outside the years 0000 to 9999");
    }

    private static boolean isWritable(Instant instant) {
        return isWritableDay(Math.floorDiv(instant.getEpochSecond(), MILLIS_A_DAY / 1000));
    }

    private static boolean isWritableDay(long epochDay) {
        return epochDay >= FIRST_DAY.toEpochDay() && epochDay <= LAST_DAY.toEpochDay();
    }

    /** A number is days since 1970 or, if it is too large for that, epoch millis. */
    static LocalDate date(Object value) {
        if (value instanceof String text) {
            return parse(text, LocalDate::parse, "a date such as 2024-03-09");
        } else if (value instanceof Number days && isWritableDay(Numbers.toLong(days))) {
            return LocalDate.ofEpochDay(Numbers.toLong(days));
        }
        return LocalDate.ofInstant(instant(value), ZoneOffset.UTC);
    }

    /** Millis since midnight are also epoch millis of the first day, so one rule serves both. */
    static LocalTime time(Object value) {
        if (value instanceof String text) {
            return parse(text, LocalTime::parse, "a time such as 07:05:00");
        }
        return value instanceof LocalTime time ? time : LocalTime.ofInstant(instant(value), ZoneOffset.UTC);
    }

    static LocalDateTime localDateTime(Object value) {
        if (value instanceof String text) {
            return parse(text, LocalDateTime::parse, "a date and time such as 2024-03-09T10:11:12");
        }
        return LocalDateTime.ofInstant(instant(value), ZoneOffset.UTC);
    }

    /** Days for a date, millis since midnight for a time of day, else epoch millis. */
    static long count(Temporal time) {
        if (time instanceof LocalDate date) {
            return date.toEpochDay();
        }
        return time instanceof LocalTime clock
                ? clock.toNanoOfDay() / 1_000_000
                : instant(time).toEpochMilli();
    }

    private static <T> T parse(String text, Function<String, T> parser, String expected) {
        try {
            return parser.apply(text);
        } catch (DateTimeException malformed) {
            throw Values.isNot(text, expected);
        }
    }
}
