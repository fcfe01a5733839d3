package io.github.cameltransform.step;

import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The key or the value of a record. */
public enum Part {
    KEY,
    VALUE;

    /** The part that a path starts with, if it goes on from there. */
    static @Nullable Part rootOf(FieldPath path) {
        for (Part part : values()) {
            if (path.segments().size() > 1 && path.segments().get(0).toString().equals(part.toString())) {
                return part;
            }
        }
        return null;
    }

    FieldRead.Root root() {
        return this == KEY ? FieldRead.Root.KEY : FieldRead.Root.VALUE;
    }

    @Nullable
    Object read(TransformRecord record) {
        return this == KEY ? record.key() : record.value();
    }

    public @Nullable Object stored(TransformRecord record) {
        return this == KEY ? record.storedKey() : record.storedValue();
    }

    public TransformRecord write(TransformRecord record, @Nullable Object content) {
        return this == KEY ? record.withKey(content) : record.withValue(content);
    }

    /** The record with this part edited. If the edit gives back what it got, the part keeps its bytes. */
    @SuppressWarnings("ReferenceEquality")
    TransformRecord edit(TransformRecord record, Function<Object, @Nullable Object> edit) {
        try {
            Object content = read(record);
            Object edited = content == null ? null : edit.apply(content);
            return edited == content ? record : write(record, edited);
        } catch (TransformException failure) {
            throw failure.reading(toString());
        }
    }

    /** The step that edits the chosen parts, where they are not null. */
    static Step editing(@Nullable Part chosen, BiFunction<Part, Object, @Nullable Object> edit) {
        return record -> {
            TransformRecord edited = chosen == VALUE ? record : KEY.edit(record, content -> edit.apply(KEY, content));
            return chosen == KEY ? edited : VALUE.edit(edited, content -> edit.apply(VALUE, content));
        };
    }

    @Override
    public String toString() {
        return this == KEY ? "key" : "value";
    }
}
