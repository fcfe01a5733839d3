package io.github.cameltransform.column;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A time format as Go has it: the moment Mon Jan 2 15:04:05 -0700 MST 2006, written the way the data is. Java's own
 * parsers differ from Go's in widths, spaces, fractions and weekdays, so they cannot stand in.
 */
final class GoLayout {
    /** In the order in which Go tries them. */
    private static final Pattern PART = Pattern.compile(
            "January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|0[1-6]|002|15|2006|__2|_2(?!006)|[1-5]|PM|pm|[-Z]07(?:0000|:00:00|00|:00)?|[.,](?:0++|9++)(?!\\d)");

    /** The parts, and one more text than parts: those before, between and after them. */
    private final List<String> parts = new ArrayList<>();

    private final List<String> texts = new ArrayList<>();

    /** Throws an {@code IllegalArgumentException} that says what is wrong with the layout. */
    GoLayout(String layout) {
        int end = 0;
        for (Matcher part = PART.matcher(layout); part.find(); end = part.end()) {
            texts.add(layout.substring(end, part.start()));
            parts.add(part.group());
        }
        texts.add(layout.substring(end));
        if (parts.isEmpty()) {
            throw new IllegalArgumentException(
                    "the format must be a Go layout, which writes the moment 2006-01-02 15:04:05 -0700 the way the data is");
        }
    }

    /** Null, if the text is no time in this layout. */
    @Nullable
    Instant parse(String text) {
        TimeText time = new TimeText(text);
        for (int index = 0; index < parts.size(); index++) {
            boolean fractionFollows = index + 1 < parts.size()
                    && TimeText.startsFraction(parts.get(index + 1).charAt(0));
            if (!time.skip(texts.get(index)) || !time.read(parts.get(index), fractionFollows)) {
                return null;
            }
        }
        return time.skip(texts.get(parts.size())) ? time.finish() : null;
    }
}
