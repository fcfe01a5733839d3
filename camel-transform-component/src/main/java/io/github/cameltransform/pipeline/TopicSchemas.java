package io.github.cameltransform.pipeline;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.format.RecordSchema;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.TypedValue;
import io.github.cameltransform.step.Part;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The schemas that a topic declares for its keys and values.
 *
 * @param unreadable a schema type that it declares, and that no step can read
 */
public record TopicSchemas(
        @Nullable RecordSchema key,
        @Nullable RecordSchema value,
        @Nullable SourceText unreadable) {
    public static final TopicSchemas NONE = new TopicSchemas(null, null, null);

    public static TopicSchemas of(List<TopicSpec> topics, @Nullable String name) {
        for (TopicSpec topic : topics) {
            if (topic.name().equals(name)) {
                return topic.schemas();
            }
        }
        return NONE;
    }

    public @Nullable RecordSchema of(Part part) {
        return part == Part.KEY ? key : value;
    }

    /** Whether keys and values are text, bytes or JSON. */
    public boolean arePlain() {
        return isPlain(key) && isPlain(value);
    }

    @SuppressWarnings("ReferenceEquality")
    public static boolean isPlain(@Nullable RecordSchema schema) {
        return schema == null || schema == RecordSchema.PLAIN;
    }

    /** A record from this topic. One from a sample in JSON becomes what it would be on Kafka. */
    public TransformRecord read(TransformRecord record) {
        return convert(record, (schema, stored) -> {
            if (isPlain(schema) || stored instanceof TypedValue || Struct.hasShape(stored)) {
                return stored;
            }
            boolean isBytes = stored instanceof Payload payload && !payload.isText();
            return isBytes ? schema.decode(requireNonNull(Payload.bytes(stored))) : schema.fit(stored);
        });
    }

    /** A record for this topic. */
    TransformRecord fit(TransformRecord record) {
        return convert(record, RecordSchema::fit);
    }

    @SuppressWarnings("ReferenceEquality")
    private TransformRecord convert(TransformRecord record, BiFunction<RecordSchema, Object, Object> conversion) {
        TransformRecord converted = record;
        for (Part part : Part.values()) {
            RecordSchema schema = of(part);
            Object stored = schema == null ? null : part.stored(record);
            try {
                if (stored instanceof Payload || stored instanceof TypedValue || Deferred.resolve(stored) != null) {
                    Object result = conversion.apply(requireNonNull(schema), requireNonNull(stored));
                    converted = result == stored ? converted : part.write(converted, result);
                }
            } catch (TransformException failure) {
                throw failure.within(part.toString());
            }
        }
        return converted;
    }
}
