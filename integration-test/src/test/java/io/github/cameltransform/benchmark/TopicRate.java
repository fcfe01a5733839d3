package io.github.cameltransform.benchmark;

import io.github.cameltransform.delivery.Broker;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** How fast a process fills a topic of four partitions, and the processor time that takes. */
record TopicRate(double perSecond, double cpuPerMillion) {
    private record Reading(long nanos, long records, long cpuNanos) {}

    /** From when the topic has so many records until it has so many, or for so long each. */
    static TopicRate measure(Process process, Broker broker, String topic, long warm, long last, Duration longestPhase)
            throws Exception {
        readingAt(process, broker, topic, 1, Duration.ofMinutes(2));
        Reading start = readingAt(process, broker, topic, warm, longestPhase);
        Reading end = readingAt(process, broker, topic, last, longestPhase);
        double records = (double) (end.records - start.records);
        return new TopicRate(
                records * 1e9 / (double) (end.nanos - start.nanos),
                (double) (end.cpuNanos - start.cpuNanos) / 1e3 / records);
    }

    private static Reading readingAt(Process process, Broker broker, String topic, long records, Duration longest)
            throws Exception {
        long deadline = System.nanoTime() + longest.toNanos();
        while (true) {
            long size = size(broker, topic, 4);
            if (size >= records || System.nanoTime() > deadline) {
                return new Reading(
                        System.nanoTime(),
                        size,
                        process.info().totalCpuDuration().orElseThrow().toNanos());
            }
            Thread.sleep(100);
        }
    }

    static long size(Broker broker, String topic, int partitions) throws Exception {
        Map<TopicPartition, OffsetSpec> ends = new HashMap<>();
        IntStream.range(0, partitions)
                .forEach(partition -> ends.put(new TopicPartition(topic, partition), OffsetSpec.latest()));
        return broker.admin.listOffsets(ends).all().get().values().stream()
                .mapToLong(end -> end.offset())
                .sum();
    }
}
