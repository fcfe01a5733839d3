package io.github.cameltransform.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.kafka.TopicException;
import io.github.cameltransform.kafka.TopicOutput;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.pipeline.TopicSchemas;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.route.BodyForm;
import io.github.cameltransform.route.KeyedRunner;
import io.github.cameltransform.route.RowSplitter;
import io.github.cameltransform.route.Shard;
import io.github.cameltransform.route.StreamsEngine;
import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.state.MemoryStore;
import io.github.cameltransform.state.Store;
import io.github.cameltransform.step.Partitioning;
import io.github.cameltransform.step.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.ProcessorEndpoint;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes the records of one task through a segment, on the runner that a route would use. */
final class SegmentRun implements KeyedRunner.Releases, Shard {
    private static final Logger LOG = LoggerFactory.getLogger(SegmentRun.class);

    /** A tick must end well within its transaction's time. */
    private static final long LONGEST_TICK_NANOS = 1_000_000_000;

    private final Segment segment;
    private final Ends ends;
    private final CamelContext context;
    private final MessageRecords records;
    private final Parcels parcels;
    private final FlowState state;
    private final FlowState scratch = FlowState.onStore(new MemoryStore());
    private final Consumer<ProducerRecord<byte[], byte[]>> sends;
    private final Consumer<TransformRecord> delivery = this::deliver;
    private final KeyedRunner runner;
    private final Processor entry;
    private final @Nullable Exchange unread;
    private final Clocks clocks;
    private final int partition;
    private final long start = System.currentTimeMillis();
    private final String idPrefix = UUID.randomUUID() + "-";
    private long results;

    /** How the current record came here, and where it was read. */
    private Parcels.Label arrival = Parcels.Label.NONE;

    private Parcels.@Nullable Origin origin;
    private @Nullable List<?> digest;

    /** For the result that is about to be delivered: how it meets the next keyed step. */
    private Parcels.Kind nextKind = Parcels.Kind.LEFT;

    private @Nullable String nextKey;
    private @Nullable List<?> nextDigest;
    private @Nullable String nextReleasedBy;

    SegmentRun(
            Segment segment,
            StreamsEngine.Lowered lowered,
            Ends ends,
            Store store,
            int partition,
            Consumer<ProducerRecord<byte[], byte[]>> sends) {
        this.segment = segment;
        this.ends = ends;
        this.partition = partition;
        this.sends = sends;
        context = lowered.input().getCamelContext();
        records = new MessageRecords(context);
        unread = lowered.flow().policies().stream().allMatch(ErrorPolicy::isDefault)
                ? new DefaultExchange(context)
                : null;
        parcels = new Parcels(ends.input, lowered.pipeline().topics(), context);
        state = FlowState.onStore(store);
        clocks = new Clocks(segment, state, partition);
        Flow flow = new Flow(lowered.flow().place(), lowered.flow().input(), stages(lowered.pipeline()), null);
        runner = new KeyedRunner(lowered.pipeline(), flow, state, false, counting(lowered.tally()), this, context);
        boolean getsRows = flow.rows() != null;
        entry = RowSplitter.before(
                exchange -> runner.run(
                        getsRows ? RowSplitter.record(exchange) : records.read(exchange.getMessage()),
                        null,
                        exchange,
                        delivery),
                flow,
                context);
        ServiceHelper.startService(runner, entry);
    }

