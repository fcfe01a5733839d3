package io.github.cameltransform.settings;

import java.util.Locale;
import java.util.regex.Pattern;

/** Tells from a name whether its value is a secret. */
public final class SecretNames {
    private static final Pattern WORD_BREAK = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern SECRET = Pattern.compile(
            ".*(password|passwd|passphrase|secret|credential|(api|access|private)key)s?|.*token|(db|user|admin|root)?(pw|pwd|pass)|jaas|keys?|authorization");

    /** As in token-topic, which is about a secret but is none. */
    private static final Pattern ABOUT_ONE = Pattern.compile(
            "(field|column|topic|header|name|type|format|schema|file|path|dir|folder|size|length|count|limit|timeout|ttl|prefix|suffix)s?|(de)?serializer");

    /** As in partition-key, or key alone, which unlock nothing. */
    private static final Pattern OF_RECORDS = Pattern.compile(
            "|group|partition|sort|message|record|primary|foreign|unique|routing|join|correlation|id|business|cache|lookup|shard|row|dedup\\w*");

    private SecretNames() {}

    public static boolean isSecret(String name) {
        if (name.startsWith("secrets.")) {
            return true;
        }
        boolean secret = false;
        String previous = "";
        for (String written : WORD_BREAK.split(name, -1)) {
            String word = written.toLowerCase(Locale.ROOT);
            if (SECRET.matcher(word).matches()) {
                secret |=
                        !(word.startsWith("key") && OF_RECORDS.matcher(previous).matches());
            }
            previous = word.isEmpty() ? previous : word;
        }
        return secret && !ABOUT_ONE.matcher(previous).matches();
    }
}
