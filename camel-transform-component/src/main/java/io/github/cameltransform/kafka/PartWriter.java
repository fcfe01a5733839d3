package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.format.RecordSchema;
import io.github.cameltransform.pipeline.TopicSchemas;
import io.github.cameltransform.pipeline.TopicSpec;
import io.github.cameltransform.record.AvroRecords;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.step.Part;
import java.util.List;
import java.util.Objects;
import org.apache.camel.Message;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/** Gives the bytes of a record's key or of its value, by the topic's serializer or schema. */
final class PartWriter {
    private final Part part;
    private final @Nullable Serializer<Object> serializer;
    private final List<TopicSpec> topics;
    private final MessageRecords records;

    PartWriter(Part part, Codec codec, List<TopicSpec> topics, MessageRecords records) {
        this.part = part;
        this.serializer = codec.serializer(part);
        this.topics = topics;
        this.records = records;
    }

    /** For the message's body, or for its key. */
    byte @Nullable [] write(@Nullable Object object, Message message, String topic, Headers headers) {
        RecordSchema schema = schema(topic);
        if (object == null) {
            return null;
        } else if (serializer != null && TopicSchemas.isPlain(schema)) {
            return serializer.serialize(topic, headers, object);
        } else if (schema == null && message instanceof TopicMessage own && cameAsAvro(own, object)) {
            return asArrived(own, object, topic);
        } else if (object instanceof byte[] bytes && TopicSchemas.isPlain(schema)) {
            return bytes;
        }
        if (part == Part.VALUE) {
            return write(records.read(message).storedValue(), topic, headers);
        }
        boolean isRaw = object instanceof byte[] || object instanceof String;
        return write(isRaw ? Payload.ofKey(object) : records.host().store(object), topic, headers);
    }

    /** For a stored value. */
    byte @Nullable [] write(@Nullable Object stored, String topic, Headers headers) {
        RecordSchema schema = requireNonNullElse(schema(topic), RecordSchema.PLAIN);
        if (stored == null) {
            return null;
        } else if (serializer == null) {
            return schema.encode(stored);
        }
        Object object = MessageRecords.toJava(schema.fit(stored));
        return object == null ? null : serializer.serialize(topic, headers, object);
    }

    private @Nullable RecordSchema schema(String topic) {
        TopicSchemas schemas = TopicSchemas.of(topics, topic);
        return part == Part.KEY ? schemas.key() : schemas.value();
    }

    private boolean cameAsAvro(TopicMessage message, Object object) {
        return !TopicSchemas.isPlain(schema(message.record.topic()))
                || (!(object instanceof byte[]) && AvroRecords.isRecord(object));
    }

    /** Without its schema nobody could read an evolved record, and JSON among Avro would be no better. */
    private byte @Nullable [] asArrived(TopicMessage message, Object object, String topic) {
        byte[] bytes = message.bytes(part);
        RecordSchema source = schema(message.record.topic());
        if (message.arrivedAs(part, object)
                || (source != null && bytes != null && isSame(object, source.decode(bytes)))) {
            return bytes;
        }
        throw new TopicException("the " + part + " is Avro and has been changed, so the topic " + topic
                + " must say how it is written: declare its " + (part == Part.KEY ? "keySchema" : "schema")
                + " with the type avro, json or string, or name a serializer");
    }

    /** What is no record stands in a message as its text, in bytes. */
    private static boolean isSame(Object object, Object decoded) {
        return Objects.deepEquals(
                object, object instanceof byte[] ? Payload.bytes(decoded) : MessageRecords.toJava(decoded));
    }
}
