package io.github.cameltransform.pipeline;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.settings.Address;
import org.jspecify.annotations.Nullable;

/**
 * How failures are handled.
 *
 * @param destination where dead letters go, if the pipeline says so
 * @param place where the action was chosen
 */
public record ErrorPolicy(
        OnFailure onFailure, int retries, @Nullable Address destination, SourceText place) {
    public static final ErrorPolicy DEFAULT = new ErrorPolicy(OnFailure.FAIL, 0, null, SourceText.of("errors", "fail"));

    /** Whether a failure is simply the caller's to deal with. */
    public boolean isDefault() {
        return onFailure == OnFailure.FAIL && retries == 0;
    }

    /** Whether the user has said what becomes of a failed record. */
    public boolean isChosen() {
        return !place.equals(DEFAULT.place);
    }

    /** Where dead letters go for records from this input, or null if nothing says. */
    public @Nullable Address deadLetters(@Nullable Address input) {
        if (destination != null || input == null || !input.isTopic()) {
            return destination;
        }
        return new Address(place.derive(deadLetterTopic(input.text()), _ -> 0));
    }

    public static String deadLetterTopic(String input) {
        return input + "-deadletter";
    }
}
