package io.github.cameltransform.streams;

import io.github.cameltransform.route.StreamsEngine;
import org.apache.camel.Processor;

/** What the other jars find of this one. */
public final class StreamsExtension implements StreamsEngine {
    @Override
    public org.apache.camel.Consumer consumer(Lowered lowered, Processor route) {
        return new StreamsConsumer(lowered, route);
    }
}
