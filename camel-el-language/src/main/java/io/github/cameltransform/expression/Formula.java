package io.github.cameltransform.expression;

import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.TypedValue;
import org.jspecify.annotations.Nullable;

/** A compiled expression. It is safe to share between threads. */
@FunctionalInterface
public interface Formula {
    @Nullable
    Object evaluate(TransformRecord record);

    /** The field that the expression only names, if a schema declares it. A copy of it keeps its type. */
    default @Nullable TypedValue typed(TransformRecord record) {
        return null;
    }
}
