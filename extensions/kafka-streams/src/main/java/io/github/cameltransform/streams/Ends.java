package io.github.cameltransform.streams;

import io.github.cameltransform.kafka.TopicEndpoint;
import io.github.cameltransform.kafka.TopicException;
import io.github.cameltransform.kafka.TopicInput;
import io.github.cameltransform.kafka.TopicOutput;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.route.StreamsEngine;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.clients.CommonClientConfigs;
import org.jspecify.annotations.Nullable;

/** The topics that a flow reads and writes. They are read and written just as a route would. */
final class Ends implements AutoCloseable {
    final TopicInput input;
    final @Nullable TopicOutput output;
    final Map<ErrorPolicy, TopicOutput> deadLetters = new HashMap<>();

    Ends(StreamsEngine.Lowered lowered) {
        input = new TopicInput(lowered.input());
        TopicEndpoint results = lowered.output();
        output = results == null ? null : new TopicOutput(results);
        lowered.deadLetters().forEach((policy, topic) -> deadLetters.put(policy, new TopicOutput(topic)));
        String brokers = CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG;
        if (outputs()
                .anyMatch(other -> !Objects.equals(
                        other.settings().get(brokers), input.settings().get(brokers)))) {
            throw new TopicException(
                    "Kafka Streams reads and writes on one cluster: give the input, the output and the dead letters the same brokers, or use the engine camel");
        }
    }

    /** The results' first. */
    Stream<TopicOutput> outputs() {
        return Stream.concat(Stream.ofNullable(output), deadLetters.values().stream());
    }

    @Override
    public void close() {
        outputs().forEach(TopicOutput::close);
    }
}
