package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.kafka.PendingSends;
import io.github.cameltransform.kafka.TopicEndpoint;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.route.BodyForm;
import io.github.cameltransform.route.Endpoints;
import io.github.cameltransform.settings.Address;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/** Sends the command's own records to Kafka. Those of one block share a wait for their acknowledgements. */
final class TopicWriter implements AutoCloseable {
    private final CamelContext context;
    private final Endpoints endpoints;
    private final Map<String, Producer> producers = new ConcurrentHashMap<>();
    private @Nullable Producer forDestinations;
    private @Nullable PendingSends block;

    TopicWriter(CamelContext context, Endpoints endpoints) {
        this.context = context;
        this.endpoints = endpoints;
    }

    /** Connects now, so that a fault shows before any record is read. */
    void open(Address address, Endpoint endpoint) {
        producers.computeIfAbsent(address.text(), _ -> start(endpoint));
    }

    private static Producer start(Endpoint endpoint) {
        try {
            Producer producer = endpoint.createProducer();
            ServiceHelper.startService(endpoint, producer);
            return producer;
        } catch (Exception failure) {
            throw Stop.of(failure);
        }
    }

    /** A producer that sends each message to the topic in its header. The first such topic gives it its endpoint. */
    synchronized Producer forDestinations(String topic) {
        if (forDestinations == null) {
            forDestinations = start(endpoints.endpoint(new Address(SourceText.of("destination", topic))));
        }
        return forDestinations;
    }

    /** Sends a record to its destination if it has one, or else to an address that was opened. */
    void send(TransformRecord record, @Nullable Address address) {
        send(record, address, new DefaultExchange(context));
    }

    void sendDeadLetter(TransformRecord letter, Address address, TransformException failure) {
        Exchange exchange = new DefaultExchange(context);
        TransformConstants.describe(failure).forEach(exchange::setProperty);
        send(letter.withDestinationTopic(null), address, exchange);
    }

    private void send(TransformRecord record, @Nullable Address address, Exchange exchange) {
        Producer producer = address == null
                ? forDestinations(requireNonNull(record.destinationTopic()))
                : requireNonNull(producers.get(address.text()));
        (producer.getEndpoint() instanceof TopicEndpoint ? BodyForm.RECORD : BodyForm.BYTES)
                .fill(record, exchange.getMessage());
        if (block == null) {
            block = new PendingSends();
        }
        block.begin(exchange, 0);
        try {
            producer.process(exchange);
            if (exchange.isFailed()) {
                throw exchange.getException();
            }
        } catch (Exception failure) {
            throw Stop.of(failure);
        }
    }

    void flush() {
        PendingSends.Failure failure = block == null ? null : block.await();
        block = null;
        if (failure != null) {
            throw Stop.of(failure.cause());
        }
    }

    @Override
    public synchronized void close() {
        ServiceHelper.stopService(producers.values(), forDestinations);
    }
}
