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

    /** The record for a message. Its topic exists. */
    public ProducerRecord<byte[], byte[]> recordFor(Exchange exchange) {
        ProducerRecord<byte[], byte[]> record = outgoing.of(exchange);
        if (!record.topic().equals(topic)) {
            destinations.of(record.topic());
        }
        return record;
    }

    @Override
    public void close() {
        destinations.close();
    }
}
