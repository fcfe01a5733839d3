package io.github.cameltransform.kafka;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** What one client has been given, and what the group's offsets say about its state. It is read anew at each rebalance. */
record Assignment(int generation, int partitions, int allPartitions, Stamps stamps) {
    static Assignment of(Consumer<?, ?> client, Duration patience) {
        var group = client.groupMetadata();
        Set<TopicPartition> all = new HashSet<>();
        for (String topic : client.subscription()) {
            client.partitionsFor(topic, patience)
                    .forEach(partition -> all.add(new TopicPartition(topic, partition.partition())));
        }
        Stamps stamps =
                new Stamps(group.groupId(), client.committed(all, patience).values());
        return new Assignment(group.generationId(), client.assignment().size(), all.size(), stamps);
    }

    boolean isShared() {
        return partitions < allPartitions;
    }
}
