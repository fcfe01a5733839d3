package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.camel.KafkaHeaders;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.camel.Exchange;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One Kafka client, as camel-kafka's thread sees it. A poll takes its records through the route, waits for their sends
 * and commits them, all before it returns. So no rebalance, pause or stop ever finds work half done.
 */
final class Poller implements InvocationHandler {
    private static final Logger LOG = LoggerFactory.getLogger(Poller.class);
    /** After this a poll hands back the rest of its records, so that a slow route stays in its group. */
    private static final long LONGEST_POLL_MILLIS = 3000;

    private final TopicConsumer owner;
    private final Cluster cluster;
    private final Consumer<byte[], byte[]> client;
    private final Codec codec;
    private final ConnectionWatch watch;
    private final long longestPollNanos;
    private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();
    private final @Nullable TopicEnd end;

    Poller(TopicConsumer owner, Cluster cluster, Properties properties, Codec codec) {
        this.owner = owner;
        this.cluster = cluster;
        this.codec = codec;
        client = cluster.consumer(properties);
        Object interval = properties.getOrDefault(ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, Integer.MAX_VALUE);
        longestPollNanos = TimeUnit.MILLISECONDS.toNanos(
                Math.min(LONGEST_POLL_MILLIS, Long.parseLong(interval.toString().strip()) / 3));
        watch = new ConnectionWatch(
                client, cluster.brokers(), owner.getEndpoint().getCamelContext());
        end = owner.isUntilEnd() ? new TopicEnd(client, owner::reachedEnd) : null;
    }

    Consumer<?, ?> asClient() {
        return (Consumer<?, ?>)
                Proxy.newProxyInstance(Consumer.class.getClassLoader(), new Class<?>[] {Consumer.class}, this);
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        switch (method.getName()) {
            case "poll" -> {
                poll((Duration) arguments[0]);
                return ConsumerRecords.empty();
            }
            case "close" -> {
                watch.close();
                client.close(Duration.ofSeconds(2));
                return null;
            }
            default -> {
                try {
                    return method.invoke(client, arguments);
                } catch (InvocationTargetException thrown) {
                    throw requireNonNull(thrown.getCause());
                }
            }
        }
    }

    private void poll(Duration timeout) {
        try {
            ConsumerRecords<byte[], byte[]> polled = client.poll(timeout);
            List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>(polled.count());
            polled.partitions().forEach(partition -> records.addAll(polled.records(partition)));
            PendingSends sends = new PendingSends();
            int entered = enterAll(records, sends);
            PendingSends.Failure failure = sends.await();
            advance(polled, failure == null ? entered : failure.index());
            commit();
            if (failure != null) {
                react(records.get(failure.index()), failure.cause());
            } else if (end != null && uncommitted.isEmpty()) {
                end.check();
            }
            if (failure != null || !owner.takesRecords()) {
                // The same records would come back at once.
                LockSupport.parkNanos(timeout.toNanos());
            }
        } catch (WakeupException | InterruptException stopping) {
            throw stopping;
        } catch (RuntimeException | Error failure) {
            // camel-kafka's own answer would be to skip a record.
            owner.end(new TopicException(
                    "cannot read the topic "
                            + owner.getEndpoint().getConfiguration().getTopic(),
                    failure));
            client.pause(client.assignment());
            LockSupport.parkNanos(timeout.toNanos());
        }
    }

    /** Takes records through the route until one fails or it is time to stop, and says how many entered. */
    private int enterAll(List<ConsumerRecord<byte[], byte[]>> records, PendingSends sends) {
        long start = System.nanoTime();
        int index = 0;
        while (index < records.size()
                && !sends.hasFailed()
                && owner.takesRecords()
                && System.nanoTime() - start < longestPollNanos) {
            Exchange exchange = owner.createExchange(false);
            sends.begin(exchange, index);
            try {
                exchange.setIn(new TopicMessage(exchange, records.get(index), codec));
                owner.getProcessor().process(exchange);
            } catch (Exception failure) {
                exchange.setException(failure);
            }
            if (exchange.isFailed()) {
                sends.fail(index, exchange.getException());
            } else if (exchange.isRollbackOnly() || exchange.isRollbackOnlyLast()) {
                sends.fail(index, new TopicException("the route marked it for rollback"));
            }
            owner.releaseExchange(exchange, false);
            index++;
        }
        return index;
    }

    /** Notes where each partition stands when so many of the poll's records are done, and goes back to any others. */
    private void advance(ConsumerRecords<byte[], byte[]> polled, int done) {
        int left = done;
        for (TopicPartition partition : polled.partitions()) {
            List<ConsumerRecord<byte[], byte[]>> records = polled.records(partition);
            long next;
            if (left < records.size()) {
                next = records.get(left).offset();
                client.seek(partition, next);
            } else {
                next = records.get(records.size() - 1).offset() + 1;
            }
            // Even with nothing done: a group that starts at the latest offset would skip these records next time.
            uncommitted.put(partition, new OffsetAndMetadata(next));
            left = Math.max(0, left - records.size());
        }
    }

    private void commit() {
        if (uncommitted.isEmpty()) {
            return;
        }
        uncommitted.keySet().retainAll(client.assignment());
        try {
            client.commitSync(uncommitted, cluster.patience());
            uncommitted.clear();
        } catch (RetriableException | RebalanceInProgressException | CommitFailedException later) {
            LOG.warn("Offsets are not committed yet, so some records may be read again: {}", later.getMessage());
        }
    }

    private void react(ConsumerRecord<byte[], byte[]> record, Exception cause) {
        if (cause instanceof InterruptException) {
            return;
        }
        TopicException failure =
                new TopicException(KafkaHeaders.origin(record.topic(), record.partition(), record.offset()), cause);
        if (cause instanceof TopicException && cause.getCause() instanceof RetriableException) {
            LOG.warn("Trying again from {}", failure.getMessage());
        } else {
            owner.end(failure);
        }
    }
}
