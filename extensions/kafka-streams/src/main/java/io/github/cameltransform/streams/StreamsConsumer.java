package io.github.cameltransform.streams;

import io.github.cameltransform.kafka.TopicException;
import io.github.cameltransform.route.StreamsEngine;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultConsumer;
import org.jspecify.annotations.Nullable;

/** A route's consumer that is one application of Kafka Streams, from the route's start to its stop. */
final class StreamsConsumer extends DefaultConsumer {
    private final StreamsEngine.Lowered lowered;
    private @Nullable Application application;

    StreamsConsumer(StreamsEngine.Lowered lowered, Processor route) {
        super(lowered.input(), route);
        this.lowered = lowered;
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        if (lowered.input().isUntilEnd()
                && lowered.flow().isKeyed()
                && lowered.pipeline().state().flushAtEnd()) {
            throw new TopicException(
                    "Kafka Streams cannot release groups at the end of the input, as other instances may go on: remove flush-at-end, and give the step a timeout");
        }
        Ends ends = new Ends(lowered);
        try {
            application = new Application(lowered, ends, failure -> ends.input.end(getRoute(), failure));
        } catch (RuntimeException failure) {
            ends.close();
            throw failure;
        }
    }

    @Override
    protected void doStop() throws Exception {
        Application running = application;
        application = null;
        if (running != null) {
            running.close();
        }
        super.doStop();
    }
}
