package io.github.cameltransform.el;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the names with dots and dashes, such as {@code secrets.open-ai.key}, which EL would take apart. */
final class LongNames {
    private static final String WORD = "[\\p{L}\\p{N}_]";
    private static final Pattern STRING_OR_NAME =
            Pattern.compile("(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"" + "|(?<!" + WORD
                    + "|\\.)(?<name>[\\p{L}_]" + WORD + "*+(?:[.-]" + WORD + "++)++)");

    /** Each dash costs a look-up, and no name has this many. */
    private static final int MAX_LENGTH = 500;

    private LongNames() {}

    /** The text with underscores for those dots and dashes, so that each such name is one identifier. */
    static String joined(String text, Names names, boolean withElement) {
        StringBuilder joined = new StringBuilder(text);
        Matcher found = STRING_OR_NAME.matcher(text);
        for (int position = 0; found.find(position); ) {
            String run = found.group("name");
            position = found.end();
            if (run != null && run.length() <= MAX_LENGTH && !(withElement && run.startsWith(Variable.ELEMENT + "."))) {
                String name = leadingName(run, names);
                position = found.start() + name.length();
                joined.replace(found.start(), position, name.replaceAll("[.-]", "_"));
            }
        }
        return joined.toString();
    }

    /** The longest known name that ends before a dash. If there is none, all of it is one unknown name. */
    private static String leadingName(String run, Names names) {
        for (int end = run.length(); end > 0; end = run.lastIndexOf('-', end - 1)) {
            if (names.isKnown(run.substring(0, end))) {
                return run.substring(0, end);
            }
        }
        return run;
    }
}
