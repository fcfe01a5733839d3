package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How far a client has come in each partition, with the sends of all records before that acknowledged. */
final class Offsets {
    private static final Logger LOG = LoggerFactory.getLogger(Offsets.class);

    private final Consumer<byte[], byte[]> client;
    private final Duration patience;
    private final Map<TopicPartition, OffsetAndMetadata> unconfirmed = new HashMap<>();

    Offsets(Consumer<byte[], byte[]> client, Duration patience) {
        this.client = client;
        this.patience = patience;
    }

    /** The offset that comes next in each partition when so many of a poll's records are done. */
    static Map<TopicPartition, Long> next(Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> polled, int done) {
        Map<TopicPartition, Long> next = new HashMap<>();
        int left = done;
        for (var entry : polled.entrySet()) {
            List<ConsumerRecord<byte[], byte[]>> records = entry.getValue();
            next.put(entry.getKey(), left < records.size() ? records.get(left).offset() : last(records) + 1);
            left = Math.max(0, left - records.size());
        }
        return next;
    }

    private static long last(List<ConsumerRecord<byte[], byte[]>> records) {
        return records.get(records.size() - 1).offset();
    }

    /** Notes that so many of a poll's records are done, and has the client go back to any others. */
    void advance(Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> polled, int done, String metadata) {
        next(polled, done).forEach((partition, next) -> {
            if (next <= last(requireNonNull(polled.get(partition)))) {
                client.seek(partition, next);
            }
            // Even with nothing done: a group that starts at the latest offset would skip these records next time.
            unconfirmed.put(partition, new OffsetAndMetadata(next, metadata));
        });
    }

    /** If this commit fails, the next one makes up for it. */
    void commitWithoutWaiting() {
        if (!unconfirmed.isEmpty()) {
            client.commitAsync(new HashMap<>(unconfirmed), (offsets, failure) -> {});
        }
    }

    /** Whether all is committed now. */
    boolean commit() {
        try {
            if (!unconfirmed.isEmpty()) {
                client.commitSync(new HashMap<>(unconfirmed), patience);
                unconfirmed.clear();
            }
        } catch (RetriableException | RebalanceInProgressException | CommitFailedException later) {
            LOG.warn("Offsets are not committed yet, so some records may be read again: {}", later.getMessage());
        }
        return unconfirmed.isEmpty();
    }

    /** Their next owner may get further, and we must not set it back. */
    void forget(Collection<TopicPartition> partitions) {
        unconfirmed.keySet().removeAll(partitions);
    }
}
