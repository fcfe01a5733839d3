package io.github.cameltransform.format;

import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Header;
import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.Row;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TopicNames;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A whole record as one JSON object. Absent parts are left out. */
public final class Envelopes {
    public static final List<String> MEMBERS =
            List.of("key", "value", "properties", "topicName", "destinationTopic", "eventTime");

    private static final Header HEADER = Header.of(MEMBERS);

    private Envelopes() {}

    /** The record in an envelope. The topic applies if the envelope names none. */
    public static TransformRecord read(@Nullable Object stored, @Nullable String topic) {
        Struct envelope = Struct.from(stored);
        if (envelope == null) {
            throw wrong("it is " + Values.describe(Deferred.resolve(stored)) + ", not an object");
        }
        Map<String, @Nullable Object> members = new HashMap<>(envelope.storedMembers());
        for (String name : members.keySet()) {
            // Or the member would be lost without a word.
            if (!MEMBERS.contains(name)) {
                throw wrong("its members can only be " + String.join(", ", MEMBERS))
                        .reading(name);
            }
        }
        Struct properties = member(members, "properties", Struct.class, "an object");
        String topicName = member(members, "topicName", String.class, "text");
        String destination = member(members, "destinationTopic", String.class, "text");
        Number time = member(members, "eventTime", Number.class, "whole epoch millis");
        if (time != null && !Numbers.isLong(time)) {
            throw wrong("it must be whole epoch millis").reading("eventTime");
        }
        return new TransformRecord(new RecordParts(
                orNull(members.get("key")),
                orNull(members.get("value")),
                properties != null ? properties : Struct.empty(),
                topicName != null ? topicName : topic,
                destination == null ? null : TopicNames.require(destination),
                time == null ? null : time.longValue()));
    }

    private static @Nullable Object orNull(@Nullable Object stored) {
        return Deferred.resolve(stored) == null ? null : stored;
    }

    private static <T> @Nullable T member(
            Map<String, @Nullable Object> members, String name, Class<T> type, String expected) {
        Object value = Deferred.resolve(members.get(name));
        if (value != null && !type.isInstance(value)) {
            throw wrong("it must be " + expected).reading(name);
        }
        return type.cast(value);
    }

    private static TransformException wrong(String reason) {
        return new TransformException(ErrorCode.BAD_ENVELOPE, "the line is not an envelope: " + reason);
    }

    private static @Nullable Object[] parts(TransformRecord record) {
        return new @Nullable Object[] {
            record.storedKey(),
            record.storedValue(),
            record.properties().isEmpty() ? null : record.properties(),
            record.topicName(),
            record.destinationTopic(),
            record.eventTime()
        };
    }

    /** The envelope with all its members, absent ones as null. */
    public static Struct of(TransformRecord record) {
        return Row.of(HEADER, Arrays.asList(parts(record)));
    }

    public static void write(TransformRecord record, JsonWriter writer) {
        @Nullable Object[] parts = parts(record);
        writer.character('{');
        int first = writer.size();
        for (int index = 0; index < parts.length; index++) {
            if (parts[index] != null) {
                writer.member(writer.size() > first, MEMBERS.get(index), parts[index]);
            }
        }
        writer.character('}');
    }
}
