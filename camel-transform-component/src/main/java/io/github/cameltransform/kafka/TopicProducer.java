package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.pipeline.TopicSpec;
import io.github.cameltransform.record.TopicNames;
import java.util.List;
import java.util.Properties;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Producer;
import org.apache.camel.component.kafka.KafkaEndpoint;
import org.apache.camel.support.DefaultProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Sends a message as one record. It waits for the acknowledgement, unless the exchange's source will. */
final class TopicProducer extends DefaultProducer {
    private final KafkaEndpoint kafka;
    private final List<TopicSpec> declared;
    private @Nullable Destinations destinations;
    private @Nullable Outgoing outgoing;

    private TopicProducer(TopicEndpoint endpoint, KafkaEndpoint kafka, List<TopicSpec> declared) {
        super(endpoint);
        this.kafka = kafka;
        this.declared = declared;
    }

    static Producer create(TopicEndpoint endpoint, ClientSettings settings, List<TopicSpec> declared) {
        return new TopicProducer(endpoint, settings.forProducer(), declared);
    }

    @Override
    protected void doStart() {
        String topic = kafka.getConfiguration().getTopic();
        if (!TopicNames.isValid(topic)) {
            throw new TopicException("a record is sent to one topic, and " + topic + " is not one");
        }
        TopicEndpoint front = (TopicEndpoint) getEndpoint();
        Cluster cluster = new Cluster(kafka, kafka.getKafkaClientFactory(), front.secrets());
        cluster.create(declared);
        Properties settings = cluster.producerProperties();
        destinations = new Destinations(cluster, settings);
        outgoing = new Outgoing(kafka, settings, destinations, requireNonNullElse(front.pipelineTopics(), List.of()));
        destinations.check(topic);
    }

    @Override
    protected void doStop() {
        if (destinations != null) {
            destinations.close();
        }
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        PendingSends.Ticket ticket = PendingSends.ticket(exchange);
        try {
            ProducerRecord<byte[], byte[]> record = requireNonNull(outgoing).of(exchange);
            if (ticket == null
                    || kafka.getConfiguration().isSynchronous()
                    || !ticket.send(record, requireNonNull(destinations))) {
                PendingSends.sendAlone(record, requireNonNull(destinations));
            }
        } catch (Exception failure) {
            // Camel's dead letter channel hides a failure of its own send, and the record would be committed.
            if (ticket != null && Outgoing.isDeadLetter(exchange)) {
                ticket.fail(failure);
            }
            throw failure;
        }
        forgetOverrides(exchange.getMessage());
    }

    /** As in camel-kafka, they hold for one send. */
    private static void forgetOverrides(Message message) {
        if (!(message instanceof TopicMessage own && own.hasOwnHeaders())) {
            message.removeHeader(KafkaHeaders.OVERRIDE_TOPIC);
            message.removeHeader(KafkaHeaders.OVERRIDE_TIMESTAMP);
        }
    }
}
