package io.github.cameltransform.format;

import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.Struct;
import org.jspecify.annotations.Nullable;

/** How a key or a value is written as bytes. What does not fit fails the record. */
public interface RecordSchema {
    /** Text, bytes or JSON. */
    RecordSchema PLAIN = new RecordSchema() {
        @Override
        public Object decode(byte[] bytes) {
            return Payload.ofBody(bytes);
        }

        @Override
        public Object fit(Object stored) {
            // What JSON cannot hold, such as NaN, must fail now, while it is the record's own failure.
            return Struct.hasShape(stored) ? Payload.ofBody(Payload.encode(stored, false)) : stored;
        }

        @Override
        public byte @Nullable [] encode(Object stored) {
            return Payload.bytes(stored);
        }
    };

    /** The stored value that the bytes hold. */
    Object decode(byte[] bytes);

    /** A stored value as {@link #decode} would give it. */
    Object fit(Object stored);

    byte @Nullable [] encode(Object stored);

    /** Whether the stored value is what {@link #decode} gave for these bytes, and unchanged. */
    default boolean isDecodedFrom(byte[] bytes, Object stored) {
        return false;
    }
}
