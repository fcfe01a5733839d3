package io.github.cameltransform.route;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.step.Tally;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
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
 * repeats one that has succeeded. A record that fails leaves the state as it was. A released group goes on as a record
 * of its own: if a policy deals with its failure the group is closed, and if none does it stays open.
 */
public final class KeyedRunner extends ServiceSupport {
    private static final int BATCH = 1000;

    /** What the caller does with groups that are released. */
    public interface Releases {
        void deliver(TransformRecord result);

        /** Whether the caller deals with a failure that no policy of the flow has. */
        boolean handles(TransformRecord released, TransformException failure);

        /** An exchange that holds a released group, for its dead letter. */
        Exchange exchangeFor(TransformRecord released);

        /** In a long series of releases: time to pass on what has come so far. */
        void pause() throws Exception;
    }

    /** @param keyed its last step; null for the steps after the last keyed one */
    private record Segment(FlowRunner runner, @Nullable KeyedStage keyed) {}

    private final List<Segment> segments = new ArrayList<>();
    private final FlowState state;
    private final Tally tally;
    private final Releases releases;
    private final CamelContext context;
    private final boolean flushAtEnd;
    private final boolean hasDeadLetters;
    private @Nullable TransformRecord result;
    private @Nullable String releasedBy;
    private @Nullable String identity;
    private boolean failed;

    /**
     * Opens the steps on the state, or refuses a state that is not theirs.
     *
     * @param finite whether {@link #finish} is sure to be called
     */
    public KeyedRunner(
            Pipeline pipeline,
            Flow flow,
            FlowState state,
            boolean finite,
            Tally tally,
            Releases releases,
            CamelContext context) {
        this.state = state;
        this.tally = tally;
        this.releases = releases;
        this.context = context;
        flushAtEnd = pipeline.state().flushAtEnd();
        hasDeadLetters = flow.policies().stream().anyMatch(policy -> policy.onFailure() == OnFailure.DEAD_LETTER);
        List<Stage> stages = new ArrayList<>();
        for (Stage stage : flow.stages()) {
            if (stage.keyed() == null) {
                stages.add(stage);
                continue;
            }
            KeyedStage keyed = new KeyedStage(stage.name(), stage.keyed().plan(), state, finite, context);
            stages.add(stage.running(keyed::apply));
            addSegment(pipeline, flow, stages, keyed);
            stages.clear();
        }
        if (stages.isEmpty()) {
            Stage last = flow.stages().get(flow.stages().size() - 1);
            stages.add(new Stage(last.name(), record -> record, last.errors()));
        }
        addSegment(pipeline, flow, stages, null);
        state.checkNothingIsLeft(pipeline.state().discarded());
    }

    private void addSegment(Pipeline pipeline, Flow flow, List<Stage> stages, @Nullable KeyedStage keyed) {
        Tally own = (step, outcome, unused) -> {
            failed = outcome == Tally.Outcome.FAILED;
            boolean atKeyed = keyed != null && keyed.name.equals(step);
            if (atKeyed && outcome == Tally.Outcome.FILTERED && requireNonNull(keyed).merged) {
                tally.count(step, Tally.Outcome.MERGED, releasedBy);
            } else if (!atKeyed || outcome != Tally.Outcome.PASSED) {
                tally.count(step, outcome, releasedBy);
            }
        };
        Flow part = new Flow(flow.place(), flow.input(), List.copyOf(stages), null);
        segments.add(new Segment(
                new FlowRunner(pipeline, part, own, context, new Endpoints(context, pipeline, new Faults())), keyed));
    }

    /** Like {@link FlowRunner#run}. A group that the record releases does not go to the delivery. */
    public boolean run(TransformRecord record, Exchange exchange, Consumer<TransformRecord> delivery) throws Exception {
        state.ledger().forgetClaims();
        releasedBy = null;
        identity = null;
        return runFrom(0, record, exchange, delivery);
    }

    /** What names the last result that was delivered, if a step has made it. */
    @Nullable
    String resultId() {
        return identity == null
                ? null
                : UUID.nameUUIDFromBytes((state.id() + identity).getBytes(UTF_8))
                        .toString();
    }

