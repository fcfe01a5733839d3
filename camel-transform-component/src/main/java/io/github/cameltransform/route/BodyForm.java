package io.github.cameltransform.route;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Trees;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** The form of a message's body. A record that has no message of its own leaves in the form of those it was made from. */
public enum BodyForm {
    TEXT,
    BYTES,
    JAVA,
    RECORD;

    /** The form of a body; null for a tombstone, which has none. */
    static @Nullable BodyForm of(TransformRecord record) {
        Message origin = MessageRecords.origin(record);
        if (origin == null) {
            return RECORD;
        } else if (record.storedValue() instanceof Payload payload) {
            return payload.isText() ? TEXT : BYTES;
        }
        return record.storedValue() == null ? null : JAVA;
    }

    /** Puts a record into a message that has no headers. A property's name cannot steer Camel. */
    public void fill(TransformRecord record, Message message) {
        if (this == RECORD) {
            message.setBody(record);
            return;
        }
        Object value = record.storedValue();
        message.setBody(
                this == BYTES
                        ? Payload.bytes(value)
                        : this == JAVA || record.value() == null
                                ? Trees.copy(value)
                                : Payload.encode(requireNonNull(value), true));
        record.properties()
                .forEach((name, content) -> message.setHeader(
                        KafkaHeaders.couldSteerCamel(name) ? KafkaHeaders.ESCAPE + name : name, Trees.copy(content)));
        setUnlessNull(message, KafkaHeaders.KEY, Trees.copy(record.key()));
        setUnlessNull(message, KafkaHeaders.OVERRIDE_TOPIC, record.destinationTopic());
        setUnlessNull(message, KafkaHeaders.TIMESTAMP, record.eventTime());
    }

    private static void setUnlessNull(Message message, String name, @Nullable Object header) {
        if (header != null) {
            message.setHeader(name, header);
        }
    }
}
