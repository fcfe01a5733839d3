package io.github.cameltransform.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.TransformException;
import java.net.URLEncoder;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The secrets that a load has met. Whatever shows text to a person, such as a preview, passes it through {@link #mask}. */
public final class Secrets {
    static final String MASK = "******";

    /** A shorter one would be found in every message. It is hidden where it is known to stand. */
    private static final int SHORTEST = 4;

    private static final int SHORTEST_LINE = 8;

    /** Threads that log read this. */
    private final Set<String> spellings = ConcurrentHashMap.newKeySet();

    private final Set<SourceText> holders = Collections.newSetFromMap(new IdentityHashMap<>());
    private final WrittenSecrets written = new WrittenSecrets();
    private final Censor censor = new Censor(this, written);

    /** Adds a secret, as it is and as a URL, JSON or a log of single lines would spell it. */
    public void add(String secret) {
        String text = secret.strip();
        if (text.length() >= SHORTEST && !text.matches("true|false|null")) {
            String json = Json.text(text);
            String encoded = URLEncoder.encode(text, UTF_8);
            Collections.addAll(
                    spellings, text, json.substring(1, json.length() - 1), encoded, encoded.replace("+", "%20"));
            text.lines()
                    .map(String::strip)
                    .filter(line -> line.length() >= SHORTEST_LINE)
                    .forEach(spellings::add);
        }
    }

    /** The text with stars in place of each secret. */
    public String mask(String text) {
        BitSet hidden = find(text);
        StringBuilder masked = new StringBuilder();
        int shown = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(shown)) {
            masked.append(text, shown, start).append(MASK);
            shown = hidden.nextClearBit(start);
        }
        return masked.append(text, shown, text.length()).toString();
    }

    /** The positions of all secrets at once: of two that overlap, replacing one would leave a part of the other. */
    BitSet find(String text) {
        BitSet found = new BitSet();
        for (String secret : spellings) {
            for (int start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + 1)) {
                found.set(start, start + secret.length());
            }
        }
        return found;
    }

    /** Whether this very text of a setting or an expression is a secret, or has had one filled in. */
    public boolean areIn(SourceText text) {
        return holders.contains(text);
    }

    /** A count that grows each time a secret is filled in. */
    public int uses() {
        return holders.size();
    }

    void heldBy(SourceText text) {
        holders.add(text);
    }

    /** Notes the default or the given value of a secret parameter. */
    void writtenAs(SourceText text) {
        heldBy(text);
        written.add(text);
    }

    /** Has the values of this document's secret keys left out of the lines that faults quote. */
    public void mayBeIn(Setting document) {
        written.addDocument(document);
    }

    /** Notes that a secret stands, or has been filled in, at this part of the text. */
    void standAt(SourceText text, int start, int end) {
        censor.withhold(text.fault(start, end, "", ""));
    }

    /**
     * The reason why an expression with a secret failed. Any part of the secret may be in a field's name, or in the
     * words of Java or of a user's function, so those are left out.
     */
    public static String withoutQuotations(TransformException failure) {
        return failure.reason().replaceFirst("(?s)(regular expression| threw [\\w.$]+):.*| \\(in .*", "$1");
    }

    /** A collection of faults that shows none of the secrets. */
    public Faults faults() {
        return new Faults(censor);
    }

    /** The fault of a secret where none may stand. */
    public static Diagnostic misplaced(SourceText place, String what) {
        return place.fault("misplaced-secret", what + " is shown in logs, and cannot hold a secret")
                .withHint("if this is none, give its parameter a name that does not say so");
    }
}
