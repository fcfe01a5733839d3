package io.github.cameltransform.route;

import io.github.cameltransform.kafka.TopicEndpoint;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.step.Tally;
import java.util.Map;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;

/** Kafka Streams. The extension that has it is found by ServiceLoader. */
public interface StreamsEngine {
    /**
     * A flow from topics to topics, with its endpoints.
     *
     * @param output null if the flow ends in calls
     */
    record Lowered(
            Pipeline pipeline,
            Flow flow,
            TopicEndpoint input,
            @Nullable TopicEndpoint output,
            Map<ErrorPolicy, TopicEndpoint> deadLetters,
            Tally tally) {}

    /** A consumer that runs the whole flow by itself, and gives its route no exchange. */
    org.apache.camel.Consumer consumer(Lowered lowered, Processor route);
}
