package io.github.cameltransform.step;

import io.github.cameltransform.record.TransformRecord;
import org.jspecify.annotations.Nullable;

/** One record in, at most one out. A step is immutable and shared between threads. */
@FunctionalInterface
public interface Step {
    /** The edited record, or null if it is dropped. */
    @Nullable
    TransformRecord apply(TransformRecord record);
}
