package io.github.cameltransform.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.group.FieldGrouping;
import io.github.cameltransform.group.Grouping;
import io.github.cameltransform.group.JoinWindow;
import io.github.cameltransform.group.OpenGroups;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.state.KeyedState;
import io.github.cameltransform.state.StateException;
import io.github.cameltransform.state.Table;
import io.github.cameltransform.step.KeyedPlan;
import io.github.cameltransform.step.Step;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** One keyed step, opened on its tables. */
final class KeyedStage implements KeyedPlan.Engine {
    /** After a start, a backlog gets this long, or else the timeout, to reach groups that only seem idle. */
    private static final long LONGEST_GRACE_MILLIS = 60_000;

    /** The parts of a step that aggregates. */
    record Groups(
            Grouping grouping,
            Table table,
            OpenGroups open,
            EipAggregator eip,
            @Nullable Duration timeout) {}

    final String name;
    private final KeyedPlan plan;
    private final FlowState state;
    private final boolean finite;
    private final @Nullable Shard shard;
    private final CamelContext context;
    private final Step step;
    private @Nullable Groups groups;
    private @Nullable Supplier<Iterator<TransformRecord>> atEnd;

    private @Nullable JoinWindow window;
    private long leftTime = Long.MIN_VALUE;
    private long rightTime = Long.MIN_VALUE;
    private boolean keepsLeft = true;

    /** This and the next three say what became of the last record. */
    boolean merged;

    boolean released;
    List<TransformRecord> pairs = List.of();

    @Nullable
    String identity;

    KeyedStage(
            String name, KeyedPlan plan, FlowState state, boolean finite, @Nullable Shard shard, CamelContext context) {
        this.shard = shard;
        this.name = name;
        this.plan = plan;
        this.state = state;
        this.finite = finite;
        this.context = context;
        step = plan.opener().apply(this);
    }

    void forgetLastRecord() {
        merged = false;
        released = false;
        pairs = List.of();
        identity = null;
    }

    @Nullable
    TransformRecord apply(TransformRecord record) {
        return apply(step, record);
    }

    /** For a record of a join's right input. */
    @Nullable
    TransformRecord applyRight(TransformRecord record) {
        return apply(right -> join(right, true), record);
    }

    /** All or nothing, as a policy may try the record again. */
    private @Nullable TransformRecord apply(Step work, TransformRecord record) {
        int mark = state.ledger().mark();
        try {
            merged = atEnd != null;
            return work.apply(record);
        } catch (RuntimeException failure) {
            state.ledger().rollBack(mark);
            throw failure instanceof StateException
                    ? new StateException("step \"" + name + "\": " + failure.getMessage(), failure)
                    : failure;
        }
    }

    @Override
    public Table table(String table) {
        return state.table(plan.fingerprint() + " " + table, name, false, true);
    }

    @Override
    public KeyedState expiringTable(String table) {
        return state.table(plan.fingerprint() + " " + table, name, true, true);
    }

    @Override
    public KeyedState notes(String table) {
        return state.table(plan.fingerprint() + " " + table, name, true, false);
    }

    @Override
    public void adopt(String fingerprint) {
        state.adopt(fingerprint, plan.fingerprint());
    }

    @Override
    public Step aggregator(Grouping grouping, @Nullable Duration timeout) {
        Table table = table(grouping.keepsMessages() ? FlowState.MESSAGES : "groups");
        OpenGroups open = new OpenGroups(table, timeout);
        EipAggregator eip = new EipAggregator(grouping, open, context);
        groups = new Groups(grouping, table, open, eip, timeout);
        return record -> {
            List<?> digest = shard == null ? null : shard.digest();
            Grouping.Member member = digest != null && grouping instanceof FieldGrouping fields
                    ? fields.admit(requireNonNull(knownKey()), digest, record.eventTime())
                    : grouping.admit(record, knownKey());
            TransformRecord result = member == null ? null : eip.add(member);
            merged = member != null;
            released = result != null;
            return result;
        };
    }

    @Override
    public Step joiner(JoinWindow.Rules rules) {
        window = new JoinWindow(rules, this::table);
        return record -> join(record, false);
    }

    private @Nullable TransformRecord join(TransformRecord record, boolean isRight) {
        List<TransformRecord> found = requireNonNull(window).add(record, isRight, isRight || keepsLeft);
        merged = found != null;
        pairs = requireNonNullElse(found, List.of());
        return null;
    }

    /** The right input, if this is a join. */
    @Nullable
    String joined() {
        SourceText topic = plan.joined();
        return topic == null ? null : topic.text();
    }

    /** Whether it is a step that gives its results later than their records come. */
    boolean holdsRecords() {
        return groups != null || atEnd != null;
    }

    void advance(long left, long right) {
        leftTime = left;
        rightTime = right;
    }

    void endRightInput() {
        keepsLeft = state.folder() != null;
    }

    /** Removes some of a join's records, and says whether there may be more. */
    boolean expire(int limit) {
        return window != null && window.expire(leftTime, rightTime, limit);
    }

    @Override
    public boolean isSpread() {
        return shard != null;
    }

    @Override
    public @Nullable String knownKey() {
        return shard == null ? null : shard.knownKey();
    }

    @Override
    public boolean isFinite() {
        return finite;
    }

    @Override
    public void atEnd(Supplier<Iterator<TransformRecord>> results) {
        atEnd = results;
    }

    @Override
    public void identify(String result) {
        identity = result;
    }

    @Nullable
    Groups groups() {
        return groups;
    }

    Iterator<TransformRecord> lastResults() {
        return atEnd == null ? Collections.emptyIterator() : atEnd.get();
    }

    /** The keys of some groups that have been idle for their time, if records could come for that long. */
    List<String> idle(long now, long readingSince, int limit) {
        return groups == null
                        || groups.timeout == null
                        || now - readingSince < Math.min(groups.timeout.toMillis(), LONGEST_GRACE_MILLIS)
                ? List.of()
                : groups.table.due(now, limit);
    }
}
