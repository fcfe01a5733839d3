package io.github.cameltransform.step;

import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Steps fused into one call. It ends early when a record is dropped or dispatched, and names the step that fails. */
public final class Chain implements Step {
    private final String[] names;
    private final Step[] steps;
    final Tally tally;
    private final int lastIndex;

    /**
     * Fuses the steps.
     *
     * @param named the steps in order
     * @param tally hears of the records whose way ends here, but not of failures, which may be tried again
     * @param last whether no step follows these
     */
    public Chain(Map<String, Step> named, Tally tally, boolean last) {
        this.tally = tally;
        this.lastIndex = last ? named.size() - 1 : -1;
        names = named.keySet().toArray(String[]::new);
        steps = named.values().toArray(Step[]::new);
    }

    @Override
    public @Nullable TransformRecord apply(TransformRecord record) {
        return applyFrom(0, record);
    }

    @Nullable
    TransformRecord applyFrom(int first, TransformRecord record) {
        TransformRecord current = record;
        for (int index = first; index < steps.length; index++) {
            current = applyOne(index, current, tally);
            if (current == null || current.isDispatched()) {
                break;
            }
        }
        return current;
    }

    @Nullable
    TransformRecord applyOne(int index, TransformRecord record, Tally ends) {
        TransformRecord current;
        try {
            current = steps[index].apply(record);
        } catch (TransformException failure) {
            throw failure.inStep(names[index]);
        }
        if (current == null || current.isDispatched() || index == lastIndex) {
            ends.count(names[index], current == null ? Tally.Outcome.FILTERED : Tally.Outcome.PASSED);
        }
        return current;
    }
}
