package io.github.cameltransform.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.TopicNames;
import io.github.cameltransform.record.TransformRecord;
import java.util.Collection;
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
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/** Makes the Kafka record for a message. What the route has not changed goes out as it came in. */
final class Outgoing {
    private final KafkaConfiguration configuration;
    private final Codec codec;
    private final MessageRecords records;
    private final Destinations destinations;
    private final boolean followsPartition;
    private final boolean plain;

    Outgoing(KafkaEndpoint endpoint, Properties settings, Destinations destinations) {
        this.configuration = endpoint.getConfiguration();
        this.codec = Codec.writing(settings, endpoint);
        this.records = new MessageRecords(endpoint.getCamelContext());
        this.destinations = destinations;
        followsPartition = !settings.containsKey(ProducerConfig.PARTITIONER_CLASS_CONFIG);
        plain = codec.isPlain() && configuration.getKey() == null && configuration.getPartitionKey() == null;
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
            Headers headers = codec.valueSerializer() == null
                    ? record.headers()
                    : new RecordHeaders(record.headers().toArray());
            byte[] value = value(message, topic, headers);
            Integer partition = partition(topic, record.key(), record.partition());
            return new ProducerRecord<>(topic, partition, time(record.timestamp()), record.key(), value, headers);
        }
        return exchange.getMessage().getBody() instanceof TransformRecord record
                ? fromRecord(record, deadLetter)
                : fromHeaders(exchange.getMessage(), deadLetter);
    }

    /** A body that is our record object has all its parts with it. */
    private ProducerRecord<byte[], byte[]> fromRecord(TransformRecord record, boolean deadLetter) {
        Headers headers = new RecordHeaders();
        record.properties().storedMembers().forEach((name, value) -> headers.add(name, Payload.bytes(value)));
        return new ProducerRecord<>(
                topic(deadLetter ? null : record.destinationTopic()),
                configuration.getPartitionKey(),
                time(record.eventTime()),
                Payload.bytes(record.storedKey()),
                Payload.bytes(record.storedValue()),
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
        byte[] key = arrived != null && arrived.arrivedWithKey(keyObject)
                ? arrived.record.key()
                : key(keyObject, topic, headers);
        byte[] value = arrived != null && arrived.arrivedAs(message.getBody())
                ? arrived.record.value()
                : value(message, topic, headers);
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

    private byte @Nullable [] key(@Nullable Object key, String topic, Headers headers) {
        Serializer<Object> serializer = codec.keySerializer();
        if (key != null && serializer != null) {
            return serializer.serialize(topic, headers, key);
        }
        return key instanceof byte[] bytes
                ? bytes
                : Payload.bytes(records.host().store(key));
    }

    private byte @Nullable [] value(Message message, String topic, Headers headers) {
        Object body = message.getBody();
        Serializer<Object> serializer = codec.valueSerializer();
        if (body != null && serializer != null) {
            return serializer.serialize(topic, headers, body);
        }
        return body instanceof byte[] bytes
                ? bytes
                : Payload.bytes(records.read(message).storedValue());
    }
}
