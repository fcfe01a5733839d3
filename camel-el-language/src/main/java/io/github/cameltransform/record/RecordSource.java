package io.github.cameltransform.record;

import org.jspecify.annotations.Nullable;

/** A record as it arrived. Parts are asked for only when a step reads them. The key and the value are stored values. */
public interface RecordSource {
    @Nullable
    Object value();

    @Nullable
    Object key();

    Struct properties();

    @Nullable
    String topicName();

    @Nullable
    String destinationTopic();

    @Nullable
    Long eventTime();
}
