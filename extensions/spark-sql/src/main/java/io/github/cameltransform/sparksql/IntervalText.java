package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.record.TransformException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and prints intervals. */
final class IntervalText {
    private static final Pattern AMOUNT =
            Pattern.compile("\\s*([-+]?)\\s*(\\d{1,19}(?:\\.\\d{0,9})?|\\.\\d{1,9})\\s+([a-z]+?)s?(?![a-z])");

    /** What stands before each unit's number when it follows a larger one, and the bound that it stays under. */
    private static final String SEPARATORS = " -  ::";

    private static final int[] BOUNDS = {0, 12, 0, 24, 60, 60};

    private IntervalText() {}

    /** The index of a unit such as DAYS, or -1. */
    static int unit(String word) {
        return Interval.UNITS.indexOf(word.toLowerCase(Locale.ROOT).replaceFirst("s$", ""));
    }

    /** Text such as "1 day 2 hours". Its units decide the type, unless it is to hold any mix of them. */
    static Interval ofWords(String text, boolean mixed) {
        String words = text.trim().toLowerCase(Locale.ROOT).replaceFirst("^interval\\s", "");
        Matcher amount = AMOUNT.matcher(words);
        long[] sums = new long[3];
        int first = Interval.SECOND;
        int last = 0;
        int position = 0;
        do {
            if (!amount.region(position, words.length()).lookingAt()) {
                throw malformed(text);
            }
            position = amount.end();
            String word = amount.group(3);
            BigDecimal count = new BigDecimal(amount.group(1) + amount.group(2));
            int unit = word.equals("week")
                    ? Interval.DAY
                    : word.matches("(milli|micro)second") ? Interval.SECOND : unit(word);
            if (unit < 0 || (amount.group(2).contains(".") && !word.equals("second"))) {
                throw malformed(text);
            }
            long size = switch (word) {
                case "week" -> 7;
                case "day", "microsecond" -> 1;
                case "millisecond" -> 1000;
                default -> Interval.size(unit);
            };
            int sum = Integer.signum(unit - Interval.DAY) + 1;
            sums[sum] = Math.addExact(
                    sums[sum],
                    count.multiply(BigDecimal.valueOf(size)).toBigInteger().longValueExact());
            first = Math.min(first, unit);
            last = Math.max(last, unit);
        } while (position < words.length());
        if (mixed) {
            return new Interval(
                    SqlType.plain(Kind.INTERVAL), Math.toIntExact(sums[0]), Math.toIntExact(sums[1]), sums[2]);
        }
        return Interval.of(
                Interval.range(first, last),
                Math.addExact(sums[0] + sums[2], Math.multiplyExact(sums[1], Interval.size(Interval.DAY))));
    }

    /** Text such as "1 02:03", for DAY TO MINUTE; or a whole literal of that type, as {@link #of} prints it. */
    static Interval ofRange(String text, SqlType type) {
        StringBuilder numbers = new StringBuilder("([-+]?)(\\d{1,19})");
        for (int unit = type.size() + 1; unit <= type.scale(); unit++) {
            numbers.append(SEPARATORS.charAt(unit)).append("(\\d\\d?)");
        }
        Matcher literal = Pattern.compile(
                        "(?i)interval\\s+([-+]?)'(.*)'\\s+" + units(type).replace(" ", "\\s+"))
                .matcher(text.trim());
        boolean isLiteral = literal.matches();
        Matcher parts = Pattern.compile(numbers + (type.scale() == Interval.SECOND ? "(\\.\\d{1,9})?" : "()"))
                .matcher(isLiteral ? literal.group(2) : text.trim());
        if (!parts.matches()) {
            throw malformed(text);
        }
        String fraction = requireNonNullElse(parts.group(parts.groupCount()), "");
        long amount = new BigDecimal("0" + fraction).movePointRight(6).longValue();
        for (int unit = type.size(); unit <= type.scale(); unit++) {
            long count = new BigInteger(parts.group(2 + unit - type.size())).longValueExact();
            if (unit > type.size() && count >= BOUNDS[unit]) {
                throw malformed(text);
            }
            amount = Math.addExact(amount, Math.multiplyExact(count, Interval.size(unit)));
        }
        boolean negative =
                parts.group(1).equals("-") != (isLiteral && literal.group(1).equals("-"));
        return Interval.of(type, negative ? -amount : amount);
    }

    private static TransformException malformed(String text) {
        return Failures.isNot(text, "an interval such as '1 day 2 hours', or '1 02:30' DAY TO MINUTE");
    }

    private static String units(SqlType type) {
        return type.toString().substring("interval ".length()).toUpperCase(Locale.ROOT);
    }

    static String of(Interval interval) {
        SqlType type = interval.type();
        if (type.kind() == Kind.INTERVAL) {
            return inWords(interval);
        }
        StringBuilder text = new StringBuilder(interval.amount() < 0 ? "INTERVAL '-" : "INTERVAL '");
        long rest = interval.amount();
        for (int unit = type.size(); unit <= type.scale(); unit++) {
            long count = Math.abs(rest / Interval.size(unit));
            rest %= Interval.size(unit);
            text.append(unit > type.size() ? SEPARATORS.substring(unit, unit + 1) : "")
                    .append(unit > Interval.DAY && count < 10 ? "0" : "")
                    .append(count);
        }
        if (type.scale() == Interval.SECOND) {
            text.append(seconds(Math.abs(rest)).substring(1));
        }
        return text + "' " + units(type);
    }

    private static String inWords(Interval interval) {
        long micros = interval.micros();
        long[] counts = {
            interval.months() / 12,
            interval.months() % 12,
            interval.days(),
            micros / Interval.size(3),
            micros / Interval.size(4) % 60
        };
        StringJoiner words = new StringJoiner(" ").setEmptyValue("0 seconds");
        for (int unit = 0; unit < counts.length; unit++) {
            if (counts[unit] != 0) {
                words.add(counts[unit] + " " + Interval.UNITS.get(unit) + "s");
            }
        }
        return (micros % Interval.size(4) == 0 ? words : words.add(seconds(micros % Interval.size(4)) + " seconds"))
                .toString();
    }

    private static String seconds(long micros) {
        return BigDecimal.valueOf(micros, 6).stripTrailingZeros().toPlainString();
    }
}
