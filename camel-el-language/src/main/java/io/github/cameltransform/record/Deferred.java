package io.github.cameltransform.record;

import org.jspecify.annotations.Nullable;

/**
 * A value that is still in the form it arrived in. A <em>stored</em> value is a value or one of these; steps that only
 * move data pass stored values along, so what nothing reads is never decoded and leaves as it came.
 */
public abstract class Deferred {
    protected abstract @Nullable Object decode();

    public static @Nullable Object resolve(@Nullable Object stored) {
        return stored instanceof Deferred deferred ? deferred.decode() : stored;
    }
}
