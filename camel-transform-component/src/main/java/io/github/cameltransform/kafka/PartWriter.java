package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.format.RecordSchema;
import io.github.cameltransform.pipeline.TopicSchemas;
import io.github.cameltransform.pipeline.TopicSpec;
import io.github.cameltransform.record.AvroRecords;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.TypedValue;
import io.github.cameltransform.step.Part;
import java.util.List;
import org.apache.camel.Message;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/** Gives the bytes of a record's key or of its value, by the topic's serializer or schema. */
final class PartWriter {
    private final Part part;
    private final Codec codec;
    private final List<TopicSpec> topics;
    private final MessageRecords records;
    private final boolean allPlain;

    PartWriter(Part part, Codec codec, List<TopicSpec> topics, MessageRecords records) {
        this.part = part;
        this.codec = codec;
        this.topics = topics;
        this.records = records;
        allPlain = topics.stream().allMatch(topic -> topic.schemas().arePlain());
    }

    /** For the message's body, or for its key. */
    byte @Nullable [] write(@Nullable Object object, Message message, String topic, Headers headers) {
        RecordSchema schema = schema(topic);
        Serializer<Object> serializer = codec.serializer(part, topic);
        if (serializer != null && TopicSchemas.isPlain(schema)) {
            return object == null ? null : serializer.serialize(topic, headers, object);
        } else if (object instanceof byte[] bytes && allPlain) {
            return bytes;
        }
        Object stored = stored(object, message);
        if (stored != null && schema == null && message instanceof TopicMessage own) {
            RecordSchema source = schema(own.record.topic());
            byte[] arrived = own.bytes(part);
            boolean isRecord = AvroRecords.structOf(object) != null;
            if ((isRecord && own.arrivedAs(part, object))
                    || (source != null && arrived != null && source.isDecodedFrom(arrived, stored))) {
                return arrived;
            } else if (isRecord
                    || (!TopicSchemas.isPlain(source) && message.getHeader(TransformConstants.RESULT_ID) == null)) {
                throw changed(topic);
            }
        }
        return object instanceof byte[] bytes && TopicSchemas.isPlain(schema) ? bytes : write(stored, topic, headers);
    }

    private @Nullable Object stored(@Nullable Object object, Message message) {
        TypedValue typed = allPlain ? null : MessageRecords.typed(message, object, part == Part.KEY);
        if (typed != null || object == null) {
            return typed;
        } else if (part == Part.VALUE) {
            return records.read(message).storedValue();
        }
        return object instanceof byte[] || object instanceof String
                ? Payload.ofKey(object)
                : records.host().store(object);
    }

    /** For a stored value. */
    byte @Nullable [] write(@Nullable Object stored, String topic, Headers headers) {
        RecordSchema schema = requireNonNullElse(schema(topic), RecordSchema.PLAIN);
        Serializer<Object> serializer = codec.serializer(part, topic);
        if (stored == null || serializer == null) {
            return stored == null ? null : schema.encode(stored);
        }
        Object object = MessageRecords.toJava(TopicSchemas.isPlain(schema) ? stored : schema.fit(stored));
        return object == null ? null : serializer.serialize(topic, headers, object);
    }

    private @Nullable RecordSchema schema(String topic) {
        return TopicSchemas.of(topics, topic).of(part);
    }

    /** Without its schema nobody could read an evolved record, and JSON among Avro would be no better. */
    private TopicException changed(String topic) {
        return new TopicException("the " + part + " came as Avro and has been changed, so the topic " + topic
                + " must say how it is written: declare its " + (part == Part.KEY ? "keySchema" : "schema")
                + " with the type avro, json or string, or name a serializer");
    }
}
