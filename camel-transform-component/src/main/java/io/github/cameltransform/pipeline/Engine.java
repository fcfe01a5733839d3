package io.github.cameltransform.pipeline;

import java.util.Locale;

/** What runs a pipeline's flows on Kafka. */
public enum Engine {
    CAMEL,
    KAFKA_STREAMS;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
