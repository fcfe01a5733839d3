package io.github.cameltransform.workbench;

import io.github.cameltransform.settings.Secrets;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Makes any text fit to be shown: without secrets, without characters that a terminal would obey or that would reorder
 * a line, and not too long.
 *
 * @param width the most characters of one value
 */
public record Display(Secrets secrets, int width) {
    private static final Pattern UNSAFE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\x{2028}-\\x{202E}\\x{2066}-\\x{2069}\\x{FFFE}\\x{FFFF}]");
    private static final int LEAD = 20;

    public String text(String raw) {
        return UNSAFE.matcher(secrets.mask(raw))
                .replaceAll(found -> String.format(
                        Locale.ROOT, "\\\\u%04x", (int) found.group().charAt(0)));
    }

    /** Cut only after it is masked, or the start of a secret would stay. */
    String value(String raw) {
        return cut(text(raw), 0);
    }

    /** A record: its value alone, if it has nothing else but the topic that it is from. */
    String record(Snapshot envelope) {
        Snapshot shown = envelope.only(part -> !part.equals("topicName") && !part.equals("destinationTopic"));
        Snapshot value = shown.members().get("value");
        return value(shown.members().size() == 1 && value != null ? value.json() : shown.json());
    }

    /** The first of two values, from shortly before where it differs if that would be out of sight. */
    String beside(Snapshot shown, Snapshot other) {
        String text = text(shown.json());
        int common = Arrays.mismatch(text.toCharArray(), text(other.json()).toCharArray());
        return cut(text, common > width - LEAD ? common - LEAD : 0);
    }

    private String cut(String text, int from) {
        int start = Character.isLowSurrogate(from < text.length() ? text.charAt(from) : ' ') ? from - 1 : from;
        int end = text.codePointCount(start, text.length()) > width
                ? text.offsetByCodePoints(start, width)
                : text.length();
        return (start > 0 ? "…" : "") + text.substring(start, end) + (end < text.length() ? "…" : "");
    }
}