    /** The next keyed step's condition and key are found here, under its name, and are not asked for again there. */
    private List<Stage> stages(Pipeline pipeline) {
        List<Stage> stages = new ArrayList<>();
        if (segment.from() != null) {
            Stage keyed = segment.from().stage();
            stages.add(new Stage(
                    keyed.name(),
                    keyed.step(),
                    record -> arrival.kind() != Parcels.Kind.SKIPPING,
                    false,
                    keyed.errors(),
                    keyed.keyed(),
                    null,
                    null));
        }
        stages.addAll(segment.stages());
        Station to = segment.to();
        if (to != null) {
            Partitioning.Keys keys = to.plan()
                    .partitioning()
                    .opener()
                    .apply(scratch.table("keys", to.stage().name(), false, false));
            TopicSchemas right =
                    TopicSchemas.of(pipeline.topics(), String.valueOf(to.plan().joined()));
            // A record that fails in the step must be its dead letter as it was read.
            boolean keepsWhole = to.stage().errors().onFailure() == OnFailure.DEAD_LETTER;
            stages.add(new Stage(
                    to.stage().name(),
                    record -> {
                        nextKind = segment.right()
                                ? Parcels.Kind.RIGHT
                                : to.stage().when().test(record) ? Parcels.Kind.LEFT : Parcels.Kind.SKIPPING;
                        nextKey = nextKind == Parcels.Kind.SKIPPING
                                ? null
                                : keys.of(segment.right() ? right.read(record) : record);
                        nextDigest = nextKey == null || keepsWhole ? null : keys.digest(record);
                        return record;
                    },
                    to.stage().errors()));
        }
        return stages;
    }

    /** A record that goes on to the next task has not ended its way. */
    private Tally counting(Tally tally) {
        String next = segment.to() == null ? null : segment.to().stage().name();
        return (step, outcome, releasedBy) -> {
            String origin = releasedBy != null ? releasedBy : arrival.releasedBy();
            if (outcome == Tally.Outcome.PASSED && step.equals(next)) {
                nextReleasedBy = origin;
            } else {
                if (outcome == Tally.Outcome.FAILED
                        && (!isReleasing()
                                || step.equals(
                                        requireNonNull(segment.from()).stage().name()))) {
                    giveBackClaims();
                }
                tally.count(segment.right() ? Tally.rightOf(step) : step, outcome, origin);
            }
        };
    }

    /** Whether what comes out of this task's keyed step is no longer the record that went in. */
    private boolean isReleasing() {
        return segment.from() != null && segment.from().plan().aggregates() && arrival.kind() != Parcels.Kind.SKIPPING;
    }

    /** In the transaction of the dead letter, so whoever sends that again finds its keys free. A step may be gone since. */
    private void giveBackClaims() {
        arrival.claims().stream()
                .filter(claim -> segment.earlier().contains(claim.topic()))
                .forEach(claim -> sends.accept(
                        new ProducerRecord<>(claim.topic(), claim.partition(), null, Parcels.pack(claim))));
    }

    private List<Parcels.Claim> claimsOfResult() {
        Station from = segment.from();
        if (from == null || isReleasing()) {
            return List.of();
        }
        return Stream.concat(
                        arrival.claims().stream(),
                        state.ledger().claims().stream()
                                .map(claim -> new Parcels.Claim(from.topic(), partition, claim.table(), claim.key())))
                .toList();
    }

    void take(ConsumerRecord<byte[], byte[]> record) throws Exception {
        origin = Parcels.Origin.of(record);
        Station from = segment.from();
        if (from == null) {
            Exchange exchange = ends.input.exchangeFor(record);
            entry.process(exchange);
            if (exchange.isFailed()) {
                throw exchange.getException();
            }
            clocks.read(record);
        } else {
            switch (parcels.open(record)) {
                case Parcels.Time time -> clocks.hear(time);
                case Parcels.Claim claim -> state.ledger().free(claim.table(), claim.key());
                case Parcels.Carried carried -> take(carried, from);
            }
        }
        pause();
    }

    private void take(Parcels.Carried carried, Station from) throws Exception {
        arrival = carried.label();
        origin = carried.origin();
        digest = arrival.kind() == Parcels.Kind.DIGEST
                ? (List<?>) carried.record().value()
                : null;
        Exchange exchange = carried.exchange();
        if (exchange == null) {
            // Only a policy looks at it.
            exchange = unread != null ? unread : exchangeFor(carried.record());
        }
        if (arrival.kind() == Parcels.Kind.RIGHT) {
            runner.runRight(String.valueOf(from.plan().joined()), carried.record(), exchange);
        } else {
            runner.run(carried.record(), null, exchange, delivery);
        }
    }

