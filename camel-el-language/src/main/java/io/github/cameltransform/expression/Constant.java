package io.github.cameltransform.expression;

import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.TransformRecord;
import org.jspecify.annotations.Nullable;

/** A literal, or a part of an expression that reads nothing from the record. */
public final class Constant extends Evaluator {
    static final TransformRecord NO_RECORD = new TransformRecord(RecordParts.ofValue(null, null));

    private final @Nullable Object value;

    public Constant(@Nullable Object value) {
        this.value = value;
    }

    public @Nullable Object value() {
        return value;
    }

    @Override
    public @Nullable Object evaluate(TransformRecord record, @Nullable Object element) {
        return value;
    }
}
