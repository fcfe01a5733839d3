package io.github.cameltransform.sparksql;

import java.util.stream.IntStream;

/** A pattern of LIKE. It is no regular expression, which would take exponential time on '%a%a%a%a%b'. */
final class LikePattern {
    private static final int ANY_ONE = -1;
    private static final int ANY_RUN = -2;

    private final int[] parts;

    LikePattern(String pattern, char escape) {
        IntStream.Builder read = IntStream.builder();
        var characters = pattern.codePoints().iterator();
        while (characters.hasNext()) {
            int next = characters.nextInt();
            if (next == escape) {
                next = characters.hasNext() ? characters.nextInt() : -1;
                if (next != escape && next != '%' && next != '_') {
                    throw Failures.badArgument(
                            "in a LIKE pattern, the escape character must stand before %, _ or itself");
                }
                read.add(next);
            } else {
                read.add(next == '%' ? ANY_RUN : next == '_' ? ANY_ONE : next);
            }
        }
        parts = read.build().toArray();
    }

    boolean matches(String text) {
        int part = 0;
        int position = 0;
        // Only the latest % ever has to take more.
        int afterRun = -1;
        int runEnd = 0;
        while (position < text.length()) {
            int character = text.codePointAt(position);
            if (part < parts.length && parts[part] == ANY_RUN) {
                if (++part == parts.length) {
                    return true;
                }
                afterRun = part;
                runEnd = position;
            } else if (part < parts.length && (parts[part] == character || parts[part] == ANY_ONE)) {
                part++;
                position += Character.charCount(character);
            } else if (afterRun < 0) {
                return false;
            } else {
                runEnd += Character.charCount(text.codePointAt(runEnd));
                position = runEnd;
                part = afterRun;
            }
        }
        while (part < parts.length && parts[part] == ANY_RUN) {
            part++;
        }
        return part == parts.length;
    }
}
