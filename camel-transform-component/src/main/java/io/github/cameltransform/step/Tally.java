package io.github.cameltransform.step;

import org.jspecify.annotations.Nullable;

/** Hears once of each record, at the step where its way through a flow ended. All counts follow from that. */
public interface Tally {
    Tally NONE = (step, outcome, releasedBy) -> {};

    enum Outcome {
        /** It left the flow after this step: the last one, or one that dispatched it. */
        PASSED,
        FILTERED,
        /** It went into a group, and did not complete it. */
        MERGED,
        FAILED
    }

    /**
     * Counts a record.
     *
     * @param releasedBy the step that made it of a group, if no record from the input had it do so
     */
    void count(String step, Outcome outcome, @Nullable String releasedBy);

    default void count(String step, Outcome outcome) {
        count(step, outcome, null);
    }

    default Tally and(Tally other) {
        return (step, outcome, releasedBy) -> {
            count(step, outcome, releasedBy);
            other.count(step, outcome, releasedBy);
        };
    }

    /** The name under which the records of a join's right input are counted, as they pass no step before it. */
    static String rightOf(String join) {
        return join + " (right)";
    }
}
