package io.github.cameltransform.settings;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where secrets are written in files, so that a quoted line can leave them out. */
final class WrittenSecrets {
    private static final Pattern KEY = Pattern.compile("(?<![\\w.-])([\\w.-]++)(?:[\"']:|:(?=\\s))[ \\t]*+");
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{[\\w.-]+}");

    private final List<SourceText> known = new ArrayList<>();
    private final List<Setting> documents = new ArrayList<>();

    void add(SourceText secret) {
        known.add(secret);
    }

    void addDocument(Setting root) {
        documents.add(root);
    }

    /**
     * Their positions in one file.
     *
     * @param broken whether it is not sound YAML, so that there is only its text to go by
     */
    BitSet in(SourceFile file, boolean broken) {
        List<SourceText> secrets = new ArrayList<>(known);
        documents.forEach(root -> collect(root, false, secrets));
        BitSet found = broken ? inText(file.content()) : new BitSet();
        for (SourceText secret : secrets) {
            Diagnostic place = secret.fault("", "");
            if (place.file().equals(file) && !REFERENCE.matcher(secret.text()).matches()) {
                found.set(place.start(), Math.max(place.start(), place.end()));
            }
        }
        return found;
    }

    /** Those that are no parameters: a Kafka setting, or a default in the wrong place. */
    private static void collect(Setting setting, boolean secret, List<SourceText> found) {
        if (setting instanceof Setting.Mapping mapping) {

            mapping.entries()
                    .forEach((key, entry) -> collect(entry.value(), secret || SecretNames.isSecret(key), found));
        } else if (setting instanceof Setting.Sequence sequence) {
            sequence.items().forEach(item -> collect(item, secret, found));
        } else if (secret) {
            found.add(setting.place());
        }
    }

    /** All that follows a secret's key: the rest of its line, and the lines that are indented under it. */
    private static BitSet inText(String text) {
        BitSet found = new BitSet();
        for (Matcher key = KEY.matcher(text); key.find(); ) {
            if (!found.get(key.start()) && SecretNames.isSecret(key.group(1))) {
                String before = text.substring(text.lastIndexOf('\n', key.start()) + 1, key.start());
                int indentation = before.replaceFirst("[^ -].*", "").length();
                Matcher next =
                        Pattern.compile("\n {0," + indentation + "}[^\\s#]").matcher(text);
                found.set(key.end(), next.find(key.end()) ? next.start() : text.length());
            }
        }
        return found;
    }
}
