package io.github.cameltransform.route;

import io.github.cameltransform.group.Grouping;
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
    private final CamelContext context;
    private final Step step;
    private @Nullable Groups groups;
    private @Nullable Supplier<Iterator<TransformRecord>> atEnd;

    /** This and the next two say what became of the last record. */
    boolean merged;

    boolean released;

    @Nullable
    String identity;

    KeyedStage(String name, KeyedPlan plan, FlowState state, boolean finite, CamelContext context) {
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
        identity = null;
    }

    /** All or nothing, as a policy may try the record again. */
    @Nullable
    TransformRecord apply(TransformRecord record) {
        int mark = state.ledger().mark();
        try {
            merged = atEnd != null;
            return step.apply(record);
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
            Grouping.Member member = grouping.admit(record);
            TransformRecord result = member == null ? null : eip.add(member);
            merged = member != null;
            released = result != null;
            return result;
        };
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
