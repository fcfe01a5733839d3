package io.github.cameltransform.kafka;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.step.Lookahead;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.camel.Exchange;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes each poll's records through the route, and commits them once their sends are acknowledged. With a backlog, one
 * poll's sends are on their way while the next goes through the route; never more than that, so memory is bounded.
 */
final class Poller {
    private static final Logger LOG = LoggerFactory.getLogger(Poller.class);
    /** After this a poll hands back the rest of its records, so that a slow route stays in its group. */
    private static final long LONGEST_POLL_MILLIS = 3000;
    /** So many records in one poll suggest that more are waiting. */
    private static final int BACKLOG = 200;

    private final TopicConsumer owner;
    private final Consumer<byte[], byte[]> client;
    private final Codec codec;
    private final Offsets offsets;
    private final Keepers keepers;
    private final long longestPollNanos;
    private final @Nullable TopicEnd end;
    private final @Nullable String firstNode;
    private final MessageRecords reader;
    private boolean mayOverlap;
    private boolean broken;
    private volatile boolean uncommitted;
    private @Nullable Poll unsettled;

    /** @param entered how many of the records went into the route */
    private record Poll(
            Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> polled,
            List<ConsumerRecord<byte[], byte[]>> records,
            int entered,
            PendingSends sends) {}

    Poller(
            TopicConsumer owner,
            Consumer<byte[], byte[]> client,
            Offsets offsets,
            Keepers keepers,
            Properties settings,
            Codec codec) {
        this.keepers = keepers;
        this.owner = owner;
        this.client = client;
        this.offsets = offsets;
        this.codec = codec;
        firstNode = Upcoming.firstNode(owner.definition());
        reader = new MessageRecords(owner.getEndpoint().getCamelContext());
        int interval = Cluster.number(settings, ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG, Integer.MAX_VALUE);
        longestPollNanos = TimeUnit.MILLISECONDS.toNanos(Math.min(LONGEST_POLL_MILLIS, interval / 3));
        end = owner.isUntilEnd() ? new TopicEnd(client, this::reachedEnd) : null;
    }

    private void reachedEnd() {
        keepers.finish();
        owner.reachedEnd();
    }

    /** For a caller that will call {@link #giveUp} before a rebalance. */
    void allowOverlap() {
        mayOverlap = true;
    }

    /** Whether records have entered the route that are not committed. */
    boolean hasUncommitted() {
        return uncommitted;
    }

    void poll(Duration timeout) {
        try {
            boolean sound = !broken && take(client.poll(timeout));
            if (!sound || !owner.takesRecords()) {
                // The same records would come back at once.
                LockSupport.parkNanos(timeout.toNanos());
            }
        } catch (WakeupException | InterruptException stopping) {
            // The client may be past records that were not done, so no later poll may be committed.
            broken = true;
            throw stopping;
        } catch (RuntimeException | Error failure) {
            // camel-kafka's own answer would be to skip a record. Whatever was polled now stays uncommitted.
            owner.end(new TopicException(
                    "cannot read the topic "
                            + owner.getEndpoint().getConfiguration().getTopic(),
                    failure));
            unsettled = null;
            broken = true;
        } finally {
            keepers.abort();
        }
    }

    private boolean take(ConsumerRecords<byte[], byte[]> fetched) {
        Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> polled = new LinkedHashMap<>();
        fetched.partitions().forEach(partition -> polled.put(partition, fetched.records(partition)));
        if (!isReady()) {
            polled.forEach((partition, records) ->
                    client.seek(partition, records.get(0).offset()));
            return false;
        }
        boolean pastEnd = end != null && end.trim(polled);
        Poll before = unsettled;
        unsettled = null;
        Poll poll = enter(polled, before);
        if (before != null && before.sends.await() != null) {
            // Nothing counts as done that came after a record that is not.
            PendingSends.Failure later = poll.sends.await();
            keepers.abort();
            offsets.advance(polled, 0, keepers.metadata());
            settle(before);
            if (later != null && !later.isPassing()) {
                react(poll, later);
            }
            return false;
        }
        if (before != null) {
            offsets.advance(before.polled, before.entered, keepers.metadata());
        }
        if (mayOverlap
                && keepers.isEmpty()
                && !pastEnd
                && poll.entered >= BACKLOG
                && poll.entered == poll.records.size()
                && !poll.sends.hasFailed()) {
            offsets.commitWithoutWaiting();
            unsettled = poll;
            return true;
        }
        boolean settled = settle(poll);
        if (settled && end != null) {
            end.check();
        }
        return settled;
    }

