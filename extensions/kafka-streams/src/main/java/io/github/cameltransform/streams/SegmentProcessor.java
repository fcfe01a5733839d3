package io.github.cameltransform.streams;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.kafka.TopicException;
import io.github.cameltransform.route.StreamsEngine;
import io.github.cameltransform.state.MemoryStore;
import io.github.cameltransform.state.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.camel.util.ObjectHelper;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.streams.errors.StreamsException;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** A segment in a task. What a record gives is sent once the steps are done with it, so that no failure of Streams passes through them. */
final class SegmentProcessor
        implements org.apache.kafka.streams.processor.api.Processor<
                byte[], byte[], byte[], ProducerRecord<byte[], byte[]>> {
    /** Each tick ends in a transaction, even where nothing is due. */
    private static final Duration TICK = Duration.ofMillis(250);

    private final String sent;
    private final String placed;
    private final Segment segment;
    private final StreamsEngine.Lowered lowered;
    private final Ends ends;
    private final List<ProducerRecord<byte[], byte[]>> outgoing = new ArrayList<>();
    private @Nullable ProcessorContext<byte[], ProducerRecord<byte[], byte[]>> task;
    private @Nullable SegmentRun run;

    SegmentProcessor(String name, Segment segment, StreamsEngine.Lowered lowered, Ends ends) {
        sent = Topologies.sinkOf(name, false);
        placed = Topologies.sinkOf(name, true);
        this.segment = segment;
        this.lowered = lowered;
        this.ends = ends;
    }

    @Override
    public void init(ProcessorContext<byte[], ProducerRecord<byte[], byte[]>> context) {
        task = context;
        if (segment.from() != null || (segment.to() != null && segment.to().needsTimes())) {
            context.schedule(TICK, PunctuationType.WALL_CLOCK_TIME, _ -> tick());
        }
    }

    /** Not in {@link #init}, which is outside any transaction. */
    private SegmentRun run() {
        if (run == null) {
            Station from = segment.from();
            ProcessorContext<?, ?> context = requireNonNull(task);
            Store store = from == null ? new MemoryStore() : new StreamsStore(context.getStateStore(from.store()));
            run = new SegmentRun(segment, lowered, ends, store, context.taskId().partition(), outgoing::add);
        }
        return run;
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        RecordMetadata place = requireNonNull(task).recordMetadata().orElseThrow();
        SegmentRun steps = run();
        try {
            steps.take(new ConsumerRecord<>(
                    place.topic(),
                    place.partition(),
                    place.offset(),
                    record.timestamp(),
                    TimestampType.CREATE_TIME,
                    ConsumerRecord.NULL_SIZE,
                    ConsumerRecord.NULL_SIZE,
                    record.key(),
                    record.value(),
                    record.headers(),
                    Optional.empty()));
        } catch (Exception failure) {
            rethrowIfOfStreams(failure);
            throw new RecordFailure(
                    new TopicPartition(place.topic(), place.partition()),
                    place.offset(),
                    new TopicException(
                            segment.from() == null
                                    ? steps.origin()
                                    : steps.origin() + " (which is past the steps before \""
                                            + segment.from().stage().name() + "\", and waits in "
                                            + KafkaHeaders.origin(place.topic(), place.partition(), place.offset())
                                            + ")",
                            failure));
        }
        send();
    }

    private void tick() {
        run().tick(SegmentProcessor::rethrowIfOfStreams);
        send();
    }

    /** Such as the loss of the task, from which Streams recovers if it sees it as it was thrown. */
    private static void rethrowIfOfStreams(Exception failure) {
        StreamsException own = ObjectHelper.getException(StreamsException.class, failure);
        if (own != null) {
            throw own;
        }
    }

    private void send() {
        for (int index = 0; index < outgoing.size(); index++) {
            ProducerRecord<byte[], byte[]> record = outgoing.get(index);
            Long time = record.timestamp();
            requireNonNull(task)
                    .forward(
                            new Record<>(
                                    record.key(),
                                    record,
                                    time != null ? time : System.currentTimeMillis(),
                                    record.headers()),
                            record.partition() == null ? sent : placed);
        }
        outgoing.clear();
    }

    /** A task that comes back after an aborted transaction must remember nothing of it. */
    @Override
    public void close() {
        outgoing.clear();
        if (run != null) {
            run.close();
            run = null;
        }
    }
}
