package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Holds a client to what its partitions held when it first had them, and notices when it has read all that. */
final class TopicEnd {
    private final Consumer<?, ?> client;
    private final Runnable reached;
    private final Map<TopicPartition, Long> ends = new HashMap<>();
    private boolean reported;

    TopicEnd(Consumer<?, ?> client, Runnable reached) {
        this.client = client;
        this.reached = reached;
    }

    /** Hands the records past the end back to the client, and says whether there were any. */
    boolean trim(Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> polled) {
        if (!ends.keySet().containsAll(client.assignment())) {
            client.endOffsets(client.assignment()).forEach(ends::putIfAbsent);
        }
        boolean trimmed = false;
        for (var partition : polled.entrySet()) {
            long end = end(partition.getKey());
            List<ConsumerRecord<byte[], byte[]>> records = partition.getValue();
            if (records.get(records.size() - 1).offset() >= end) {
                partition.setValue(
                        records.stream().filter(record -> record.offset() < end).toList());
                client.seek(
                        partition.getKey(),
                        records.get(partition.getValue().size()).offset());
                trimmed = true;
            }
        }
        polled.values().removeIf(List::isEmpty);
        return trimmed;
    }

    private long end(TopicPartition partition) {
        return requireNonNull(ends.get(partition));
    }

    /** For when all that was polled is committed. */
    void check() {
        List<TopicPartition> finished = client.assignment().stream()
                .filter(partition -> client.position(partition) >= end(partition))
                .toList();
        client.pause(finished);
        if (!reported
                && client.groupMetadata().generationId() >= 0
                && finished.size() == client.assignment().size()) {
            reported = true;
            reached.run();
        }
    }
}
