package io.github.cameltransform.route;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.pipeline.TopicSchemas;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.step.Calling;
import io.github.cameltransform.step.Lookahead;
import io.github.cameltransform.step.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs a flow that has keyed steps, for one thread at a time. The flow is cut after each of them, so that a retry never
 * repeats one that has succeeded. A record that fails leaves the state as it was. A released group, or a joined pair,
 * goes on as a record of its own: if a policy deals with its failure the group is closed, and if none does it stays open.
 */
public final class KeyedRunner extends ServiceSupport {
    /** Where the groups that one record has released go. */
    public interface Origin {
        void deliver(TransformRecord result);

        /** Whether the caller deals with a failure that no policy of the flow has. */
        boolean handles(TransformRecord released, TransformException failure);

        /** An exchange that holds a released group, for its dead letter. */
        Exchange exchangeFor(TransformRecord released);

        /** The record has failed after all, and it and all later ones are undone. */
        default void fail(Exception cause) throws Exception {
            throw cause;
        }
    }

    /** What the caller does with groups that are released. */
    public interface Releases extends Origin {
        /** In a long series of releases: time to pass on what has come so far. */
        void pause() throws Exception;

        /** The current record, if its groups may wait until {@link #catchUp}. */
        @Nullable
        Origin current();

        /** Null, if the runner has all keys. */
        default @Nullable Shard shard() {
            return null;
        }
    }

    /**
     * Steps that end in a keyed one, or those after the last.
     *
     * @param right for a join, the step that takes the records of its right input
     */
    private record Segment(
            FlowRunner runner,
            @Nullable KeyedStage keyed,
            @Nullable FlowRunner right) {}

    private final List<Segment> segments = new ArrayList<>();
    private final List<KeyedStage> stages = new ArrayList<>();
    private final Pipeline pipeline;
    private final Flow flow;
    private final FlowState state;
    private final Tally tally;
    private final Releases releases;
    private final CamelContext context;
    private final Releasing releasing;
    private final @Nullable Backlog backlog;
    private final boolean hasDeadLetters;

    private @Nullable TransformRecord result;
    private @Nullable String releasedBy;
    private @Nullable String identity;
    private @Nullable Origin origin;
    private int originMark;
    private boolean failed;

    /**
     * Opens the steps on the state, or refuses a state that is not theirs.
     *
     * @param finite whether {@link Releasing#finish} is sure to be called
     */
    public KeyedRunner(
            Pipeline pipeline,
            Flow flow,
            FlowState state,
            boolean finite,
            Tally tally,
            Releases releases,
            CamelContext context) {
        this.pipeline = pipeline;
        this.flow = flow;
        this.state = state;
        this.tally = tally;
        this.releases = releases;
        this.context = context;
        hasDeadLetters = flow.policies().stream().anyMatch(policy -> policy.onFailure() == OnFailure.DEAD_LETTER);
        List<Stage> run = new ArrayList<>();
        for (Stage stage : flow.stages()) {
            if (stage.keyed() == null) {
                run.add(stage);
                continue;
            }
            KeyedStage keyed =
                    new KeyedStage(stage.name(), stage.keyed().plan(), state, finite, releases.shard(), context);
            run.add(stage.running(keyed::apply));
            stages.add(keyed);
            TopicSchemas right = TopicSchemas.of(pipeline.topics(), keyed.joined());
            segments.add(new Segment(
                    runner(run, keyed, false),
                    keyed,
                    keyed.joined() == null
                            ? null
                            : runner(
                                    List.of(new Stage(
                                            stage.name(),
                                            record -> keyed.applyRight(right.read(record)),
                                            stage.errors())),
                                    keyed,
                                    true)));
            run.clear();
        }
        if (run.isEmpty()) {
            Stage last = flow.stages().get(flow.stages().size() - 1);
            run.add(new Stage(last.name(), record -> record, last.errors()));
        }
        FlowRunner tail = runner(run, null, false);
        segments.add(new Segment(tail, null, null));
        Calling calling = tail.overlapping();
        backlog = calling == null ? null : new Backlog(state.ledger(), calling, this::runWaiting);
        releasing = new Releasing(this, stages, state, pipeline.state().flushAtEnd(), releases);
        state.checkNothingIsLeft(pipeline.state().discarded());
    }

