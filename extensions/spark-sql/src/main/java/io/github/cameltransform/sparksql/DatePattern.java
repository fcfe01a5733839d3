package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A date pattern as Spark takes it: Java's, read strictly, without the letters that depend on a locale's weeks. */
final class DatePattern {
    private static final Pattern TOKEN = Pattern.compile("'[^']*+'?|([a-zA-Z])\\1*+|.", Pattern.DOTALL);
    private static final Pattern REFUSED = Pattern.compile("[YWwuecABnNp]+|[GMLEQq]{5,}|y{7,}");

    /** By name, as a pattern can print the zone's. */
    private static final ZoneId UTC = ZoneId.of("UTC");

    private final DateTimeFormatter printer;
    private final DateTimeFormatter parser;
    private final boolean printsOnly;

    DatePattern(String pattern) {
        List<String> tokens =
                TOKEN.matcher(pattern).results().map(MatchResult::group).toList();
        for (String token : tokens) {
            if (REFUSED.matcher(token).matches()) {
                throw Failures.badArgument(
                        "a date pattern cannot have " + token + (token.startsWith("Y") ? "; the year is yyyy" : ""));
            }
        }
        printsOnly = tokens.stream().anyMatch(token -> token.matches("[EFQq]+"));
        printer = formatter(tokens, false);
        parser = formatter(tokens, true);
    }

    private static DateTimeFormatter formatter(List<String> tokens, boolean parses) {
        // Read strictly, the year of an era would need its era.
        boolean hasEra = tokens.stream().anyMatch(token -> token.startsWith("G"));
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        StringBuilder pending = new StringBuilder();
        try {
            for (String token : tokens) {
                if (parses && token.startsWith("S")) {
                    builder.appendPattern(pending.toString())
                            .appendFraction(ChronoField.NANO_OF_SECOND, 1, token.length(), false);
                    pending.setLength(0);
                } else {
                    pending.append(hasEra || !token.startsWith("y") ? token : token.replace('y', 'u'));
                }
            }
            return builder.appendPattern(pending.toString())
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException wrong) {
            throw Failures.badArgument(
                    "this is not a date pattern such as yyyy-MM-dd HH:mm:ss; other letters go in single quotes");
        }
    }

    String format(Instant time) {
        return printer.format(time.atZone(UTC));
    }

    void requireReadable() {
        if (printsOnly) {
            throw Failures.badArgument("a pattern with E, F, Q or q can print a date, but not read one");
        }
    }

    /** What the pattern lacks is taken from the start of 1970. */
    Instant parse(String text) {
        requireReadable();
        try {
            TemporalAccessor read = parser.parse(text);
            ZoneId zone = requireNonNullElse(read.query(TemporalQueries.zone()), ZoneOffset.UTC);
            return date(read).atTime(time(read)).atZone(zone).toInstant().truncatedTo(ChronoUnit.MICROS);
        } catch (DateTimeException malformed) {
            throw Failures.isNot(text, "a date or time in this pattern");
        }
    }

    private static LocalDate date(TemporalAccessor read) {
        LocalDate whole = read.query(TemporalQueries.localDate());
        if (whole != null) {
            return whole;
        }
        int year = field(read, ChronoField.YEAR, 1970);
        return read.isSupported(ChronoField.DAY_OF_YEAR)
                ? LocalDate.ofYearDay(year, read.get(ChronoField.DAY_OF_YEAR))
                : LocalDate.of(
                        year, field(read, ChronoField.MONTH_OF_YEAR, 1), field(read, ChronoField.DAY_OF_MONTH, 1));
    }

    private static LocalTime time(TemporalAccessor read) {
        LocalTime whole = read.query(TemporalQueries.localTime());
        if (whole != null) {
            return whole;
        }
        int hour = field(
                read,
                ChronoField.HOUR_OF_DAY,
                field(read, ChronoField.HOUR_OF_AMPM, 0) + 12 * field(read, ChronoField.AMPM_OF_DAY, 0));
        return LocalTime.of(
                hour,
                field(read, ChronoField.MINUTE_OF_HOUR, 0),
                field(read, ChronoField.SECOND_OF_MINUTE, 0),
                field(read, ChronoField.NANO_OF_SECOND, 0));
    }

    private static int field(TemporalAccessor read, ChronoField field, int absent) {
        return read.isSupported(field) ? read.get(field) : absent;
    }
}