    private boolean runFrom(int first, TransformRecord record, Exchange exchange, Consumer<TransformRecord> delivery)
            throws Exception {
        int mark = state.ledger().mark();
        try {
            TransformRecord current = record;
            for (int index = first; ; index++) {
                KeyedStage keyed = segments.get(index).keyed;
                if (!runSegment(segments.get(index), current, exchange, delivery)) {
                    if (failed) {
                        state.ledger().rollBack(mark);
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
            Segment segment, TransformRecord record, Exchange exchange, Consumer<TransformRecord> delivery)
            throws Exception {
        failed = false;
        if (segment.keyed != null) {
            segment.keyed.forgetLastRecord();
        }
        return segment.runner.run(record, exchange, next -> {
            result = next;
            if (segment.keyed == null || next.isDispatched()) {
                delivery.accept(next);
            }
        });
    }

    private void runReleased(int segment, TransformRecord released, Exchange origin) throws Exception {
        try {
            runFrom(segment + 1, released, hasDeadLetters ? releases.exchangeFor(released) : origin, releases::deliver);
        } catch (TransformException failure) {
            if (!releases.handles(released, failure)) {
                throw failure;
            }
        }
    }

    /** Releases something that no record has asked for. If that fails, all is as before. */
    private void release(int segment, Supplier<TransformRecord> released) throws Exception {
        String step = requireNonNull(segments.get(segment).keyed).name;
        int mark = state.ledger().mark();
        releasedBy = step;
        try {
            runReleased(segment, released.get(), new DefaultExchange(context));
        } catch (Exception | Error failure) {
            state.ledger().rollBack(mark);
            if (failure instanceof TransformException own && own.step() == null) {
                own.inStep(step);
            }
            throw failure;
        }
        state.ledger().forgetClaims();
    }

    /**
     * Releases some idle groups and removes some expired keys, and says whether there may be more. A group that cannot
     * be released stays open for another timeout.
     *
     * @param readingSince since when records could come
     */
    public boolean tick(long readingSince, Consumer<Exception> complaint) {
        long now = System.currentTimeMillis();
        boolean more = state.ledger().purge(now, BATCH);
        for (int index = 0; index < segments.size() - 1; index++) {
            KeyedStage keyed = requireNonNull(segments.get(index).keyed);
            for (String key : keyed.idle(now, readingSince, BATCH)) {
                KeyedStage.Groups groups = requireNonNull(keyed.groups());
                more = true;
                try {
                    release(index, () -> groups.eip().release(key));
                } catch (Exception failure) {
                    groups.open().postpone(key);
                    complaint.accept(failure);
                }
            }
        }
        return more;
    }

    /** The input has ended. Releases what is to be released now, and reports the groups that are still open. */
    public void finish(Consumer<String> report) throws Exception {
        List<TransformException> failures = new ArrayList<>();
        for (int index = 0; index < segments.size() - 1; index++) {
            KeyedStage keyed = requireNonNull(segments.get(index).keyed);
            failures.addAll(releaseAll(index, keyed.lastResults(), last -> last).values());
            KeyedStage.Groups groups = keyed.groups();
            if (groups != null && flushAtEnd) {
                failures.addAll(flush(index, groups));
            }
            long open = groups == null ? 0 : groups.table().size();
            if (open > 0) {
                report.accept(
                        "step \"" + keyed.name + "\": " + Values.count(open, "group") + " still open and not written, "
                                + (state.folder() == null ? "and not saved" : "but saved in " + state.folder())
                                + (flushAtEnd ? "" : "; --flush or flush-at-end: true releases open groups"));
            }
        }
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
    }

    private Collection<TransformException> flush(int segment, KeyedStage.Groups groups) throws Exception {
        Map<String, TransformException> stuck = new LinkedHashMap<>();
        while (groups.table().size() > stuck.size()) {
            List<String> keys = new ArrayList<>(groups.table().keys(stuck.size() + 50 * BATCH));
            keys.removeIf(stuck::containsKey);
            stuck.putAll(releaseAll(segment, keys.iterator(), groups.eip()::release));
        }
        return stuck.values();
    }

    /** Gives those that failed, which do not keep the others back. */
    private <T> Map<T, TransformException> releaseAll(
            int segment, Iterator<T> all, Function<T, TransformRecord> released) throws Exception {
        Map<T, TransformException> failures = new LinkedHashMap<>();
        for (int count = 1; all.hasNext(); count++) {
            T next = all.next();
            try {
                release(segment, () -> released.apply(next));
            } catch (TransformException failure) {
                failures.put(next, failure);
            }
            if (count % BATCH == 0 || !all.hasNext()) {
                releases.pause();
            }
        }
        return failures;
    }

    /** Before the state is saved for the last time. */
    public void settle() {
        groups().forEach(groups -> groups.grouping().settle());
    }

    private Stream<KeyedStage.Groups> groups() {
        return segments.stream()
                .map(Segment::keyed)
                .filter(Objects::nonNull)
                .map(KeyedStage::groups)
                .filter(Objects::nonNull);
    }

    private List<Object> services() {
        return Stream.<Object>concat(segments.stream().map(Segment::runner), groups().map(KeyedStage.Groups::eip))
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