    private FlowRunner runner(List<Stage> run, @Nullable KeyedStage keyed, boolean isRight) {
        Tally own = (step, outcome, _) -> {
            failed = outcome == Tally.Outcome.FAILED;
            boolean atKeyed = keyed != null && keyed.name.equals(step);
            String name = isRight ? Tally.rightOf(step) : step;
            if (atKeyed && outcome == Tally.Outcome.FILTERED && requireNonNull(keyed).merged) {
                tally.count(name, Tally.Outcome.MERGED, releasedBy);
            } else if (!atKeyed || outcome != Tally.Outcome.PASSED) {
                tally.count(name, outcome, releasedBy);
            }
        };
        Flow part = new Flow(flow.place(), flow.input(), List.copyOf(run), null);
        Shard shard = releases.shard();
        return shard != null
                ? new FlowRunner(pipeline, part, own, context, shard::deadLetters)
                : new FlowRunner(pipeline, part, own, context, new Endpoints(context, pipeline, new Faults()));
    }

    /** Like {@link FlowRunner#run}. A group that the record releases does not go to the delivery. */
    public boolean run(
            TransformRecord record, @Nullable Lookahead ahead, Exchange exchange, Consumer<TransformRecord> delivery)
            throws Exception {
        int waiting = begin(null, backlog == null ? null : releases.current());
        boolean delivered;
        try {
            delivered = runFrom(0, record, ahead, exchange, delivery);
        } catch (Exception | Error failure) {
            undo(waiting);
            throw failure;
        }
        catchUpIfFull();
        return delivered;
    }

    /** Gives a record of a right input to the joins with that topic. False, if it failed and a policy dealt with it. */
    public boolean runRight(String topic, TransformRecord record, Exchange exchange) throws Exception {
        int waiting = begin(null, backlog == null ? null : releases.current());
        try {
            for (int index = 0; index < stages.size(); index++) {
                KeyedStage keyed = stages.get(index);
                if (topic.equals(keyed.joined())) {
                    failed = false;
                    keyed.forgetLastRecord();
                    requireNonNull(segments.get(index).right).run(record, null, exchange, _ -> {});
                    if (failed) {
                        undo(waiting);
                        return false;
                    }
                    runPairs(index, exchange);
                }
            }
        } catch (Exception | Error failure) {
            undo(waiting);
            throw failure;
        }
        catchUpIfFull();
        return true;
    }

    /** Starts on one record, and gives the length of the backlog before it. */
    private int begin(@Nullable String step, @Nullable Origin from) {
        state.ledger().forgetClaims();
        releasedBy = step;
        identity = null;
        origin = from;
        originMark = state.ledger().mark();
        return backlog == null ? 0 : backlog.size();
    }

    private void undo(int waiting) {
        state.ledger().rollBack(originMark);
        if (backlog != null) {
            backlog.truncate(waiting);
        }
    }

    /** What names the last result that was delivered, if a step has made it. */
    public @Nullable String resultId() {
        return identity == null || state.isScratch()
                ? null
                : UUID.nameUUIDFromBytes((state.id() + identity).getBytes(UTF_8))
                        .toString();
    }

    private boolean runFrom(
            int first,
            TransformRecord record,
            @Nullable Lookahead ahead,
            Exchange exchange,
            Consumer<TransformRecord> delivery)
            throws Exception {
        int mark = state.ledger().mark();
        try {
            TransformRecord current = record;
            for (int index = first; ; index++) {
                KeyedStage keyed = segments.get(index).keyed;
                if (!runSegment(segments.get(index), current, index == first ? ahead : null, exchange, delivery)) {
                    if (failed) {
                        state.ledger().rollBack(mark);
                    } else if (keyed != null) {
                        runPairs(index, exchange);
                    }
                    return false;
                }
                current = requireNonNull(result);
                if (keyed == null || current.isDispatched()) {
                    return true;
                } else if (keyed.released) {
                    runReleased(index, current, exchange);
                    return false;
                } else if (keyed.identity != null) {
                    identity = " " + index + " " + keyed.identity;
                }
            }
        } catch (Exception | Error failure) {
            state.ledger().rollBack(mark);
            throw failure;
        }
    }

