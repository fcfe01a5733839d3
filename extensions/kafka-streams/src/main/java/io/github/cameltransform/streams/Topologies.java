package io.github.cameltransform.streams;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.route.StreamsEngine;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.state.Stores;

/** Lowers a flow: a processor for each segment, between the topics that it reads and writes. */
final class Topologies {
    private Topologies() {}

    /** The name of a processor's sink for records that have a partition. The other leaves that to the producer, which costs less. */
    static String sinkOf(String processor, boolean placed) {
        return processor + (placed ? "-placed" : "-sent");
    }

    /** A new group may start at the end of its inputs, but must not skip what it sends itself. */
    static Topology of(
            StreamsEngine.Lowered lowered, List<String> inputs, List<Station> stations, Ends ends, boolean fromLatest) {
        Topology topology = new Topology();
        Set<String> sources = new HashSet<>();
        for (Segment segment : Segment.of(lowered.flow(), stations)) {
            Station from = segment.from();
            String name = from != null
                    ? from.store() + "-steps"
                    : segment.right() ? requireNonNull(segment.to()).store() + "-right" : "input-steps";
            List<String> topics = from != null
                    ? List.of(from.topic())
                    : segment.right()
                            ? List.of(String.valueOf(
                                    requireNonNull(segment.to()).plan().joined()))
                            : inputs;
            for (String topic : topics) {
                if (sources.add(topic)) {
                    // Streams refuses a record without a time.
                    topology.addSource(
                            from != null && fromLatest ? Topology.AutoOffsetReset.EARLIEST : null,
                            "from-" + topic,
                            (record, _) -> Math.max(0, record.timestamp()),
                            new ByteArrayDeserializer(),
                            new ByteArrayDeserializer(),
                            topic);
                }
            }
            topology.addProcessor(
                    name,
                    () -> new SegmentProcessor(name, segment, lowered, ends),
                    topics.stream().map(topic -> "from-" + topic).toArray(String[]::new));
            addSink(topology, name, false);
            addSink(topology, name, true);
            if (from != null) {
                topology.addStateStore(
                        Stores.keyValueStoreBuilder(
                                        lowered.pipeline().state().folder() == null
                                                ? Stores.inMemoryKeyValueStore(from.store())
                                                : Stores.persistentKeyValueStore(from.store()),
                                        Serdes.Bytes(),
                                        Serdes.ByteArray())
                                .withCachingEnabled()
                                .withLoggingEnabled(Station.LARGE_RECORDS),
                        name);
            }
        }
        return topology;
    }

    /** It has both methods, as Kafka 4 has only the second. */
    private static final class AsGiven
            implements org.apache.kafka.streams.processor.StreamPartitioner<byte[], ProducerRecord<byte[], byte[]>> {
        @Override
        @SuppressWarnings("deprecation")
        public Integer partition(String topic, byte[] key, ProducerRecord<byte[], byte[]> record, int count) {
            return record.partition();
        }

        @Override
        public Optional<Set<Integer>> partitions(
                String topic, byte[] key, ProducerRecord<byte[], byte[]> record, int count) {
            return Optional.of(Set.of(record.partition()));
        }
    }

    private static void addSink(Topology topology, String processor, boolean placed) {
        topology.<byte[], ProducerRecord<byte[], byte[]>>addSink(
                sinkOf(processor, placed),
                (key, record, context) -> record.topic(),
                new ByteArraySerializer(),
                (topic, record) -> record.value(),
                placed ? new AsGiven() : null,
                processor);
    }
}
