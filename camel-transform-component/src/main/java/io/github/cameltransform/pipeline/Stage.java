package io.github.cameltransform.pipeline;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.step.Step;

/**
 * A compiled step in its pipeline.
 *
 * @param name unique in the pipeline
 * @param step with its {@code when} applied
 * @param dispatches whether records may leave here, past the later stages
 */
public record Stage(String name, Step step, Condition when, boolean dispatches, ErrorPolicy errors) {
    private static final String HAND_OVER = "(input of ";

    public Stage withErrors(ErrorPolicy policy) {
        return new Stage(name, step, when, dispatches, policy);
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
        return new Stage(HAND_OVER + next + ")", step, record -> true, true, errors);
    }
}
