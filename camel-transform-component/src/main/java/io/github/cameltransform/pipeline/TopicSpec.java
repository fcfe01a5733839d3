package io.github.cameltransform.pipeline;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A declared topic.
 *
 * @param create whether it is created if it does not exist
 * @param partitions of a topic that is created; 0, here and for the replicas, leaves the choice to the broker
 * @param config Kafka's settings for a topic that is created
 * @param deadLettersOf the topic whose failed records it must be large enough for
 */
public record TopicSpec(
        String name,
        boolean create,
        int partitions,
        int replicas,
        Map<String, String> config,
        Map<String, String> consumerSettings,
        Map<String, String> producerSettings,
        TopicSchemas schemas,
        @Nullable String deadLettersOf) {

    /** A topic that is created if it does not exist. */
    public static TopicSpec created(String name, int partitions, @Nullable String deadLettersOf) {
        return new TopicSpec(name, true, partitions, 0, Map.of(), Map.of(), Map.of(), TopicSchemas.NONE, deadLettersOf);
    }

    /** Without the settings, which may hold secrets. */
    @Override
    public String toString() {
        return name;
    }
}
