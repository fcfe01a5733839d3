package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.record.TopicNames;
import java.util.List;
import java.util.Properties;
import org.apache.camel.Exchange;
import org.apache.camel.component.kafka.KafkaEndpoint;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;

/** An endpoint's topic, settings and way of writing. */
public final class TopicOutput implements AutoCloseable {
    final Destinations destinations;
    private final String topic;
    private final Properties settings;
    private final Outgoing outgoing;

    /** Creates the topics that are declared so, and shows now what is wrong with its own or with the settings. */
    public TopicOutput(TopicEndpoint front) {
        KafkaEndpoint kafka = front.settings().forProducer();
        topic = kafka.getConfiguration().getTopic();
        if (!TopicNames.isValid(topic)) {
            throw new TopicException("a record is sent to one topic, and " + topic + " is not one");
        }
        Cluster cluster = new Cluster(kafka, kafka.getKafkaClientFactory(), front.secrets());
        cluster.create(front.declared());
        settings = cluster.producerProperties();
        destinations = new Destinations(cluster, settings);
        outgoing = new Outgoing(kafka, settings, destinations, requireNonNullElse(front.pipelineTopics(), List.of()));
        destinations.check(topic);
    }

    /** For a producer of the caller's own, with batches that the topic takes. */
    public Properties settings() {
        Properties fitting = (Properties) settings.clone();
        fitting.put(ProducerConfig.BATCH_SIZE_CONFIG, destinations.of(topic).batchSize());
        return fitting;
    }

    ProducerRecord<byte[], byte[]> recordFor(Exchange exchange) {
        return outgoing.of(exchange);
    }

    /** The record for a message, for a caller that could not tell whose send a broker has refused. */
    public ProducerRecord<byte[], byte[]> fittingRecordFor(Exchange exchange) {
        ProducerRecord<byte[], byte[]> record = outgoing.of(exchange);
        int largest = destinations.of(record.topic()).largest();
        if (record.value() != null
                && record.value().length > largest
                && "none".equals(settings.getOrDefault(ProducerConfig.COMPRESSION_TYPE_CONFIG, "none"))) {
            throw new TopicException("cannot send to the topic " + record.topic() + ": the value has "
                    + record.value().length + " bytes, and its max.message.bytes is " + largest);
        }
        return record;
    }

    @Override
    public void close() {
        destinations.close();
    }
}
