package io.github.cameltransform.kafka;

import io.github.cameltransform.record.Undecoded;
import io.github.cameltransform.step.Part;
import java.util.List;
import java.util.Properties;
import org.apache.camel.component.kafka.KafkaEndpoint;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerConfig;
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
    private final HeaderMapping headers;
    private final @Nullable Object forKey;
    private final @Nullable Object forValue;
    private final boolean defersFailure;

    private Codec(KafkaEndpoint endpoint, @Nullable Object forKey, @Nullable Object forValue, boolean defersFailure) {
        this.defersFailure = defersFailure;
        this.headers = new HeaderMapping(endpoint.getConfiguration());
        this.forKey = forKey;
        this.forValue = forValue;
    }

    /** A pipeline's error policy can deal with what a deserializer refuses. Any other step might take it for data. */
    static Codec reading(Properties settings, KafkaEndpoint endpoint, boolean forPipeline) {
        return new Codec(
                endpoint,
                create(settings, ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, true, ByteArrayDeserializer.class),
                create(settings, ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, false, ByteArrayDeserializer.class),
                forPipeline);
    }

    /** We write text as the string serializer does, and bytes without the damage that it would do them. */
    static Codec writing(Properties settings, KafkaEndpoint endpoint) {
        Class<?>[] own = {ByteArraySerializer.class, StringSerializer.class};
        return new Codec(
                endpoint,
                create(settings, ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, true, own),
                create(settings, ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, false, own),
                false);
    }

    private static @Nullable Object create(Properties settings, String name, boolean isKey, Class<?>... needless) {
        if (!(settings.get(name) instanceof Class<?> type)) {
            throw new TopicException(name + ": there is no class " + settings.get(name));
        }
        if (List.of(needless).contains(type)) {
            return null;
        }
        Object created = Utils.newInstance(type);
        if (created instanceof Serializer<?> serializer) {
            serializer.configure(Utils.propsToMap(settings), isKey);
        }
        if (created instanceof Deserializer<?> deserializer) {
            deserializer.configure(Utils.propsToMap(settings), isKey);
        }
        return created;
    }

    HeaderMapping headers() {
        return headers;
    }

    /** Whether a key and headers pass through as they are. */
    boolean isPlain() {
        return forKey == null && headers.isStock();
    }

    @Nullable
    Object readKey(ConsumerRecord<byte[], byte[]> record) {
        return read(forKey, record, record.key());
    }

    @Nullable
    Object readValue(ConsumerRecord<byte[], byte[]> record) {
        return read(forValue, record, record.value());
    }

    private @Nullable Object read(@Nullable Object reader, ConsumerRecord<?, ?> record, byte @Nullable [] bytes) {
        if (bytes == null || !(reader instanceof Deserializer<?> deserializer)) {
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
    Serializer<Object> serializer(Part part) {
        return (Serializer<Object>) (part == Part.KEY ? forKey : forValue);
    }
}
