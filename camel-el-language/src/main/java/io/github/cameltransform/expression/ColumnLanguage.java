package io.github.cameltransform.expression;

import io.github.cameltransform.record.FieldPath;
import org.jspecify.annotations.Nullable;

/** A language with its own way to write a step's list of fields. In such a step, all field names ignore case. */
public interface ColumnLanguage extends RecordLanguage {
    /**
     * One entry of a list.
     *
     * @param path from the value; an empty one stands for all its fields
     * @param formula gives the content, if the entry makes a new field
     */
    record Column(FieldPath path, @Nullable Formula formula) {}

    /** Throws a {@link LoadException} if the entry is wrong. */
    Column column(SourceText entry);
}
