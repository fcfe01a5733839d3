package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** Notices when a client has read all that its partitions held when it first had them. */
final class TopicEnd {
    private final Consumer<?, ?> client;
    private final Runnable reached;
    private final Map<TopicPartition, Long> ends = new HashMap<>();
    private boolean reported;

    TopicEnd(Consumer<?, ?> client, Runnable reached) {
        this.client = client;
        this.reached = reached;
    }

    void check() {
        if (reported || client.groupMetadata().generationId() < 0) {
            return;
        }
        Set<TopicPartition> assigned = client.assignment();
        if (!ends.keySet().containsAll(assigned)) {
            client.endOffsets(assigned).forEach(ends::putIfAbsent);
        }
        if (assigned.stream()
                .allMatch(partition -> client.position(partition) >= requireNonNull(ends.get(partition)))) {
            reported = true;
            reached.run();
        }
    }
}
