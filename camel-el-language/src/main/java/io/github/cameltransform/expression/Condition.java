package io.github.cameltransform.expression;

import io.github.cameltransform.record.TransformRecord;

/** A compiled predicate. It is safe to share between threads. */
@FunctionalInterface
public interface Condition {
    boolean test(TransformRecord record);
}
