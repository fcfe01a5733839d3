package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.TextStyle;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.function.Function;

final class DatePartFunctions {
    private DatePartFunctions() {}

    @Fn(doc = "The year.", examples = @Example(expression = "year('2025-06-01')", result = "2025"))
    public static int year(LocalDate date) {
        return date.getYear();
    }

    @Fn(doc = "The quarter, from 1.", examples = @Example(expression = "quarter('2025-06-01')", result = "2"))
    public static int quarter(LocalDate date) {
        return date.get(IsoFields.QUARTER_OF_YEAR);
    }

    @Fn(doc = "The month, from 1.", examples = @Example(expression = "month('2025-06-01')", result = "6"))
    public static int month(LocalDate date) {
        return date.getMonthValue();
    }

    @Fn(
            doc = "The month's name, in three letters.",
            examples = @Example(expression = "monthname('2025-06-01')", result = "\"Jun\""))
    public static String monthname(LocalDate date) {
        return date.getMonth().getDisplayName(TextStyle.SHORT, Locale.US);
    }

    @Fn(doc = "The ISO week.", examples = @Example(expression = "weekofyear('2025-06-01')", result = "22"))
    public static int weekofyear(LocalDate date) {
        return date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
    }

    @Fn(
            names = {"day", "dayofmonth"},
            doc = "The day of the month.",
            examples = @Example(expression = "day('2025-06-01')", result = "1"))
    public static int day(LocalDate date) {
        return date.getDayOfMonth();
    }

    @Fn(doc = "The day of the year.", examples = @Example(expression = "dayofyear('2025-02-01')", result = "32"))
    public static int dayofyear(LocalDate date) {
        return date.getDayOfYear();
    }

    @Fn(
            doc = "The day of the week, with Sunday as 1.",
            examples = @Example(expression = "dayofweek('2025-06-01')", result = "1"))
    public static int dayofweek(LocalDate date) {
        return date.getDayOfWeek().getValue() % 7 + 1;
    }

    @Fn(
            doc = "The day of the week, with Monday as 0.",
            examples = @Example(expression = "weekday('2025-06-01')", result = "6"))
    public static int weekday(LocalDate date) {
        return date.getDayOfWeek().getValue() - 1;
    }

    @Fn(
            doc = "The weekday's name, in three letters.",
            examples = @Example(expression = "dayname('2025-06-01')", result = "\"Sun\""))
    public static String dayname(LocalDate date) {
        return date.getDayOfWeek().getDisplayName(TextStyle.SHORT, Locale.US);
    }

    @Fn(doc = "The hour in UTC.", examples = @Example(expression = "hour('2025-06-01T09:30:15+02:00')", result = "7"))
    public static int hour(Instant time) {
        return Timestamps.local(time).getHour();
    }

    @Fn(doc = "The minute.", examples = @Example(expression = "minute('2025-06-01 09:30:15')", result = "30"))
    public static int minute(Instant time) {
        return Timestamps.local(time).getMinute();
    }

    @Fn(doc = "The whole second.", examples = @Example(expression = "second('2025-06-01 09:30:15.5')", result = "15"))
    public static int second(Instant time) {
        return Timestamps.local(time).getSecond();
    }

    @Fn(
            names = {"extract", "date_part", "datepart"},
            doc =
                    "A part of a time or an interval: YEAR, YEAROFWEEK, QUARTER, MONTH, WEEK, DAY, DOW, DOW_ISO, DOY, HOUR, MINUTE, or SECOND with its fraction.",
            examples = {
                @Example(expression = "extract(DOY FROM DATE '2025-02-01')", result = "32"),
                @Example(expression = "date_part('minute', INTERVAL 90 MINUTES)", result = "30")
            })
    public static Term extract(Term part, Term source) {
        if (!(part.node() instanceof Constant)) {
            throw Failures.badArgument("the part to extract must be a constant");
        } else if (part.value() == null) {
            return part;
        }
        String name = usualName(StringFunctions.lower(Casts.text(part.value())));
        Function<Object, Object> ofTime = switch (name) {
            case "year" -> time -> year(Timestamps.date(time));
            case "yearofweek" -> time -> Timestamps.date(time).get(IsoFields.WEEK_BASED_YEAR);
            case "quarter", "qtr" -> time -> quarter(Timestamps.date(time));
            case "month" -> time -> month(Timestamps.date(time));
            case "week", "w", "weeks" -> time -> weekofyear(Timestamps.date(time));
            case "day" -> time -> day(Timestamps.date(time));
            case "dayofweek", "dow" -> time -> dayofweek(Timestamps.date(time));
            case "dayofweek_iso", "dow_iso" -> time -> weekday(Timestamps.date(time)) + 1;
            case "doy" -> time -> dayofyear(Timestamps.date(time));
            case "hour" -> time -> hour(Timestamps.instant(time));
            case "minute" -> time -> minute(Timestamps.instant(time));
            case "second" ->
                time -> seconds(Math.floorMod(Timestamps.micros(Timestamps.instant(time)), Interval.size(4)));
            default -> throw Failures.badArgument("a time has no such part; write YEAR, MONTH, DAY, HOUR or the like");
        };
        int unit = Interval.UNITS.indexOf(name);
        return source.map(
                null,
                value -> value == null
                        ? null
                        : value instanceof Interval interval ? ofInterval(interval, unit) : ofTime.apply(value));
    }

    private static String usualName(String name) {
        return switch (name) {
            case "y", "years", "yr", "yrs" -> "year";
            case "mon", "mons", "months" -> "month";
            case "d", "days" -> "day";
            case "h", "hours", "hr", "hrs" -> "hour";
            case "m", "min", "mins", "minutes" -> "minute";
            case "s", "sec", "secs", "seconds" -> "second";
            default -> name;
        };
    }

    private static Object ofInterval(Interval interval, int unit) {
        SqlType type = interval.type();
        boolean mixed = type.kind() == Kind.INTERVAL;
        if (unit < 0 || !(mixed || (unit >= type.size() && unit <= type.scale()))) {
            throw Failures.badArgument("an " + type + " has no such part");
        }
        if (unit == 0 || unit == Interval.DAY) {
            return unit == 0
                    ? interval.months() / 12
                    : interval.days() + (int) (interval.micros() / Interval.size(unit));
        }
        long rest = (unit == Interval.MONTH ? interval.months() : interval.micros()) % Interval.size(unit - 1);
        return unit == Interval.SECOND ? seconds(rest) : Byte.valueOf((byte) (rest / Interval.size(unit)));
    }

    private static Decimal seconds(long micros) {
        return Decimal.fit(BigDecimal.valueOf(micros, 6), 8, 6);
    }
}
