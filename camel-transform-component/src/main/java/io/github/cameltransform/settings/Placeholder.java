package io.github.cameltransform.settings;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One <code>${ }</code> in a text.
 *
 * @param body what stands between the braces
 */
record Placeholder(int start, int end, SourceText body) {
    static final String OPENING = "${";

    /** All of them, in order. What lies between them is literal, backslashes and <code>#{</code> included. */
    static List<Placeholder> in(SourceText source) {
        List<Placeholder> found = new ArrayList<>();
        String text = source.text();
        for (int start = text.indexOf(OPENING); start >= 0; ) {
            int inside = start + OPENING.length();
            int closing = closingBrace(text, inside);
            if (closing < 0) {
                throw new LoadException(source.fault(start, inside, "syntax", "this ${ is not closed")
                        .withHint("is a } or a quote missing? Write a literal ${ as ${'${'}"));
            }
            SourceText body = source.derive(text.substring(inside, closing), offset -> inside + offset);
            found.add(new Placeholder(start, closing + 1, body));
            start = text.indexOf(OPENING, closing);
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
