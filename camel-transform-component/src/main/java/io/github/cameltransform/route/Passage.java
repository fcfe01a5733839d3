package io.github.cameltransform.route;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.step.Step;
import java.util.function.Consumer;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** One record on its way through a lowered route. It travels beside the message, which stays as it arrived. */
final class Passage {
    private static final String PROPERTY = "CamelTransformPassage";

    private final Consumer<TransformRecord> delivery;
    private TransformRecord record;
    private @Nullable TransformException firstAttempt;
    private boolean delivered;

    /** @param firstAttempt how the record failed before it was handed to the route, if it did */
    Passage(TransformRecord record, Consumer<TransformRecord> delivery, @Nullable TransformException firstAttempt) {
        this.record = record;
        this.delivery = delivery;
        this.firstAttempt = firstAttempt;
    }

    static Passage of(Exchange exchange) {
        return requireNonNull(exchange.getProperty(PROPERTY, Passage.class));
    }

    void attachTo(Exchange exchange) {
        exchange.setProperty(PROPERTY, this);
    }

    static void detachFrom(Exchange exchange) {
        exchange.removeProperty(PROPERTY);
    }

    TransformRecord record() {
        return record;
    }

    boolean isDelivered() {
        return delivered;
    }

    /** Moves on by one step. If it fails the record is as before, so a retry applies nothing twice. */
    void advance(Step step, Exchange exchange) {
        TransformRecord next = step.apply(record);
        if (next == null) {
            end(exchange);
        } else {
            record = next;
        }
    }

    /** Runs the remaining steps and hands over the result, as one attempt. */
    void finish(Step steps, Exchange exchange) {
        TransformException failure = firstAttempt;
        if (failure != null) {
            firstAttempt = null;
            throw failure;
        }
        TransformRecord result = steps.apply(record);
        if (result == null) {
            end(exchange);
        } else {
            delivery.accept(result);
            delivered = true;
            detachFrom(exchange);
        }
    }

    static void end(Exchange exchange) {
        detachFrom(exchange);
        Outcomes.drop(exchange);
    }
}
