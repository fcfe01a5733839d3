package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.pipeline.TopicSpec;
import io.github.cameltransform.record.Undecoded;
import io.github.cameltransform.step.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import org.apache.camel.component.kafka.KafkaEndpoint;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** An endpoint's serializers or deserializers, and its header mapping. With none configured, bytes stay bytes. */
final class Codec {
    /** We write text as the string serializer does, and bytes without the damage that it would do them. */
    private static final List<Class<?>> NEEDLESS =
            List.of(ByteArrayDeserializer.class, ByteArraySerializer.class, StringSerializer.class);

    private final HeaderMapping headers;
    private final boolean defersFailure;
    private final Coders keys;
    private final Coders values;

    /** The serializers or deserializers of keys, or of values: the endpoint's, and those of topics that have their own. */
    private record Coders(Optional<Object> usual, Map<String, Optional<Object>> byTopic) {
        @Nullable
        Object of(String topic) {
            return byTopic.getOrDefault(topic, usual).orElse(null);
        }
    }

    private Codec(Properties settings, KafkaEndpoint endpoint, @Nullable List<TopicSpec> topics, boolean reads) {
        headers = new HeaderMapping(endpoint.getConfiguration());
        // A pipeline's error policy can deal with what a deserializer refuses. Any other step might take it for data.
        defersFailure = topics != null;
        keys = coders(Part.KEY, settings, endpoint, requireNonNullElse(topics, List.of()), reads);
        values = coders(Part.VALUE, settings, endpoint, requireNonNullElse(topics, List.of()), reads);
    }

    /** The topics are those that the endpoint's pipeline declares, if it has one. */
    static Codec reading(Properties settings, KafkaEndpoint endpoint, @Nullable List<TopicSpec> topics) {
        return new Codec(settings, endpoint, topics, true);
    }

    static Codec writing(Properties settings, KafkaEndpoint endpoint, List<TopicSpec> topics) {
        return new Codec(settings, endpoint, topics, false);
    }

    /** What a topic's options name is that topic's alone, but a destination that says nothing is written as the output is. */
    private static Coders coders(
            Part part, Properties settings, KafkaEndpoint endpoint, List<TopicSpec> topics, boolean reads) {
        String name = part + (reads ? ".deserializer" : ".serializer");
        List<String> own = List.of(endpoint.getConfiguration().getTopic().split(",", -1));
        Function<TopicSpec, Map<String, String>> options =
                reads ? TopicSpec::consumerSettings : TopicSpec::producerSettings;
        boolean inOptions = topics.stream()
                .anyMatch(topic ->
                        topic.name().equals(own.get(0)) && options.apply(topic).containsKey(name));
        Map<String, Optional<Object>> byTopic = new HashMap<>();
        own.stream().skip(1).filter(topic -> inOptions).forEach(topic -> byTopic.put(topic, Optional.empty()));
        for (TopicSpec topic : topics.stream()
                .filter(other -> !other.name().equals(own.get(0)))
                .toList()) {
            if (options.apply(topic).containsKey(name)) {
                Properties all = (Properties) settings.clone();
                all.putAll(options.apply(topic));
                endpoint.updateClassProperties(all);
                byTopic.put(topic.name(), create(all, name, part));
            } else if (inOptions && topic.schemas().of(part) != null) {
                byTopic.put(topic.name(), Optional.empty());
            }
        }
        return new Coders(create(settings, name, part), byTopic);
    }

    private static Optional<Object> create(Properties settings, String name, Part part) {
        if (!(settings.get(name) instanceof Class<?> type)) {
            throw new TopicException(name + ": there is no class " + settings.get(name));
        }
        if (NEEDLESS.contains(type)) {
            return Optional.empty();
        }
        Object created = Utils.newInstance(type);
        if (created instanceof Serializer<?> serializer) {
            serializer.configure(Utils.propsToMap(settings), part == Part.KEY);
        }
        if (created instanceof Deserializer<?> deserializer) {
            deserializer.configure(Utils.propsToMap(settings), part == Part.KEY);
        }
        return Optional.of(created);
    }

    HeaderMapping headers() {
        return headers;
    }

    /** Whether a key and headers pass through as they are. */
    boolean isPlain() {
        return keys.usual.isEmpty() && keys.byTopic.isEmpty() && headers.isStock();
    }

    @Nullable
    Object readKey(ConsumerRecord<byte[], byte[]> record) {
        return read(keys, record, record.key());
    }

    @Nullable
    Object readValue(ConsumerRecord<byte[], byte[]> record) {
        return read(values, record, record.value());
    }

    private @Nullable Object read(Coders readers, ConsumerRecord<?, ?> record, byte @Nullable [] bytes) {
        if (bytes == null || !(readers.of(record.topic()) instanceof Deserializer<?> deserializer)) {
            return bytes;
        }
        // Kafka gives each client a deserializer of its own; ours serves all the consumer's threads.
        synchronized (deserializer) {
            try {
                return deserializer.deserialize(record.topic(), record.headers(), bytes);
            } catch (RuntimeException refused) {
                if (!defersFailure || refused instanceof InterruptException) {
                    throw refused;
                }
                return new Undecoded(bytes, refused);
            }
        }
    }

    @SuppressWarnings("unchecked")
    @Nullable
    Serializer<Object> serializer(Part part, String topic) {
        return (Serializer<Object>) (part == Part.KEY ? keys : values).of(topic);
    }
}
