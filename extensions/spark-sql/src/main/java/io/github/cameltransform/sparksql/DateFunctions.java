package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.Omitted;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

final class DateFunctions {
    private static final int DAYS_A_MONTH = 31;

    private DateFunctions() {}

    @Fn(
            doc = "The date that a text spells, in a pattern or as a cast reads it.",
            examples = @Example(expression = "to_date('1.6.2025', 'd.M.yyyy')", result = "\"2025-06-01\""))
    public static LocalDate toDate(Object text, @Omitted @Nullable DatePattern pattern) {
        return Timestamps.date(pattern == null ? text : TimestampFunctions.toTimestamp(text, pattern));
    }

    @Fn(
            doc = "Like `to_date`, but NULL for text that does not fit.",
            examples = @Example(expression = "try_to_date('soon')", result = "null"))
    public static @Nullable LocalDate tryToDate(Object text, @Omitted @Nullable DatePattern pattern) {
        return TimestampFunctions.ifReadable(pattern, () -> toDate(text, pattern));
    }

    @Fn(
            doc = "The date of a year, month and day.",
            examples = @Example(expression = "make_date(2025, 6, 1)", result = "\"2025-06-01\""))
    public static LocalDate makeDate(int year, int month, int day) {
        return Timestamps.ofDays(LocalDate.of(year, month, day).toEpochDay());
    }

    @Fn(
            doc = "The date so many days after 1970-01-01.",
            examples = @Example(expression = "date_from_unix_date(31)", result = "\"1970-02-01\""))
    public static LocalDate dateFromUnixDate(int days) {
        return Timestamps.ofDays(days);
    }

    @Fn(
            doc = "The days since 1970-01-01.",
            examples = @Example(expression = "unix_date(DATE '1970-02-01')", result = "31"))
    public static int unixDate(LocalDate date) {
        return (int) date.toEpochDay();
    }

    @Fn(
            names = {"date_add", "dateadd"},
            doc = "The date so many days later. With a unit first, it is `timestampadd`.",
            examples = @Example(expression = "date_add('2025-06-30', 1)", result = "\"2025-07-01\""))
    public static LocalDate dateAdd(LocalDate date, int days) {
        return Timestamps.ofDays(date.toEpochDay() + days);
    }

    @Fn(
            doc = "The date so many days earlier.",
            examples = @Example(expression = "date_sub('2025-07-01', 1)", result = "\"2025-06-30\""))
    public static LocalDate dateSub(LocalDate date, int days) {
        return Timestamps.ofDays(date.toEpochDay() - days);
    }

    @Fn(
            names = {"datediff", "date_diff"},
            doc = "The days from the start to the end. With a unit first, it is `timestampdiff`.",
            examples = @Example(expression = "datediff('2025-06-03', '2025-06-01')", result = "2"))
    public static int datediff(LocalDate end, LocalDate start) {
        return Math.toIntExact(end.toEpochDay() - start.toEpochDay());
    }

    @Fn(
            doc = "The date so many months later, at most the last of that month.",
            examples = @Example(expression = "add_months('2025-01-31', 1)", result = "\"2025-02-28\""))
    public static LocalDate addMonths(LocalDate date, int months) {
        return Timestamps.ofDays(date.plusMonths(months).toEpochDay());
    }

    @Fn(
            doc =
                    "The months from the start to the end: whole between equal days or the ends of months, else with 31 days to a month, to 8 places.",
            examples = @Example(expression = "months_between('2025-04-30', '2025-02-28')", result = "2.0"))
    public static double monthsBetween(Instant end, Instant start, @Omitted("true") boolean rounds) {
        LocalDateTime last = Timestamps.local(end);
        LocalDateTime first = Timestamps.local(start);
        double months =
                (double) (last.getLong(ChronoField.PROLEPTIC_MONTH) - first.getLong(ChronoField.PROLEPTIC_MONTH));
        int days = last.getDayOfMonth() - first.getDayOfMonth();
        if (days == 0
                || (last.plusDays(1).getDayOfMonth() == 1 && first.plusDays(1).getDayOfMonth() == 1)) {
            return months;
        }
        long seconds = TimeUnit.DAYS.toSeconds(days)
                + last.toLocalTime().toSecondOfDay()
                - first.toLocalTime().toSecondOfDay();
        double exact = months + seconds / (double) TimeUnit.DAYS.toSeconds(DAYS_A_MONTH);
        return rounds ? Math.round(exact * 1e8) / 1e8 : exact;
    }

