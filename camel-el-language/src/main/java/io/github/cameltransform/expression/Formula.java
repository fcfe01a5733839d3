package io.github.cameltransform.expression;

import io.github.cameltransform.record.TransformRecord;
import org.jspecify.annotations.Nullable;

/** A compiled expression. It is safe to share between threads. */
@FunctionalInterface
public interface Formula {
    @Nullable
    Object evaluate(TransformRecord record);
}
