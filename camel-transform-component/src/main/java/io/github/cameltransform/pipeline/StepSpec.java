package io.github.cameltransform.pipeline;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.step.StepDefinition;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One step as it was described.
 *
 * @param place what messages about the step as a whole point at
 * @param timeLimit for each JavaScript call
 */
public record StepSpec(
        String name,
        SourceText place,
        StepDefinition definition,
        @Nullable SourceText when,
        @Nullable SourceText language,
        @Nullable Duration timeLimit,
        @Nullable Address input,
        @Nullable Address output,
        ErrorPolicy errors) {

    /** The name of a step that was given none, such as compute-2. */
    public static String defaultName(String kind, int index) {
        return kind + "-" + (index + 1);
    }
}
