package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.pipeline.TopicSpec;
import io.github.cameltransform.record.TopicNames;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Producer;
import org.apache.camel.component.kafka.KafkaEndpoint;
import org.apache.camel.support.DefaultProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** Sends a message as one record. It waits for the acknowledgement, unless the exchange's source will. */
final class TopicProducer extends DefaultProducer {
    private final KafkaEndpoint kafka;
    private final List<TopicSpec> declared;
    private @Nullable Destinations destinations;
    private @Nullable Outgoing outgoing;

    private TopicProducer(Endpoint endpoint, KafkaEndpoint kafka, List<TopicSpec> declared) {
        super(endpoint);
        this.kafka = kafka;
        this.declared = declared;
    }

    static Producer create(Endpoint endpoint, ClientSettings settings, List<TopicSpec> declared) {
        return new TopicProducer(endpoint, settings.forProducer(), declared);
    }

    @Override
    protected void doStart() {
        String topic = kafka.getConfiguration().getTopic();
        if (!TopicNames.isValid(topic)) {
            throw new TopicException("a record is sent to one topic, and " + topic + " is not one");
        }
        Cluster cluster = new Cluster(kafka, kafka.getKafkaClientFactory());
        cluster.create(declared);
        Properties settings = cluster.producerProperties();
        destinations = new Destinations(cluster, settings);
        outgoing = new Outgoing(kafka, settings, destinations);
        destinations.of(topic);
    }

    @Override
    protected void doStop() {
        if (destinations != null) {
            destinations.close();
        }
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        PendingSends batch = PendingSends.of(exchange);
        try {
            ProducerRecord<byte[], byte[]> record = requireNonNull(outgoing).of(exchange);
            if (batch != null && !kafka.getConfiguration().isSynchronous()) {
                send(record, batch);
            } else {
                PendingSends alone = new PendingSends();
                send(record, alone);
                PendingSends.Failure failure = alone.await();
                if (failure != null) {
                    throw failure.cause();
                }
            }
        } catch (Exception failure) {
            // Camel's dead letter channel hides a failure of its own send, and the record would be committed.
            if (batch != null && Outgoing.isDeadLetter(exchange)) {
                batch.failCurrent(failure);
            }
            throw failure;
        }
        forgetOverrides(exchange.getMessage());
    }

    private void send(ProducerRecord<byte[], byte[]> record, PendingSends batch) {
        Destinations all = requireNonNull(destinations);
        String topic = record.topic();
        Destinations.Destination destination = all.of(topic);
        batch.flushLater(all);
        Consumer<@Nullable Exception> answer = batch.expect();
        try {
            Future<?> unused = destination.send(record, (metadata, failure) -> answer.accept(explain(topic, failure)));
        } catch (RuntimeException notSent) {
            answer.accept(explain(topic, notSent));
        }
    }

    private static @Nullable Exception explain(String topic, @Nullable Exception failure) {
        return failure == null || failure instanceof InterruptException
                ? failure
                : new TopicException("cannot send to the topic " + topic, failure);
    }

    /** As in camel-kafka, they hold for one send. */
    private static void forgetOverrides(Message message) {
        if (!(message instanceof TopicMessage own && own.hasOwnHeaders())) {
            message.removeHeader(KafkaHeaders.OVERRIDE_TOPIC);
            message.removeHeader(KafkaHeaders.OVERRIDE_TIMESTAMP);
        }
    }
}
