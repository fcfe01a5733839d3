package io.github.cameltransform.step;

import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.state.KeyedState;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How an engine may spread a keyed step's state: records that share any have the same key.
 *
 * @param single whether all records share some, so that the step must run in one place
 * @param opener gives the keys, with a table for what that needs, which need not be saved
 */
public record Partitioning(boolean single, Function<KeyedState, Keys> opener) {
    static final Partitioning SINGLE = new Partitioning(true, _ -> record -> null);

    /** For one thread at a time. */
    public interface Keys {
        /** Null for a record that needs no state. */
        @Nullable
        String of(TransformRecord record);

        /** All that the step needs of a record, beside its key and its time, if that is less than the record. */
        default @Nullable List<?> digest(TransformRecord record) {
            return null;
        }
    }

    static Partitioning by(Keys keys) {
        return new Partitioning(false, _ -> keys);
    }
}
