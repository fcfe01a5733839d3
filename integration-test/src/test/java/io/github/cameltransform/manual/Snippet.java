package io.github.cameltransform.manual;

import io.github.cameltransform.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A block of code on a page.
 *
 * @param info the words after the opening fence; none, for an indented block
 */
record Snippet(Path page, int line, List<String> info, String text) {
    private static final String FILE = "file=";

    String language() {
        return info.isEmpty() ? "sh" : info.get(0);
    }

    /** The name under which later snippets on the page find this one. */
    Optional<String> file() {
        return info.stream()
                .filter(word -> word.startsWith(FILE))
                .map(word -> word.substring(FILE.length()))
                .findFirst();
    }

    boolean has(String regex) {
        return Pattern.compile(regex, Pattern.MULTILINE).matcher(text).find();
    }

    @Override
    public String toString() {
        return Shell.PROJECT.relativize(page) + ":" + line;
    }
}
