package io.github.cameltransform.column;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One text while a {@link GoLayout} reads it. Each method says whether the text goes on as it should. */
final class TimeText {
    private static final int NONE = -1;
    private static final List<String> MONTHS =
            Stream.of(Month.values()).map(Month::name).toList();
    private static final List<String> WEEKDAYS =
            Stream.of(DayOfWeek.values()).map(DayOfWeek::name).toList();
    private static final Pattern ZONE_NAME = Pattern.compile(
            "UTC|ChST|MeST|(?:GMT)?[-+]0*(?:1?\\d|2[0-3])(?!\\d)|GMT|(?:WITA|[A-Z]{3,4}T|[A-Z]{3})(?![A-Z])");

    private final String text;
    private int position;
    private int year;
    private int month = NONE;
    private int day = NONE;
    private int dayOfYear = NONE;
    private int hour;
    private int minute;
    private int second;
    private int nanos;
    private int offsetSeconds;

    /** 0 for the morning, and 1 for the afternoon. */
    private int half = NONE;

    TimeText(String text) {
        this.text = text;
    }

    static boolean startsFraction(char character) {
        return character == '.' || character == ',';
    }

    /** Literal text, in which a space stands for a run of them. */
    boolean skip(String literal) {
        for (int index = 0; index < literal.length(); index++) {
            char wanted = literal.charAt(index);
            if (wanted != ' ') {
                if (!take(wanted)) {
                    return false;
                }
            } else if (index == 0 || literal.charAt(index - 1) != ' ') {
                if (position < text.length() && text.charAt(position) != ' ') {
                    return false;
                }
                skipSpaces(Integer.MAX_VALUE);
            }
        }
        return true;
    }

    boolean read(String part, boolean fractionFollows) {
        int width = part.charAt(0) == '0' ? part.length() : 1;
        return switch (part) {
            case "2006" -> (year = digits(4, 4)) >= 0;
            case "06" -> shortYear();
            case "January", "Jan" -> (month = name(MONTHS, part.equals("Jan")) + 1) > 0;
            case "01", "1" -> (month = digits(width, 2)) > 0;
            case "Monday", "Mon" -> name(WEEKDAYS, part.equals("Mon")) >= 0;
            case "02", "2", "_2" -> skipSpaces(part.lastIndexOf('_') + 1) && (day = digits(width, 2)) > 0;
            case "002", "__2" -> skipSpaces(part.lastIndexOf('_') + 1) && (dayOfYear = digits(width, 3)) > 0;
            case "15" -> (hour = digits(1, 2)) >= 0;
            case "03", "3" -> (hour = digits(width, 2)) >= 0 && hour <= 12;
            case "04", "4" -> (minute = digits(width, 2)) >= 0;
            case "05", "5" -> (second = digits(width, 2)) >= 0 && (fractionFollows || anyFraction());
            case "PM", "pm" -> half(part);
            case "MST" -> zoneName();
            default ->
                !startsFraction(part.charAt(0))
                        ? offset(part)
                        : part.charAt(1) == '9' ? anyFraction() : fraction(part.length() - 1);
        };
    }

    private boolean take(char wanted) {
        boolean found = position < text.length() && text.charAt(position) == wanted;
        position += found ? 1 : 0;
        return found;
    }

    private boolean skipSpaces(int most) {
        int skipped = 0;
        while (skipped < most && take(' ')) {
            skipped++;
        }
        return true;
    }

    private boolean isDigit(int index) {
        return index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9';
    }

    private int digits(int least, int most) {
        int start = position;
        int number = 0;
        while (position - start < most && isDigit(position)) {
            number = number * 10 + text.charAt(position++) - '0';
        }
        return position - start < least ? NONE : number;
    }

    private boolean shortYear() {
        int last = digits(2, 2);
        year = last + (last >= 69 ? 1900 : 2000);
        return last >= 0;
    }

    private int name(List<String> names, boolean abbreviated) {
        for (int index = 0; index < names.size(); index++) {
            int length = abbreviated ? 3 : names.get(index).length();
            if (text.regionMatches(true, position, names.get(index), 0, length)) {
                position += length;
                return index;
            }
        }
        return NONE;
    }

    private boolean half(String afternoon) {
        half = text.startsWith(afternoon, position)
                ? 1
                : text.startsWith(afternoon.equals("PM") ? "AM" : "am", position) ? 0 : NONE;
        position += 2;
        return half != NONE;
    }

    /** A name does not say what its offset is, so it counts as UTC. */
    private boolean zoneName() {
        Matcher name = ZONE_NAME.matcher(text).region(position, text.length());
        boolean found = name.lookingAt();
        position = found ? name.end() : position;
        return found;
    }

    private boolean anyFraction() {
        int end = position + 1;
        while (isDigit(end)) {
            end++;
        }
        return end == position + 1 || !startsFraction(text.charAt(position)) || fraction(end - position - 1);
    }

    private boolean fraction(int length) {
        if (!take('.') && !take(',')) {
            return false;
        }
        nanos = 0;
        for (int place = 0; place < Math.max(length, 9); place++) {
            int digit = place < length ? digits(1, 1) : 0;
            if (digit < 0) {
                return false;
            }
            nanos = place < 9 ? nanos * 10 + digit : nanos;
        }
        return true;
    }

    private boolean offset(String form) {
        if (form.charAt(0) == 'Z' && take('Z')) {
            return true;
        }
        int sign = take('+') ? 1 : take('-') ? -1 : 0;
        boolean colons = form.indexOf(':') >= 0;
        int index = 1;
        for (int unit = 3600; index < form.length(); unit /= 60) {
            int count = index > 1 && colons && !take(':') ? NONE : digits(2, 2);
            if (count < 0 || count > (index == 1 ? 24 : 60)) {
                return false;
            }
            offsetSeconds = (index == 1 ? 0 : offsetSeconds) + sign * count * unit;
            index += index > 1 && colons ? 3 : 2;
        }
        return sign != 0;
    }

    /** The time, if the text has ended and names one. */
    @Nullable
    Instant finish() {
        int ofDay = half == 1 && hour < 12 ? hour + 12 : half == 0 && hour == 12 ? 0 : hour;
        try {
            LocalDate date = dayOfYear == NONE
                    ? LocalDate.of(year, Math.max(month, 1), Math.max(day, 1))
                    : LocalDate.ofYearDay(year, dayOfYear);
            boolean agrees =
                    (month == NONE || month == date.getMonthValue()) && (day == NONE || day == date.getDayOfMonth());
            return position < text.length() || !agrees
                    ? null
                    : Instant.ofEpochSecond(
                            date.toEpochSecond(LocalTime.of(ofDay, minute, second), ZoneOffset.UTC) - offsetSeconds,
                            nanos);
        } catch (DateTimeException noSuchTime) {
            return null;
        }
    }
}
