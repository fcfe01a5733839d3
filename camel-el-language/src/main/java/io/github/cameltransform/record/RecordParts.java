package io.github.cameltransform.record;

import org.jspecify.annotations.Nullable;

/** A source whose parts are all at hand. */
public record RecordParts(
        @Nullable Object key,
        @Nullable Object value,
        Struct properties,
        @Nullable String topicName,
        @Nullable String destinationTopic,
        @Nullable Long eventTime)
        implements RecordSource {

    public static RecordParts ofValue(@Nullable Object value, @Nullable String topicName) {
        return new RecordParts(null, value, Struct.empty(), topicName, null, null);
    }
}
