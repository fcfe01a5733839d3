package io.github.cameltransform.route;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.group.Group;
import io.github.cameltransform.group.Grouping;
import io.github.cameltransform.group.JoinWindow;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.state.KeyedState;
import io.github.cameltransform.state.MemoryStore;
import io.github.cameltransform.state.StateException;
import io.github.cameltransform.step.Drop;
import io.github.cameltransform.step.KeyedPlan;
import io.github.cameltransform.step.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A step's grouping, for an Aggregator that keeps the groups itself. A group is then a list of byte arrays, which every
 * repository can store: a label, the summary and the items.
 */
final class BorrowedGrouping implements KeyedPlan.Engine {
    private static final String LABEL = "camel-transform-group-1";
    private static final int FIRST_ITEM = 2;

    private final FlowState variables = FlowState.onStore(new MemoryStore());
    private final Stage stage;
    private final KeyedPlan plan;
    private @Nullable Grouping grouping;
    private boolean scripted;
    private @Nullable String adopted;

    BorrowedGrouping(Pipeline pipeline) {
        Flow flow = pipeline.flows().get(0);
        stage = flow.stages().get(0);
        if (pipeline.flows().size() > 1
                || flow.stages().size() > 1
                || stage.keyed() == null
                || !stage.keyed().plan().aggregates()
                || !stage.when().equals(Stage.ALWAYS)) {
            throw new LoadException(flow.place()
                    .fault(
                            "bad-option",
                            "for an Aggregator of your own, the pipeline must be one aggregate step without when"));
        }
        plan = stage.keyed().plan();
        var _ = plan.opener().apply(this);
    }

    /** Gives back its share of the cache. */
    void close() {
        variables.close();
    }

    private LoadException refuse(String option, String hint) {
        return new LoadException(requireNonNull(stage.keyed())
                .place()
                .fault("bad-option", option + " has no effect in an Aggregator of your own")
                .withHint(hint));
    }

    @Override
    public KeyedState table(String name) {
        scripted = true;
        return variables.table(name, stage.name(), false, true);
    }

    @Override
    public KeyedState expiringTable(String name) {
        return notes(name);
    }

    @Override
    public KeyedState notes(String name) {
        throw refuse("id", "put an idempotent consumer before it");
    }

    @Override
    public void adopt(String fingerprint) {
        adopted = fingerprint;
    }

    @Override
    public Step aggregator(Grouping logic, @Nullable Duration timeout) {
        if (timeout != null) {
            throw refuse("timeout", "give it a completionTimeout");
        }
        grouping = logic;
        return Drop.ALWAYS;
    }

    @Override
    public Step joiner(JoinWindow.Rules rules) {
        throw refuse("join", "run it with transform:");
    }

    @Override
    public boolean isFinite() {
        return false;
    }

    @Override
    public void atEnd(Supplier<Iterator<TransformRecord>> results) {}

    @Override
    public void identify(String result) {}

    Grouping.@Nullable Member admit(TransformRecord record) {
        return atomically(() -> requireNonNull(grouping).admit(record, null));
    }

    List<byte[]> newGroup(String key, BodyForm form) {
        String label = String.join(" ", LABEL, plan.fingerprint(), variables.id(), form.name(), key);
        return new ArrayList<>(List.of(label.getBytes(UTF_8)));
    }

    /** The body as a group, if it is one. */
    @SuppressWarnings("unchecked")
    static @Nullable List<byte[]> contentOf(@Nullable Object body) {
        return body instanceof List<?> list
                        && !list.isEmpty()
                        && list.get(0) instanceof byte[] label
                        && new String(label, UTF_8).startsWith(LABEL)
                ? (List<byte[]>) list
                : null;
    }

    private static String[] label(List<byte[]> content) {
        return new String(content.get(0), UTF_8).split(" ", 5);
    }

    static BodyForm formOf(List<byte[]> content) {
        return BodyForm.valueOf(label(content)[3]);
    }

    @Nullable
    TransformRecord join(Grouping.Member member, List<byte[]> content) {
        return atomically(() -> {
            Group group = group(content);
            TransformRecord result = member.join(group);
            if (result == null) {
                group.save();
            }
            return result;
        });
    }

    TransformRecord release(List<byte[]> content) {
        return requireNonNull(atomically(() -> requireNonNull(grouping).release(group(content))));
    }

    private Group group(List<byte[]> content) {
        String[] label = label(content);
        if (!label[1].equals(plan.fingerprint()) && !(label[1].equals(adopted) && content.size() > FIRST_ITEM)) {
            throw new StateException(
                    "the repository holds a group of the step \"" + stage.name() + "\" as it was before a change ("
                            + label[1] + "); put the step back until its groups are released");
        }
        if (scripted && content.size() == FIRST_ITEM && !label[2].equals(variables.id())) {
            throw new StateException(
                    "the repository holds a group whose totals were in the script's variables, and those"
                            + " ended with the last run; use the step with state: FOLDER, which saves them");
        }
        byte[] summary = content.size() < FIRST_ITEM ? null : content.get(1);
        return new Group(label[4], summary, Math.max(0, content.size() - FIRST_ITEM), new Group.Shelf() {
            @Override
            public List<byte[]> items() {
                return content.subList(FIRST_ITEM, content.size());
            }

            @Override
            public void save(byte[] changed, boolean dropItems, byte @Nullable [] item) {
                if (dropItems || content.size() < FIRST_ITEM) {
                    content.subList(1, content.size()).clear();
                    content.add(changed);
                }
                content.set(1, changed);
                if (item != null) {
                    content.add(item);
                }
            }
        });
    }

    private interface Work<T> {
        @Nullable
        T get();
    }

    private synchronized <T> @Nullable T atomically(Work<T> work) {
        try {
            return work.get();
        } catch (RuntimeException failure) {
            variables.ledger().rollBack(0);
            throw failure instanceof TransformException own ? own.inStep(stage.name()) : failure;
        } finally {
            variables.ledger().accept();
        }
    }
}
