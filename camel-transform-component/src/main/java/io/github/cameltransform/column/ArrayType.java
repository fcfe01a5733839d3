package io.github.cameltransform.column;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.step.RowScripts;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list of one type. Without a rule for its elements, they pass unchecked. */
record ArrayType(@Nullable ValueRule elements) implements ValueType {
    /** A CSV field can hold an array or a map only as JSON text. */
    static @Nullable Object nested(Object value) {
        try {
            return value instanceof String text ? Json.parse(text) : value;
        } catch (TransformException notJson) {
            return value;
        }
    }

    /** An element that nothing checks, as a copy. */
    static @Nullable Object unchecked(@Nullable Object stored) {
        Object value = Deferred.resolve(stored);
        return value instanceof Temporal ? value : Json.parse(Json.text(stored));
    }

    @Override
    public Object convert(Object value) {
        if (!(nested(value) instanceof List<?> list)) {
            throw Values.isNot(value, "an array");
        }
        List<@Nullable Object> converted = new ArrayList<>(list.size());
        try {
            for (Object next : list) {
                converted.add(element(next));
            }
        } catch (TransformException misfit) {
            throw new TransformException(misfit.code(), "element " + converted.size() + ": " + misfit.reason());
        }
        return converted;
    }

    @Nullable
    Object element(@Nullable Object value) {
        return elements == null ? unchecked(value) : elements.read(value);
    }

    @Override
    public Object zero() {
        return List.of();
    }

    @Override
    public Object cut(Object converted) {
        List<@Nullable Object> cut = new ArrayList<>((List<?>) converted);
        cut.replaceAll(requireNonNull(elements)::cut);
        return cut;
    }

    @Override
    public boolean holdsTimes() {
        return elements != null && elements.type.holdsTimes();
    }

    @Override
    public RowScripts.Kind inScripts() {
        return RowScripts.Kind.NESTED;
    }

    @Override
    public String toString() {
        return "array";
    }
}
