package io.github.cameltransform.group;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.JsonSyntaxException;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A whole record as bytes for the state: a JSON list of a label, key, value, properties, destination and time, whether
 * key and value are Base64 and, if any are, which properties.
 */
public final class RecordBytes {
    private final List<?> parts;

    public RecordBytes(byte[] stored) {
        parts = (List<?>) requireNonNull(Deferred.resolve(Json.parse(stored, 0, stored.length)));
    }

    public static byte[] of(@Nullable String label, TransformRecord record) {
        List<@Nullable Object> parts = new ArrayList<@Nullable Object>(Arrays.asList(
                label,
                record.storedKey(),
                record.storedValue(),
                record.properties(),
                record.destinationTopic(),
                record.eventTime(),
                record.key() instanceof byte[],
                record.value() instanceof byte[]));
        record.properties().forEach((name, property) -> {
            if (property instanceof byte[]) {
                parts.add(name);
            }
        });
        byte[] stored = requireNonNull(Payload.bytes(parts));
        if (stored.length > 2 * Json.MAX_DEPTH) {
            try {
                Json.endOfValue(stored, 0, stored.length);
            } catch (JsonSyntaxException tooDeep) {
                // The list around it is one level more, and what cannot be read back must not be saved.
                throw new TransformException(
                        ErrorCode.OVER_LIMIT, "the data is nested too deeply to be kept in the state");
            }
        }
        return stored;
    }

    public @Nullable String label() {
        return (String) parts.get(0);
    }

    public TransformRecord record(@Nullable String topic) {
        Struct properties = (Struct) parts.get(3);
        for (Object binary : parts.subList(8, parts.size())) {
            FieldName name = new FieldName((String) binary);
            properties = properties.with(name, Base64.getDecoder().decode((String) properties.member(name)));
        }
        return new TransformRecord(new RecordParts(
                content(1, 6),
                content(2, 7),
                properties,
                topic,
                (String) parts.get(4),
                parts.get(5) instanceof Number time ? time.longValue() : null));
    }

    private @Nullable Object content(int index, int isBytes) {
        Object content = parts.get(index);
        return parts.get(isBytes).equals(true) ? Base64.getDecoder().decode((String) content) : content;
    }
}
