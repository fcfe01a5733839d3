package io.github.cameltransform.workbench;

import io.github.cameltransform.expression.Diagnostic;
import java.util.Locale;

/** One thing that a check has to say. */
public record Finding(Severity severity, Diagnostic diagnostic) {
    /** Only an error keeps a pipeline from running. */
    public enum Severity {
        ERROR,
        WARNING,
        NOTE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** An error reads as it does when a run is refused. */
    @Override
    public String toString() {
        return (severity == Severity.ERROR
                        ? diagnostic
                        : diagnostic.withMessage(severity + ": " + diagnostic.message()))
                .toString();
    }
}
