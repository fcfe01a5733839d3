package io.github.cameltransform.workbench;

import io.github.cameltransform.settings.Secrets;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Makes any text fit to be shown: without secrets, without characters that a terminal would obey or that would reorder
 * a line, and not too long.
 *
 * @param width the most characters of one value
 */
public record Display(Secrets secrets, int width) {
    /** Joiners stay, as emoji and some scripts are spelled with them. */
    private static final Pattern UNSAFE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\p{Cf}\\p{Zl}\\p{Zp}\\x{FFFE}\\x{FFFF}&&[^\\x{200C}\\x{200D}]]");

    private static final int LEAD = 20;

    /** So much of a map or a list is masked before it is cut. No secret is that long. */
    private static final int MASKED = 1 << 20;

    public String text(String raw) {
        return escape(secrets.mask(raw));
    }

    private static String escape(String text) {
        return UNSAFE.matcher(text)
                .replaceAll(found -> found.group()
                        .chars()
                        .mapToObj(unit -> String.format(Locale.ROOT, "\\\\u%04x", unit))
                        .collect(Collectors.joining()));
    }

    /** Cut only after it is masked, or the start of a secret would stay. */
    String value(String raw) {
        return cut(secrets.mask(raw), 0);
    }

    String value(Snapshot value) {
        return value(value.json(MASKED));
    }

    /** A record: its value alone, if it has nothing else but the topic that it is from. */
    String record(Snapshot envelope) {
        Snapshot shown = envelope.only(part -> !part.equals("topicName") && !part.equals("destinationTopic"));
        Snapshot value = shown.members().get("value");
        return value(shown.members().size() == 1 && value != null ? value : shown);
    }

    /** The first of two values, from shortly before where it differs if that would be out of sight. */
    String beside(Snapshot shown, Snapshot other) {
        String text = secrets.mask(shown.json(MASKED));
        int common = Arrays.mismatch(
                text.toCharArray(), secrets.mask(other.json(MASKED)).toCharArray());
        return cut(text, common > width - LEAD ? common - LEAD : 0);
    }

    private String cut(String text, int from) {
        int start = Character.isLowSurrogate(from < text.length() ? text.charAt(from) : ' ') ? from - 1 : from;
        int end = text.codePointCount(start, text.length()) > width
                ? text.offsetByCodePoints(start, width)
                : text.length();
        return (start > 0 ? "…" : "") + escape(text.substring(start, end)) + (end < text.length() ? "…" : "");
    }
}
