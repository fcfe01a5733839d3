package io.github.cameltransform.pipeline;

import io.github.cameltransform.column.Typing;
import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.format.RowFormat;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.step.Calling;
import io.github.cameltransform.step.Choice;
import io.github.cameltransform.step.KeyedPlan;
import io.github.cameltransform.step.Step;
import org.jspecify.annotations.Nullable;

/**
 * A compiled step in its pipeline.
 *
 * @param name unique in the pipeline
 * @param step with its {@code when} applied
 * @param dispatches whether records may leave here, past the later stages
 * @param keyed what is to be opened on state, for a keyed step
 * @param typing the step itself, for a columns step
 */
public record Stage(
        String name,
        Step step,
        Condition when,
        boolean dispatches,
        ErrorPolicy errors,
        @Nullable Keyed keyed,
        @Nullable Calling calling,
        @Nullable Typing typing) {
    public static final Condition ALWAYS = record -> true;

    private static final String HAND_OVER = "(input of ";

    /** A keyed step's plan, and what messages about it point at. */
    public record Keyed(KeyedPlan plan, SourceText place) {}

    /** A stage without state or a condition. */
    public Stage(String name, Step step, ErrorPolicy errors) {
        this(name, step, ALWAYS, false, errors, null, null, null);
    }

    public Stage withErrors(ErrorPolicy policy) {
        return new Stage(name, step, when, dispatches, policy, keyed, calling, typing);
    }

    /** This stage, running the given step when its condition holds. */
    public Stage running(Step inner) {
        return new Stage(
                name,
                when.equals(ALWAYS) ? inner : Choice.when(when, inner),
                when,
                dispatches,
                errors,
                keyed,
                calling,
                typing);
    }

    /** How the messages for this step hold rows; null, if each is one record. */
    public @Nullable RowFormat rows() {
        return typing == null ? null : typing.rows();
    }

    boolean isHandOver() {
        return dispatches && name.startsWith(HAND_OVER);
    }

    /**
     * Starts a flow that the one before it feeds. A record that is bound elsewhere gets here if the link does not route
     * by destination, and must skip these steps as it would on Kafka.
     */
    static Stage handOver(String next, Address link, ErrorPolicy errors) {
        Step step = record -> {
            String destination = record.destinationTopic();
            if (destination != null && !destination.equals(link.text())) {
                return record.dispatchedTo(destination);
            }
            return link.isTopic() ? record.withDestinationTopic(null).withTopicName(link.text()) : record;
        };
        return new Stage(HAND_OVER + next + ")", step, ALWAYS, true, errors, null, null, null);
    }
}
