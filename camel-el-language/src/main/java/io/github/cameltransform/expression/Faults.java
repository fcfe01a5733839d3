package io.github.cameltransform.expression;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/** Collects faults, so that one load reports them all. */
public final class Faults {
    private final List<Diagnostic> found;
    private final String context;
    private final UnaryOperator<List<Diagnostic>> censor;

    public Faults() {
        this(UnaryOperator.identity());
    }

    /** Faults that pass through the censor before anyone sees them. */
    public Faults(UnaryOperator<List<Diagnostic>> censor) {
        this(new ArrayList<>(), "", censor);
    }

    private Faults(List<Diagnostic> found, String context, UnaryOperator<List<Diagnostic>> censor) {
        this.censor = censor;
        this.found = found;
        this.context = context;
    }

    /** The same collection, with a note such as {@code step "tidy"} on whatever is added through the result. */
    public Faults within(String inner) {
        return new Faults(found, context.isEmpty() ? inner : context + ", " + inner, censor);
    }

    public void add(Diagnostic diagnostic) {
        if (!diagnostic.file().name().isEmpty()) {
            found.add(context.isEmpty() ? diagnostic : diagnostic.within(context));
        }
    }

    public void throwIfAny() {
        if (!found.isEmpty()) {
            throw new LoadException(inOrder());
        }
    }

    /** All that were added, as they may be shown. */
    public List<Diagnostic> inOrder() {
        List<SourceFile> files = found.stream().map(Diagnostic::file).distinct().toList();
        return censor.apply(found.stream()
                .distinct()
                .sorted(Comparator.<Diagnostic>comparingInt(fault -> files.indexOf(fault.file()))
                        .thenComparingInt(Diagnostic::start))
                .toList());
    }
}
