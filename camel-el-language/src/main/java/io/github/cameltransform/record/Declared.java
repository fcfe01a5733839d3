package io.github.cameltransform.record;

import org.jspecify.annotations.Nullable;

/** A computed value in a struct that has a schema, with what its step says of the field. */
public final class Declared extends Deferred {
    private final @Nullable Object value;
    private final @Nullable FieldType type;
    private final boolean optional;

    public Declared(@Nullable Object value, @Nullable FieldType type, boolean optional) {
        this.value = value;
        this.type = type;
        this.optional = optional;
    }

    /** What was computed, as a stored value. */
    public @Nullable Object stored() {
        return value;
    }

    public @Nullable FieldType type() {
        return type;
    }

    public boolean isOptional() {
        return optional;
    }

    @Override
    protected @Nullable Object decode() {
        return resolve(value);
    }
}
