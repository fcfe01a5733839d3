package io.github.cameltransform.settings;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.SourceFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Takes secrets out of diagnostics. A parser quotes single tokens, which no search for a whole secret would find, so
 * a message about the place of a secret is withheld.
 */
final class Censor implements UnaryOperator<List<Diagnostic>> {
    /** The codes whose messages quote a text whole, or not at all. */
    private static final Set<String> WITHOUT_FRAGMENTS = Set.of(
            "bad-option",
            "bad-topic",
            "bad-endpoint",
            "bad-script",
            "bad-setting",
            "missing-option",
            "misplaced-secret",
            "over-limit");

    /** The codes for a mistake in the <code>${ }</code> of a secret's default. They quote names only. */
    private static final Set<String> ABOUT_NAMES =
            Set.of("unknown-parameter", "unknown-function", "argument-count", "record-in-setting", "cycle");

    private final Secrets secrets;
    private final WrittenSecrets writtenSecrets;
    private final List<Diagnostic> places = new ArrayList<>();

    Censor(Secrets secrets, WrittenSecrets writtenSecrets) {
        this.writtenSecrets = writtenSecrets;
        this.secrets = secrets;
    }

    void withhold(Diagnostic place) {
        places.add(place);
    }

    @Override
    public List<Diagnostic> apply(List<Diagnostic> faults) {
        boolean broken = faults.stream().anyMatch(fault -> fault.code().equals("yaml"));
        Map<SourceFile, BitSet> written = new HashMap<>();
        Map<SourceFile, SourceFile> shown = new HashMap<>();
        List<Diagnostic> censored = new ArrayList<>();
        for (Diagnostic fault : faults) {
            BitSet hidden = written.computeIfAbsent(fault.file(), file -> writtenSecrets.in(file, broken));
            boolean withheld = mayQuote(fault, hidden.get(fault.start()));
            String hint = fault.code().equals("yaml") ? "put a secret in single quotes" : "";
            censored.add(new Diagnostic(
                    shown.computeIfAbsent(fault.file(), file -> starred(file, hidden)),
                    fault.start(),
                    fault.end(),
                    fault.code(),
                    withheld ? "this is refused, and the message would show a secret" : secrets.mask(fault.message()),
                    withheld ? hint : secrets.mask(fault.hint()),
                    secrets.mask(fault.context())));
        }
        return censored;
    }

    private boolean mayQuote(Diagnostic fault, boolean inWrittenSecret) {
        if (WITHOUT_FRAGMENTS.contains(fault.code())) {
            return false;
        }
        boolean aboutWholeText =
                fault.code().equals("bad-argument") || fault.code().startsWith("unknown-");
        return (inWrittenSecret && !ABOUT_NAMES.contains(fault.code()))
                || places.stream()
                        .anyMatch(place -> place.file().equals(fault.file())
                                && fault.start() < place.end()
                                && (fault.start() >= place.start() || (aboutWholeText && fault.end() > place.start())));
    }

    /** As long as before, so that the caret still points right. */
    private SourceFile starred(SourceFile file, BitSet written) {
        BitSet hidden = secrets.find(file.content());
        hidden.or(written);
        char[] content = file.content().toCharArray();
        hidden.stream().filter(index -> content[index] != '\n').forEach(index -> content[index] = '*');
        return new SourceFile(file.name(), new String(content));
    }
}