    /** Whether records may enter: the keyed states fit the group, and none has results that wait to be sent. */
    private boolean isReady() {
        try {
            keepers.check();
        } catch (RetriableException away) {
            return false;
        }
        return deliver();
    }

    private boolean deliver() {
        Exception cause = keepers.deliver();
        if (cause != null) {
            uncommitted = true;
            react("a released group stays in the state", new PendingSends.Failure(0, cause));
        }
        return cause == null;
    }

    void giveUp(Collection<TopicPartition> partitions) {
        Poll poll = unsettled;
        unsettled = null;
        try {
            if (poll != null) {
                settle(poll);
            }
        } finally {
            offsets.forget(partitions);
        }
    }

    /** Takes records through the route until one fails or it is time to stop. */
    private Poll enter(Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> polled, @Nullable Poll before) {
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        polled.values().forEach(records::addAll);
        PendingSends sends = before == null ? new PendingSends() : new PendingSends(before.sends);
        long start = System.nanoTime();
        BooleanSupplier wantsMore = () -> owner.takesRecords()
                && System.nanoTime() - start < longestPollNanos
                && (keepers.isEmpty() || !keepers.areFull());
        int index = 0;
        try (Lookahead ahead = new Lookahead(
                later -> later < records.size() && wantsMore.getAsBoolean() ? peek(records.get(later)) : null)) {
            Upcoming upcoming = new Upcoming(firstNode, ahead);
            while (index < records.size()
                    && !sends.hasFailed()
                    && (before == null || !before.sends.hasFailed())
                    && (ahead.hasCalledFrom(index) || wantsMore.getAsBoolean())) {
                if (index == 0) {
                    uncommitted = true;
                }
                ahead.moveTo(index);
                process(records.get(index), index, sends, upcoming);
                index++;
            }
        }
        sends.close();
        return new Poll(polled, records, index, sends);
    }

    /** In a message of its own, as other threads will read it. */
    private TransformRecord peek(ConsumerRecord<byte[], byte[]> record) {
        Exchange exchange = owner.getEndpoint().createExchange();
        exchange.setIn(new TopicMessage(exchange, record, codec));
        return reader.read(exchange.getIn());
    }

    private void process(ConsumerRecord<byte[], byte[]> record, int index, PendingSends sends, Upcoming upcoming) {
        Exchange exchange = owner.createExchange(false);
        PendingSends.Ticket ticket = sends.begin(exchange, index);
        ticket.setPolled(record, keepers, upcoming);
        try {
            exchange.setIn(new TopicMessage(exchange, record, codec));
            owner.getProcessor().process(exchange);
        } catch (Exception failure) {
            exchange.setException(failure);
        }
        if (exchange.isFailed()) {
            ticket.fail(exchange.getException());
        } else if (exchange.isRollbackOnly() || exchange.isRollbackOnlyLast()) {
            ticket.fail(new TopicException("the route marked it for rollback"));
        }
        owner.releaseExchange(exchange, false);
    }

    /** Waits for a poll's sends, commits what is done, and says whether all went well. */
    private boolean settle(Poll poll) {
        PendingSends.Failure failure = poll.sends.await();
        int done = poll.sends.done(poll.entered);
        keepers.save(poll.polled, done);
        offsets.advance(poll.polled, done, keepers.metadata());
        // In this order, so that a group without lag has sent all its results.
        boolean committed = deliver() && offsets.commit();
        uncommitted = !committed || failure != null;
        if (failure != null) {
            react(poll, failure);
        }
        return committed && failure == null;
    }

    private void react(Poll poll, PendingSends.Failure failed) {
        if (!(failed.cause() instanceof InterruptException)) {
            ConsumerRecord<byte[], byte[]> record = poll.records.get(failed.index());
            react(KafkaHeaders.origin(record.topic(), record.partition(), record.offset()), failed);
        }
    }

    private void react(String place, PendingSends.Failure failed) {
        TopicException failure = new TopicException(place, failed.cause());
        if (failed.isPassing()) {
            LOG.warn("Trying again: {}", failure.getMessage());
        } else {
            owner.end(failure);
        }
    }
}
