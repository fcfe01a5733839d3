package io.github.cameltransform.kafka;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** How far in time each partition has come, for a state with joins. It is saved with that state, beside the offsets. */
final class InputTimes {
    private InputTimes() {}

    /**
     * The time of the last record in each partition when so many of a poll's records are done. It is the last and not
     * the greatest, so that one record from the far future does not empty a join for good.
     */
    static Map<TopicPartition, Long> of(Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> polled, int done) {
        Map<TopicPartition, Long> times = new HashMap<>();
        int left = done;
        for (var entry : polled.entrySet()) {
            int taken = Math.min(left, entry.getValue().size());
            if (taken > 0) {
                times.put(entry.getKey(), entry.getValue().get(taken - 1).timestamp());
            }
            left -= taken;
        }
        return times;
    }

    /** For each topic, the least of its partitions' saved times. One that has had no record holds it back. */
    static Map<String, Long> least(Set<TopicPartition> partitions, Function<TopicPartition, @Nullable String> saved) {
        Map<String, Long> times = new HashMap<>();
        for (TopicPartition partition : partitions) {
            String time = saved.apply(partition);
            times.merge(partition.topic(), time == null ? Long.MIN_VALUE : Long.parseLong(time), Math::min);
        }
        return times;
    }
}
