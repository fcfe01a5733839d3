package io.github.cameltransform.step;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step's options: a record marked {@link StepKind}, whose components are marked {@link Option}. */
public interface StepDefinition {
    /** Checks the options and builds the step. Faults go to the context; the step is then never run. */
    Step create(StepContext context);

    /** Whether the step makes keys, properties or destinations, which a value alone would not show. */
    default boolean needsEnvelope() {
        return false;
    }

    /** Texts that hold the names of all the fields which the step may add or move. Null if only records can show them. */
    default @Nullable List<String> addedNames() {
        return null;
    }

    /** Null, unless the step waits for calls. */
    default @Nullable Calling calling() {
        return null;
    }
}