    /** Where the current record was read. */
    String origin() {
        return origin == null ? "a group that was idle" : origin.toString();
    }

    /** @param guard sees each failure to release a group first, and may throw it */
    void tick(Consumer<Exception> guard) {
        arrival = Parcels.Label.NONE;
        origin = null;
        clocks.advance(runner.releasing(), sends);
        long begun = System.nanoTime();
        // A call may take long, so the time is looked at after each.
        int groupsAtOnce = segment.stages().stream().anyMatch(stage -> stage.calling() != null) ? 1 : 1000;
        boolean more = true;
        while (more && System.nanoTime() - begun < LONGEST_TICK_NANOS) {
            more = runner.releasing().tick(start, groupsAtOnce, failure -> {
                guard.accept(failure);
                LOG.warn(
                        "An idle group stays open: {}",
                        TopicException.isOurs(failure) ? failure.getMessage() : failure.toString());
            });
            pause();
        }
    }

    @Override
    public void deliver(TransformRecord result) {
        Message message = MessageRecords.origin(result);
        String own = message == null ? idPrefix + ++results : runner.resultId();
        String id = own != null ? own : arrival.resultId();
        Station to = segment.to();
        if (to != null && !result.isDispatched()) {
            byte[] key = nextKey == null ? null : nextKey.getBytes(UTF_8);
            byte[] parcel = nextDigest == null
                    ? parcels.pack(
                            new Parcels.Label(nextKind, nextKey, nextReleasedBy, id, claimsOfResult()), origin, result)
                    : parcels.pack(
                            new Parcels.Label(Parcels.Kind.DIGEST, nextKey, nextReleasedBy, null, claimsOfResult()),
                            origin,
                            new TransformRecord(
                                    new RecordParts(null, nextDigest, Struct.empty(), null, null, result.eventTime())));
            sends.accept(new ProducerRecord<>(to.topic(), to.partitionOf(key, partition), key, parcel));
            return;
        }
        if (message == null) {
            message = messageFor(result);
        } else {
            records.write(result, message);
        }
        if (id != null) {
            message.setHeader(TransformConstants.RESULT_ID, id);
        }
        if (ends.output != null) {
            sends.accept(ends.output.fittingRecordFor(message.getExchange()));
        }
    }

    private Message messageFor(TransformRecord made) {
        Message message = new DefaultExchange(context).getMessage();
        BodyForm.BYTES.fill(made, message);
        return message;
    }

    @Override
    public Exchange exchangeFor(TransformRecord released) {
        Message message = messageFor(released);
        if (origin != null) {
            message.setHeader(KafkaHeaders.TOPIC, origin.topic());
            message.setHeader(KafkaHeaders.PARTITION, origin.partition());
            message.setHeader(KafkaHeaders.OFFSET, origin.offset());
        }
        return message.getExchange();
    }

    @Override
    public boolean handles(TransformRecord released, TransformException failure) {
        return false;
    }

    /** Streams has no hook before its commit, so each record's changes go to the store's cache at once. */
    @Override
    public void pause() {
        state.ledger().forgetClaims();
        state.ledger().commit();
        scratch.ledger().accept();
    }

    @Override
    public KeyedRunner.@Nullable Origin current() {
        return null;
    }

    @Override
    public Shard shard() {
        return this;
    }

    @Override
    public @Nullable String knownKey() {
        return arrival.key();
    }

    @Override
    public @Nullable List<?> digest() {
        return digest;
    }

    @Override
    public Endpoint deadLetters(ErrorPolicy policy) {
        TopicOutput topic = requireNonNull(ends.deadLetters.get(policy));
        return new ProcessorEndpoint(
                "transform:dead-letters", context, exchange -> sends.accept(topic.fittingRecordFor(exchange)));
    }

    void close() {
        ServiceHelper.stopService(entry, runner);
        state.close();
        scratch.close();
    }
}