    private boolean runSegment(
            Segment segment,
            TransformRecord record,
            @Nullable Lookahead ahead,
            Exchange exchange,
            Consumer<TransformRecord> delivery)
            throws Exception {
        failed = false;
        if (segment.keyed != null) {
            segment.keyed.forgetLastRecord();
        }
        return segment.runner.run(record, ahead, exchange, next -> {
            result = next;
            if (segment.keyed == null || next.isDispatched()) {
                delivery.accept(next);
            }
        });
    }

    private void runPairs(int segment, Exchange exchange) throws Exception {
        KeyedStage keyed = stages.get(segment);
        String before = releasedBy;
        for (int index = 0; index < keyed.pairs.size(); index++) {
            releasedBy = keyed.name;
            runReleased(segment, keyed.pairs.get(index), exchange);
            releasedBy = before;
        }
    }

    private void runReleased(int segment, TransformRecord released, Exchange exchange) throws Exception {
        if (backlog != null && origin != null && segment == stages.size() - 1) {
            backlog.add(new Backlog.Entry(released, releasedBy, originMark, origin));
        } else {
            runAsOwn(segment + 1, released, null, exchange, releases);
        }
    }

    private void runWaiting(Backlog.Entry entry, Lookahead ahead) throws Exception {
        releasedBy = entry.releasedBy();
        runAsOwn(stages.size(), entry.released(), ahead, new DefaultExchange(context), entry.origin());
    }

    private void runAsOwn(
            int first, TransformRecord released, @Nullable Lookahead ahead, Exchange exchange, Origin from)
            throws Exception {
        try {
            runFrom(first, released, ahead, hasDeadLetters ? from.exchangeFor(released) : exchange, from::deliver);
        } catch (TransformException failure) {
            if (!from.handles(released, failure)) {
                throw failure;
            }
        }
    }

    private void catchUpIfFull() throws Exception {
        if (backlog != null && backlog.isFull()) {
            backlog.run();
        }
    }

    /** Finishes the groups that wait. It must come before the state's changes are made final. */
    public void catchUp() throws Exception {
        if (backlog != null) {
            backlog.run();
        }
    }

    /** For when their records have been undone. */
    void forgetWaiting() {
        if (backlog != null) {
            backlog.truncate(0);
        }
    }

    /** Releases something that no record has asked for. If that fails, all is as before. */
    void release(int segment, Supplier<TransformRecord> released, @Nullable Origin from) throws Exception {
        String step = stages.get(segment).name;
        int waiting = begin(step, from);
        try {
            runReleased(segment, released.get(), new DefaultExchange(context));
        } catch (Exception | Error failure) {
            undo(waiting);
            if (failure instanceof TransformException own && own.step() == null) {
                own.inStep(step);
            }
            throw failure;
        }
        state.ledger().forgetClaims();
    }

    /** For what happens to the state between records, and after the last. */
    public Releasing releasing() {
        return releasing;
    }

    /** Before the state is saved for the last time. */
    public void settle() {
        groups().forEach(groups -> groups.grouping().settle());
    }

    private Stream<KeyedStage.Groups> groups() {
        return stages.stream().map(KeyedStage::groups).filter(Objects::nonNull);
    }

    private List<Object> services() {
        return Stream.<Object>concat(
                        segments.stream()
                                .flatMap(segment -> Stream.of(segment.runner, segment.right))
                                .filter(Objects::nonNull),
                        groups().map(KeyedStage.Groups::eip))
                .toList();
    }

    @Override
    protected void doStart() {
        ServiceHelper.startService(services());
    }

    @Override
    protected void doStop() {
        ServiceHelper.stopService(services());
    }
}
