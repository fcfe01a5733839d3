package io.github.cameltransform.step;

/** Hears once of each record, at the step where its way through a flow ended. All counts follow from that. */
@FunctionalInterface
public interface Tally {
    Tally NONE = (step, outcome) -> {};

    enum Outcome {
        /** It left the flow after this step: the last one, or one that dispatched it. */
        PASSED,
        FILTERED,
        FAILED
    }

    void count(String step, Outcome outcome);

    default Tally and(Tally other) {
        return (step, outcome) -> {
            count(step, outcome);
            other.count(step, outcome);
        };
    }
}
