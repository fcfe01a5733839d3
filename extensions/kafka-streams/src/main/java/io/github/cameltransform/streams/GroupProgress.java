package io.github.cameltransform.streams;

import io.github.cameltransform.kafka.TopicInput;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Asks the brokers how far a group has come, whichever of its instances has done the work. For one thread at a time. */
final class GroupProgress implements AutoCloseable {
    private final TopicInput input;
    private final Admin admin;
    private final KafkaConsumer<byte[], byte[]> reader;

    GroupProgress(TopicInput input) {
        this.input = input;
        Properties settings = input.settingsForAsking();
        settings.putAll(Map.of(
                ConsumerConfig.ISOLATION_LEVEL_CONFIG,
                "read_committed",
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                "earliest",
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                1,
                ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
                1,
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                20));
        reader = input.ask(
                () -> new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
        admin = Admin.create(settings);
    }

    Set<String> allTopics() {
        return input.ask(() -> admin.listTopics().names().get());
    }

    Map<TopicPartition, OffsetAndMetadata> committed() {
        Map<TopicPartition, OffsetAndMetadata> offsets =
                new HashMap<>(input.ask(() -> admin.listConsumerGroupOffsets(input.group())
                        .partitionsToOffsetAndMetadata()
                        .get()));
        offsets.values().removeIf(Objects::isNull);
        return offsets;
    }

    Map<TopicPartition, Long> ends(Collection<String> topics, IsolationLevel level) {
        return input.ask(() -> {
            Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
            topics.forEach(topic -> reader.partitionsFor(topic)
                    .forEach(partition ->
                            wanted.put(new TopicPartition(topic, partition.partition()), OffsetSpec.latest())));
            Map<TopicPartition, Long> ends = new HashMap<>();
            admin.listOffsets(wanted, new ListOffsetsOptions(level))
                    .all()
                    .get()
                    .forEach((partition, end) -> ends.put(partition, end.offset()));
            return ends;
        });
    }

    /** Whether every record before these offsets is committed. */
    boolean hasReached(Map<TopicPartition, Long> targets) {
        Map<TopicPartition, OffsetAndMetadata> committed = committed();
        return targets.entrySet().stream().allMatch(target -> {
            OffsetAndMetadata offset = committed.get(target.getKey());
            long from = offset == null ? 0 : offset.offset();
            return from >= target.getValue()
                    || input.ask(() -> holdsNoRecord(target.getKey(), from, target.getValue()));
        });
    }

    /** The markers of transactions have offsets too, and so have aborted records. */
    private boolean holdsNoRecord(TopicPartition partition, long from, long to) {
        reader.assign(List.of(partition));
        reader.seek(partition, from);
        for (int attempt = 0; attempt < 50 && reader.position(partition) < to; attempt++) {
            for (ConsumerRecord<?, ?> record : reader.poll(Duration.ofMillis(20))) {
                return record.offset() >= to;
            }
        }
        return reader.position(partition) >= to;
    }

    /** Deletes the records of these topics that the group has dealt with. */
    void purge(Collection<String> topics) {
        Map<TopicPartition, RecordsToDelete> done = new HashMap<>();
        committed().forEach((partition, offset) -> {
            if (topics.contains(partition.topic())) {
                done.put(partition, RecordsToDelete.beforeOffset(offset.offset()));
            }
        });
        input.ask(() -> admin.deleteRecords(done).all().get());
    }

    @Override
    public void close() {
        reader.close(Duration.ZERO);
        admin.close(Duration.ZERO);
    }
}
