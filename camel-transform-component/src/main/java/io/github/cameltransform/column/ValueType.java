package io.github.cameltransform.column;

import io.github.cameltransform.step.RowScripts;
import org.jspecify.annotations.Nullable;

/** A type of column. Its text is its name. */
interface ValueType {
    /**
     * The value in this type, or a {@code TransformException}. The result shares no bytes with the input.
     *
     * @param value anything but null, decoded
     */
    Object convert(Object value);

    /** What denullify makes of null. */
    default @Nullable Object zero() {
        return null;
    }

    /** A converted value as it is written. */
    default Object cut(Object converted) {
        return converted;
    }

    /** Whether {@link #cut} does anything. */
    default boolean holdsTimes() {
        return false;
    }

    RowScripts.Kind inScripts();
}
