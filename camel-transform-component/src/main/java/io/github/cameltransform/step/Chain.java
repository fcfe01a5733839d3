package io.github.cameltransform.step;

import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Steps fused into one call. It ends early when a record is dropped or dispatched, and names the step that fails. */
public final class Chain implements Step {
    private final String[] names;
    private final Step[] steps;

    /** @param named the steps in order */
    public Chain(Map<String, Step> named) {
        names = named.keySet().toArray(String[]::new);
        steps = named.values().toArray(Step[]::new);
    }

    @Override
    public @Nullable TransformRecord apply(TransformRecord record) {
        TransformRecord current = record;
        for (int index = 0; index < steps.length; index++) {
            try {
                current = steps[index].apply(current);
            } catch (TransformException failure) {
                throw failure.inStep(names[index]);
            }
            if (current == null || current.isDispatched()) {
                break;
            }
        }
        return current;
    }
}