    @Fn(
            doc = "The last day of the date's month.",
            examples = @Example(expression = "last_day('2025-02-03')", result = "\"2025-02-28\""))
    public static LocalDate lastDay(LocalDate date) {
        return date.with(TemporalAdjusters.lastDayOfMonth());
    }

    @Fn(
            doc = "The first later date on a weekday, named in full or by two or three letters.",
            examples = @Example(expression = "next_day('2025-06-01', 'Fri')", result = "\"2025-06-06\""))
    public static LocalDate nextDay(LocalDate date, String weekday) {
        String name = StringFunctions.upper(weekday);
        for (DayOfWeek day : DayOfWeek.values()) {
            if (day.name().equals(name)
                    || ((name.length() == 2 || name.length() == 3) && day.name().startsWith(name))) {
                return date.with(TemporalAdjusters.next(day));
            }
        }
        throw Failures.isNot(weekday, "a day of the week");
    }

    @Fn(
            doc = "The first day of the date's year, quarter, month or week; NULL for another unit.",
            examples = @Example(expression = "trunc('2025-06-18', 'month')", result = "\"2025-06-01\""))
    public static @Nullable LocalDate trunc(LocalDate date, String unit) {
        return switch (StringFunctions.lower(unit)) {
            case "year", "yyyy", "yy" -> date.withDayOfYear(1);
            case "quarter" -> date.with(IsoFields.DAY_OF_QUARTER, 1);
            case "month", "mon", "mm" -> date.withDayOfMonth(1);
            case "week" -> date.with(DayOfWeek.MONDAY);
            default -> null;
        };
    }

    @Fn(
            doc = "An interval of years and months.",
            examples = @Example(expression = "make_ym_interval(1, 6)", result = "\"INTERVAL '1-6' YEAR TO MONTH\""))
    public static Object makeYmInterval(@Omitted("0") int years, @Omitted("0") int months) {
        return Interval.of(Interval.YEAR_TO_MONTH, years * 12L + months);
    }

    @Fn(
            doc = "An interval of days and time.",
            examples =
                    @Example(expression = "make_dt_interval(1, 2)", result = "\"INTERVAL '1 02:00:00' DAY TO SECOND\""))
    public static Object makeDtInterval(
            @Omitted("0") int days, @Omitted("0") int hours, @Omitted("0") int minutes, @Omitted("0") Number seconds) {
        return Interval.of(Interval.DAY_TO_SECOND, micros(days * 24L + hours, minutes, seconds));
    }

    @Fn(
            doc = "An interval that mixes months and days. It can be added, but not compared.",
            examples = @Example(expression = "make_interval(0, 1, 0, 2)", result = "\"1 months 2 days\""))
    public static Object makeInterval(
            @Omitted("0") int years,
            @Omitted("0") int months,
            @Omitted("0") int weeks,
            @Omitted("0") int days,
            @Omitted("0") int hours,
            @Omitted("0") int minutes,
            @Omitted("0") Number seconds) {
        return new Interval(
                SqlType.plain(Kind.INTERVAL),
                Math.toIntExact(years * 12L + months),
                Math.toIntExact(weeks * 7L + days),
                micros(hours, minutes, seconds));
    }

    static long micros(long hours, int minutes, Number seconds) {
        return Math.addExact(
                Math.multiplyExact(hours * 60 + minutes, 60 * Timestamps.MICROS_A_SECOND),
                Decimal.fit(Decimal.digits(seconds), 18, 6)
                        .value
                        .unscaledValue()
                        .longValue());
    }
}
