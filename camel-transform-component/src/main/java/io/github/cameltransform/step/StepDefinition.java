package io.github.cameltransform.step;

import org.jspecify.annotations.Nullable;

/** A step's options: a record marked {@link StepKind}, whose components are marked {@link Option}. */
public interface StepDefinition {
    /** Checks the options and builds the step. Faults go to the context; the step is then never run. */
    Step create(StepContext context);

    /** Whether the step makes keys, properties or destinations, which a value alone would not show. */
    default boolean needsEnvelope() {
        return false;
    }

    /** Null, unless the step waits for calls. */
    default @Nullable Calling calling() {
        return null;
    }
}
