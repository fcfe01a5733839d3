package io.github.cameltransform.streams;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KafkaClientSupplier;

/** The clients of one application. Its consumers can be kept from a record that has failed, and from all behind it. */
final class Clients implements KafkaClientSupplier {
    /** For a partition, the offset of its first record that is not to be read. */
    final Map<TopicPartition, Long> limits = new ConcurrentHashMap<>();

    @Override
    public Admin getAdmin(Map<String, Object> settings) {
        return Admin.create(settings);
    }

    @Override
    public Producer<byte[], byte[]> getProducer(Map<String, Object> settings) {
        return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    }

    @Override
    @SuppressWarnings("unchecked")
    public Consumer<byte[], byte[]> getConsumer(Map<String, Object> settings) {
        Map<String, Object> leaving = new HashMap<>(settings);
        // With this, Kafka 3 would not leave the group when the client is closed.
        leaving.remove("internal.leave.group.on.close");
        Consumer<byte[], byte[]> client = getRestoreConsumer(leaving);
        return (Consumer<byte[], byte[]>) Proxy.newProxyInstance(
                Consumer.class.getClassLoader(), new Class<?>[] {Consumer.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("close")) {
                        // Streams would stay in the group, and the others would wait for a stopped instance as for one
                        // that has crashed.
                        client.close();
                        return null;
                    }
                    try {
                        Object result = method.invoke(client, arguments);
                        return result instanceof ConsumerRecords<?, ?> polled && !limits.isEmpty()
                                ? limited((ConsumerRecords<byte[], byte[]>) polled, client)
                                : result;
                    } catch (InvocationTargetException thrown) {
                        throw requireNonNull(thrown.getCause());
                    }
                });
    }

    private ConsumerRecords<byte[], byte[]> limited(ConsumerRecords<byte[], byte[]> polled, Consumer<?, ?> client)
            throws ReflectiveOperationException {
        Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> kept = new HashMap<>();
        for (TopicPartition partition : polled.partitions()) {
            long limit = limits.getOrDefault(partition, Long.MAX_VALUE);
            List<ConsumerRecord<byte[], byte[]>> records = polled.records(partition);
            int count = (int)
                    records.stream().filter(record -> record.offset() < limit).count();
            if (count < records.size()) {
                // Streams commits the client's position once it has no records left.
                client.seek(partition, records.get(count).offset());
                client.pause(List.of(partition));
            }
            if (count > 0) {
                kept.put(partition, records.subList(0, count));
            }
        }
        return withNextOffsets(kept);
    }

    /** Kafka 4 wants to be told where the records end, and Kafka 3 has no way to say so. */
    @SuppressWarnings("unchecked")
    private static ConsumerRecords<byte[], byte[]> withNextOffsets(
            Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> records) throws ReflectiveOperationException {
        Map<TopicPartition, OffsetAndMetadata> next = new HashMap<>();
        records.forEach((partition, list) -> next.put(
                partition, new OffsetAndMetadata(list.get(list.size() - 1).offset() + 1)));
        try {
            return ConsumerRecords.class.getConstructor(Map.class, Map.class).newInstance(records, next);
        } catch (NoSuchMethodException older) {
            return new ConsumerRecords<>(records);
        }
    }

    @Override
    public Consumer<byte[], byte[]> getRestoreConsumer(Map<String, Object> settings) {
        return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    @Override
    public Consumer<byte[], byte[]> getGlobalConsumer(Map<String, Object> settings) {
        return getRestoreConsumer(settings);
    }
}
