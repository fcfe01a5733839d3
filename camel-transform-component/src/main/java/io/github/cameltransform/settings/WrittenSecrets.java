package io.github.cameltransform.settings;

import io.github.cameltransform.expression.SourceFile;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the values of secret keys in YAML text. It goes by the text alone, as a faulty file may not parse. */
final class WrittenSecrets {
    private static final Pattern KEY = Pattern.compile("(?<![\\w.-])([\\w.-]++)(?:[\"']:|:(?=\\s))[ \\t]*+");
    private static final Pattern FLOW_SCALAR =
            Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^']++|'')*+'|[^,{}\\[\\]\\n]++");
    private static final Pattern REFERENCE = Pattern.compile("[\"']?\\$\\{[\\w.-]+}[\"']?\\s*");

    private WrittenSecrets() {}

    /**
     * Their positions.
     *
     * @param broken whether the text is not YAML, so that a value may go on past a comma or a quote
     */
    static BitSet in(SourceFile file, boolean broken) {
        String text = file.content();
        BitSet found = new BitSet();
        if (file.name().startsWith(Sources.GIVEN)
                && SecretNames.isSecret(file.name().substring(Sources.GIVEN.length()))) {
            found.set(0, text.length());
        }
        for (Matcher key = KEY.matcher(text); key.find(); ) {
            if (!found.get(key.start()) && SecretNames.isSecret(key.group(1))) {
                int lineStart = text.lastIndexOf('\n', key.start()) + 1;
                boolean inFlow = text.substring(lineStart, key.start()).contains("{");
                Matcher scalar = FLOW_SCALAR.matcher(text).region(key.end(), text.length());
                int end =
                        inFlow && !broken && scalar.lookingAt() ? scalar.end() : blockEnd(text, lineStart, key.start());
                if (!REFERENCE.matcher(text).region(key.end(), end).matches()) {
                    found.set(key.end(), end);
                }
            }
        }
        return found;
    }

    /** The end of the key's line, and of the lines that are indented under it. */
    private static int blockEnd(String text, int lineStart, int key) {
        int indentation =
                text.substring(lineStart, key).replaceFirst("[^ -].*", "").length();
        Matcher next = Pattern.compile("\n {0," + indentation + "}[^\\s#]").matcher(text);
        return next.find(key) ? next.start() : text.length();
    }
}
