package io.github.cameltransform.settings;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One <code>${ }</code> in a text or, in the template of a call, one <code>#{ }</code>.
 *
 * @param body what stands between the braces
 */
public record Placeholder(int start, int end, SourceText body) {
    static final String OPENING = "${";
    private static final Pattern SETTING = Pattern.compile("\\$\\{");
    private static final Pattern EITHER = Pattern.compile("[$#]\\{");

    /** All of them, in order. What lies between them is literal, backslashes and <code>#{</code> included. */
    static List<Placeholder> in(SourceText source) {
        return in(source, SETTING);
    }

    /** All of both kinds, in order, or a {@code LoadException}. One inside another is part of that one's body. */
    public static List<Placeholder> inTemplate(SourceText source) {
        return in(source, EITHER);
    }

    private static List<Placeholder> in(SourceText source, Pattern openings) {
        List<Placeholder> found = new ArrayList<>();
        String text = source.text();
        Matcher opening = openings.matcher(text);
        for (int closing = 0; opening.find(closing); ) {
            int start = opening.start();
            int inside = start + OPENING.length();
            closing = closingBrace(text, inside);
            if (closing < 0) {
                throw new LoadException(
                        source.fault(start, inside, "syntax", "this " + opening.group() + " is not closed")
                                .withHint("is a } or a quote missing? Write a literal " + opening.group() + " as ${'"
                                        + opening.group() + "'}"));
            }
            SourceText body = source.part(inside, closing);
            found.add(new Placeholder(start, closing + 1, body));
        }
        return found;
    }

    /** What stands between the braces, if the text is one placeholder and nothing else. */
    static @Nullable String whole(String text) {
        return text.startsWith(OPENING) && closingBrace(text, OPENING.length()) == text.length() - 1
                ? text.substring(OPENING.length(), text.length() - 1).strip()
                : null;
    }

    private static int closingBrace(String text, int from) {
        char quote = 0;
        int depth = 0;
        for (int position = from; position < text.length(); position++) {
            char next = text.charAt(position);
            if (quote != 0) {
                position += next == '\\' ? 1 : 0;
                quote = next == quote ? 0 : quote;
            } else if (next == '\'' || next == '"') {
                quote = next;
            } else if (next == '{') {
                depth++;
            } else if (next == '}' && --depth < 0) {
                return position;
            }
        }
        return -1;
    }
}
