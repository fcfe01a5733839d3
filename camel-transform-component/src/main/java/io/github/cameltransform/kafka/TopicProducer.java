package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.camel.KafkaHeaders;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Sends a message as one record. It waits for the acknowledgement, unless the exchange's source will. */
final class TopicProducer extends DefaultProducer {
    private final boolean synchronous;
    private @Nullable TopicOutput output;

    private TopicProducer(TopicEndpoint endpoint) {
        super(endpoint);
        synchronous = endpoint.settings().forProducer().getConfiguration().isSynchronous();
    }

    static Producer create(TopicEndpoint endpoint) {
        return new TopicProducer(endpoint);
    }

    @Override
    protected void doStart() {
        output = new TopicOutput((TopicEndpoint) getEndpoint());
    }

    @Override
    protected void doStop() {
        if (output != null) {
            output.close();
        }
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        PendingSends.Ticket ticket = PendingSends.ticket(exchange);
        try {
            ProducerRecord<byte[], byte[]> record = requireNonNull(output).recordFor(exchange);
            if (ticket == null || synchronous || !ticket.send(record, output.destinations)) {
                PendingSends.sendAlone(record, output.destinations);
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
