package io.github.cameltransform.kafka;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.Metric;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Says when the brokers are gone and when they are back. A Kafka client only keeps trying. */
final class ConnectionWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ConnectionWatch.class);
    private static final int SECONDS = 5;

    private final Consumer<?, ?> client;
    private final String brokers;
    private final CamelContext context;
    private final ScheduledExecutorService timer;
    private long responses;
    private int secondsWithout;

    // On a thread of its own, as the client's may be waiting for a send.
    @SuppressWarnings("FutureReturnValueIgnored")
    ConnectionWatch(Consumer<?, ?> client, String brokers, CamelContext context) {
        this.client = client;
        this.brokers = brokers;
        this.context = context;
        timer = context.getExecutorServiceManager().newSingleThreadScheduledExecutor(this, "TopicConnection");
        timer.scheduleWithFixedDelay(this::look, 1, 1, TimeUnit.SECONDS);
    }

    private void look() {
        long before = responses;
        responses = metric("response-total");
        if (responses != before) {
            if (secondsWithout >= SECONDS) {
                LOG.info("Kafka at {} is back", brokers);
            }
            secondsWithout = 0;
            return;
        }
        // A client that waits for its share of the partitions hears nothing either.
        boolean joining = metric("assigned-partitions") == 0 && metric("connection-count") > 0;
        if (!joining && ++secondsWithout == SECONDS) {
            LOG.warn("Cannot reach Kafka at {}; waiting for it to come back", brokers);
        }
    }

    private long metric(String name) {
        long sum = 0;
        for (Metric metric : client.metrics().values()) {
            if (metric.metricName().name().equals(name) && metric.metricValue() instanceof Number value) {
                sum += value.longValue();
            }
        }
        return sum;
    }

    @Override
    public void close() {
        context.getExecutorServiceManager().shutdownNow(timer);
    }
}
