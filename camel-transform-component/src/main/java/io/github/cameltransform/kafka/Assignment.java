package io.github.cameltransform.kafka;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** What one client has been given, and what the group's offsets say about its state. It is read anew at each rebalance. */
record Assignment(int generation, int partitions, Set<TopicPartition> all, Stamps stamps) {
    static Assignment of(Consumer<?, ?> client, Duration patience) {
        var group = client.groupMetadata();
        Set<TopicPartition> all = partitions(client, client.subscription(), patience);
        Stamps stamps =
                new Stamps(group.groupId(), client.committed(all, patience).values());
        return new Assignment(group.generationId(), client.assignment().size(), all, stamps);
    }

    static Set<TopicPartition> partitions(Consumer<?, ?> client, Set<String> topics, Duration patience) {
        Set<TopicPartition> all = new HashSet<>();
        for (String topic : topics) {
            client.partitionsFor(topic, patience)
                    .forEach(partition -> all.add(new TopicPartition(topic, partition.partition())));
        }
        return all;
    }

    int allPartitions() {
        return all.size();
    }

    boolean isShared() {
        return partitions < all.size();
    }
}
