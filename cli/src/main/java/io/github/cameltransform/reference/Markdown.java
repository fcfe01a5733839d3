package io.github.cameltransform.reference;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Declarations are written for the manual's pages. */
final class Markdown {
    private static final Pattern CODE_OR_LINK = Pattern.compile("`([^`]+)`|\\[([^\\]]+)]\\([^)\\s]+\\)");

    private Markdown() {}

    /** The text without the marks of code, and with a link's words in place of the link. */
    static String plain(String text) {
        return CODE_OR_LINK
                .matcher(text)
                .replaceAll(found ->
                        Matcher.quoteReplacement(found.group(1) != null ? found.group(1) : plain(found.group(2))));
    }
}
