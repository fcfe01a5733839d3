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
    private static final int SECONDS = 3;

    private final Consumer<?, ?> client;
    private final String brokers;
    private final CamelContext context;
    private final ScheduledExecutorService timer;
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
        boolean none = client.metrics().values().stream().anyMatch(ConnectionWatch::countsNoConnection);
        if (!none && secondsWithout >= SECONDS) {
            LOG.info("Kafka at {} is back", brokers);
        }
        secondsWithout = none ? secondsWithout + 1 : 0;
        if (secondsWithout == SECONDS) {
            LOG.warn("Cannot reach Kafka at {}; waiting for it to come back", brokers);
        }
    }

    private static boolean countsNoConnection(Metric metric) {
        return metric.metricName().name().equals("connection-count")
                && metric.metricValue() instanceof Number count
                && count.intValue() == 0;
    }

    @Override
    public void close() {
        context.getExecutorServiceManager().shutdownNow(timer);
    }
}
