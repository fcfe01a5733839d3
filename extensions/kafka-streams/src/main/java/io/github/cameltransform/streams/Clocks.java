package io.github.cameltransform.streams;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.route.Releasing;
import io.github.cameltransform.state.FlowState;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * How far in time the partitions before a join have come. A join's task sees only some keys, so each of those partitions
 * tells every task its time, behind the records that it has sent there.
 */
final class Clocks {
    private static final String NOTE = "times";
    private static final String LEFT = "left ";
    private static final String RIGHT = "right ";

    private final Segment segment;
    private final FlowState state;
    private final int partition;
    private final Map<String, Long> heard = new HashMap<>();
    private final Map<String, Long> own = new HashMap<>();
    private final Map<String, Long> told = new HashMap<>();
    private boolean changed;

    Clocks(Segment segment, FlowState state, int partition) {
        this.segment = segment;
        this.state = state;
        this.partition = partition;
        ((Struct) requireNonNull(Json.parse(requireNonNullElse(state.note(NOTE), "{}"))))
                .forEach((sender, time) -> heard.put(sender, ((Number) requireNonNull(time)).longValue()));
    }

    /** A partition of an input is at the time of its last record, as on the other engine. */
    void read(ConsumerRecord<?, ?> record) {
        if (segment.to() != null && segment.to().needsTimes()) {
            own.put(record.topic(), record.timestamp());
        }
    }

    void hear(Parcels.Time time) {
        heard.put(time.sender(), time.time());
        changed = true;
    }

    /** Lets this task's join know what has been heard, and the next step's tasks how far this one is. */
    void advance(Releasing releasing, Consumer<ProducerRecord<byte[], byte[]>> sends) {
        Station from = segment.from();
        if (from != null) {
            own.put(
                    from.topic(),
                    releasing.advance(least(LEFT, from.leftSenders()), _ -> least(RIGHT, from.rightSenders())));
        }
        if (changed) {
            state.note(NOTE, Json.text(Struct.of(new HashMap<>(heard))));
            changed = false;
        }
        Station to = segment.to();
        if (to != null && to.needsTimes()) {
            own.forEach((topic, time) -> {
                if (time != Long.MIN_VALUE && !time.equals(told.put(topic, time))) {
                    byte[] parcel = Parcels.pack(
                            new Parcels.Time((segment.right() ? RIGHT : LEFT) + partition + " " + topic, time));
                    IntStream.range(0, to.partitions())
                            .forEach(target -> sends.accept(new ProducerRecord<>(to.topic(), target, null, parcel)));
                }
            });
        }
    }

    /** One that has had no record holds the time back. */
    private long least(String side, int senders) {
        LongSummaryStatistics times = heard.entrySet().stream()
                .filter(sender -> sender.getKey().startsWith(side))
                .mapToLong(Map.Entry::getValue)
                .summaryStatistics();
        return times.getCount() < Math.max(1, senders) ? Long.MIN_VALUE : times.getMin();
    }
}
