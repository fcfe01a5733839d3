package io.github.cameltransform.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.pipeline.TopicSchemas;
import io.github.cameltransform.pipeline.TopicSpec;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.TopicNames;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.step.Part;
import java.util.Collection;
import java.util.List;
import java.util.Properties;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Message;
import org.apache.camel.component.kafka.KafkaConfiguration;
import org.apache.camel.component.kafka.KafkaEndpoint;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** Makes the Kafka record for a message. What the route has not changed goes out as it came in. */
final class Outgoing {
    private final KafkaConfiguration configuration;
    private final Codec codec;
    private final PartWriter keys;
    private final PartWriter values;
    private final Destinations destinations;
    private final boolean followsPartition;
    private final boolean plain;

    Outgoing(KafkaEndpoint endpoint, Properties settings, Destinations destinations, List<TopicSpec> topics) {
        this.configuration = endpoint.getConfiguration();
        this.codec = Codec.writing(settings, endpoint, topics);
        MessageRecords records = new MessageRecords(endpoint.getCamelContext());
        keys = new PartWriter(Part.KEY, codec, topics, records);
        values = new PartWriter(Part.VALUE, codec, topics, records);
        this.destinations = destinations;
        followsPartition = !settings.containsKey(ProducerConfig.PARTITIONER_CLASS_CONFIG);
        plain = codec.isPlain()
                && TopicSchemas.isPlain(
                        TopicSchemas.of(topics, configuration.getTopic()).key())
                && configuration.getKey() == null
                && configuration.getPartitionKey() == null;
    }

    /** Whether an error handler is sending the message, because it failed. */
    static boolean isDeadLetter(Exchange exchange) {
        // The caught exception alone would not do: it stays on an exchange that has recovered.
        return exchange.getProperty(ExchangePropertyKey.FATAL_FALLBACK_ERROR_HANDLER) instanceof Collection<?> handlers
                && !handlers.isEmpty()
                && exchange.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT) != null;
    }

    ProducerRecord<byte[], byte[]> of(Exchange exchange) {
        boolean deadLetter = isDeadLetter(exchange);
        if (plain && !deadLetter && exchange.getMessage() instanceof TopicMessage message && message.hasOwnHeaders()) {
            ConsumerRecord<byte[], byte[]> record = message.record;
            String topic = configuration.getTopic();
            Headers headers = codec.serializer(Part.VALUE, topic) == null
                    ? record.headers()
                    : new RecordHeaders(record.headers().toArray());
            byte[] value = values.write(message.getBody(), message, topic, headers);
            Integer partition = partition(topic, record.key(), record.partition());
            return new ProducerRecord<>(topic, partition, time(record.timestamp()), record.key(), value, headers);
        }
        return exchange.getMessage().getBody() instanceof TransformRecord record
                ? fromRecord(record, deadLetter || exchange.getProperty(TransformConstants.ERROR_CODE) != null)
                : fromHeaders(exchange.getMessage(), deadLetter);
    }

    /** A body that is our record object has all its parts with it. */
    private ProducerRecord<byte[], byte[]> fromRecord(TransformRecord record, boolean deadLetter) {
        Headers headers = new RecordHeaders();
        record.properties().storedMembers().forEach((name, value) -> headers.add(name, Payload.bytes(value)));
        String topic = topic(deadLetter ? null : record.destinationTopic());
        // The topic's schema or serializer may be just what a failed record does not suit.
        return new ProducerRecord<>(
                topic,
                configuration.getPartitionKey(),
                time(record.eventTime()),
                deadLetter ? Payload.bytes(record.storedKey()) : keys.write(record.storedKey(), topic, headers),
                deadLetter ? Payload.bytes(record.storedValue()) : values.write(record.storedValue(), topic, headers),
                headers);
    }

    private String topic(@Nullable String destination) {
        return destination == null ? configuration.getTopic() : TopicNames.require(destination);
    }

    private ProducerRecord<byte[], byte[]> fromHeaders(Message message, boolean deadLetter) {
        // A record that failed must not reach the topic that it was bound for.
        String destination = deadLetter ? null : message.getHeader(KafkaHeaders.OVERRIDE_TOPIC, String.class);
        String topic = topic(destination);
        Headers headers = codec.headers().write(message.getHeaders(), message.getExchange());
        Object keyObject =
                configuration.getKey() != null ? configuration.getKey() : message.getHeader(KafkaHeaders.KEY);
        TopicMessage arrived = deadLetter && message instanceof TopicMessage own ? own : null;
        byte[] key = arrived != null && arrived.arrivedAs(Part.KEY, keyObject)
                ? arrived.record.key()
                : keys.write(keyObject, message, topic, headers);
        byte[] value = arrived != null && arrived.arrivedAs(Part.VALUE, message.getBody())
                ? arrived.record.value()
                : values.write(message.getBody(), message, topic, headers);
        if (deadLetter) {
            addCause(message.getExchange(), headers);
        }
        Integer partition = deadLetter ? null : message.getHeader(KafkaHeaders.PARTITION_KEY, Integer.class);
        if (configuration.getPartitionKey() != null) {
            partition = configuration.getPartitionKey();
        } else if (partition == null) {
            partition = partition(topic, key, message.getHeader(KafkaHeaders.PARTITION, Integer.class));
        }
        Long time = message.getHeader(KafkaHeaders.OVERRIDE_TIMESTAMP, Long.class);
        return new ProducerRecord<>(
                topic,
                partition,
                time(time != null ? time : message.getHeader(KafkaHeaders.TIMESTAMP, Long.class)),
                key,
                value,
                headers);
    }

    private static void addCause(Exchange exchange, Headers headers) {
        TransformConstants.ERROR_NAMES.forEach(headers::remove);
        TransformConstants.describe(
                        exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Exception.class), exchange.getMessage())
                .forEach((name, text) -> headers.add(name, text.toString().getBytes(UTF_8)));
    }

    /** Kafka would scatter records without a key, and so lose the order that they had in their partition. */
    private @Nullable Integer partition(String topic, byte @Nullable [] key, @Nullable Integer source) {
        return key == null && source != null && followsPartition
                ? Integer.valueOf(source % destinations.of(topic).partitions())
                : null;
    }

    private static @Nullable Long time(@Nullable Long millis) {
        return millis == null || millis == ConsumerRecord.NO_TIMESTAMP ? null : millis;
    }
}
