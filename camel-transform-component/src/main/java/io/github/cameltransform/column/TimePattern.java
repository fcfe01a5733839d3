package io.github.cameltransform.column;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A time format that is a regular expression with named groups, as Go writes them. It is read as UTC. */
final class TimePattern {
    private static final Pattern GROUP = Pattern.compile("\\(\\?P<(\\w*)>");
    private static final Pattern POSIX_CLASS =
            Pattern.compile("\\[:(alnum|alpha|blank|digit|lower|punct|space|upper):]");
    private static final List<String> PARTS =
            List.of("year", "month", "day", "hour", "minute", "second", "millisecond");

    private final Pattern pattern;
    private final Set<String> groups = new HashSet<>();

    /** Throws an {@code IllegalArgumentException} that says what is wrong with the format. */
    TimePattern(String format) {
        GROUP.matcher(format).results().forEach(group -> groups.add(group.group(1)));
        for (String group : groups) {
            if (!PARTS.contains(group)) {
                throw new IllegalArgumentException(
                        "the format has the unknown group " + group + "; the groups are " + String.join(", ", PARTS));
            }
        }
        // Java would read [[:digit:]] as a set of letters.
        String java = POSIX_CLASS
                .matcher(format.replace("(?P<", "(?<"))
                .replaceAll(
                        found -> "\\\\p{" + Character.toUpperCase(found.group(1).charAt(0))
                                + found.group(1).substring(1) + "}");
        try {
            pattern = Pattern.compile(java);
        } catch (PatternSyntaxException wrong) {
            throw new IllegalArgumentException(
                    "the format is not a regular expression: " + wrong.getDescription(), wrong);
        }
    }

    /** Null, if the text does not match or is no time. */
    @Nullable
    Instant parse(String text) {
        Matcher match = pattern.matcher(text);
        try {
            return !match.find()
                    ? null
                    : LocalDateTime.of(
                                    part(match, "year", 0),
                                    part(match, "month", 1),
                                    part(match, "day", 1),
                                    part(match, "hour", 0),
                                    part(match, "minute", 0),
                                    part(match, "second", 0),
                                    nanos(match))
                            .toInstant(ZoneOffset.UTC);
        } catch (NumberFormatException | DateTimeException noTime) {
            return null;
        }
    }

    /** Up to three digits count milliseconds. More can only be a fraction of a second. */
    private int nanos(Matcher match) {
        String digits = groups.contains("millisecond") ? match.group("millisecond") : null;
        return digits != null && digits.length() > 3
                ? Integer.parseInt((digits + "00000").substring(0, 9))
                : part(match, "millisecond", 0) * 1_000_000;
    }

    private int part(Matcher match, String name, int absent) {
        String digits = groups.contains(name) ? match.group(name) : null;
        return digits == null || digits.isEmpty() ? absent : Integer.parseInt(digits);
    }
}
