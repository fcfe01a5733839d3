package io.github.cameltransform.workbench;

import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.step.Choice;
import io.github.cameltransform.step.KeyedPlan;
import io.github.cameltransform.step.Step;
import io.github.cameltransform.step.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Has the stages of a flow tell what they do to each record. */
final class Probes implements Tally {
    private final Flow flow;
    private final Consumer<Event> observer;

    /** The record that a keyed step is working on; null if it has skipped the step. */
    private @Nullable TransformRecord entered;

    private boolean skipped;

    Probes(Flow flow, Consumer<Event> observer) {
        this.flow = flow;
        this.observer = observer;
    }

    /** Without policies, so that each failure comes out, and with no calls that overlap, so that events are in order. */
    Flow watchedFlow() {
        List<Stage> stages = new ArrayList<>();
        for (Stage stage : flow.stages()) {
            Stage.Keyed keyed = stage.keyed();
            if (keyed == null) {
                stages.add(new Stage(stage.name(), record -> apply(stage, record), ErrorPolicy.DEFAULT));
            } else {
                // The runner opens the step itself, so it can only be watched from both sides.
                stages.add(new Stage(
                        stage.name(),
                        stage.step(),
                        record -> enter(stage, record),
                        false,
                        ErrorPolicy.DEFAULT,
                        keyed,
                        null,
                        null));
                stages.add(new Stage(
                        "(after " + stage.name() + ")",
                        record -> leave(stage, keyed.plan(), record),
                        ErrorPolicy.DEFAULT));
            }
        }
        return new Flow(flow.place(), flow.input(), stages, flow.output());
    }

    private boolean admits(Stage stage, TransformRecord record) {
        observer.accept(new Event.Reached(stage, record));
        boolean holds = stage.when().test(record);
        if (!holds) {
            observer.accept(new Event.Skipped(stage));
        }
        return holds;
    }

    private @Nullable TransformRecord apply(Stage stage, TransformRecord record) {
        if (!admits(stage, record)) {
            return record;
        }
        Step step = stage.when().equals(Stage.ALWAYS)
                ? stage.step()
                : ((Choice) stage.step()).branches().get(0).step();
        TransformRecord result = retrying(step, record, stage.errors().retries());
        observer.accept(result == null ? new Event.Dropped(stage) : new Event.Applied(stage, record, result));
        return result;
    }

    private static @Nullable TransformRecord retrying(Step step, TransformRecord record, int retries) {
        for (int left = retries; ; left--) {
            try {
                return step.apply(record);
            } catch (TransformException failure) {
                if (left == 0) {
                    throw failure;
                }
            }
        }
    }

    private boolean enter(Stage stage, TransformRecord record) {
        skipped = !admits(stage, record);
        entered = record;
        return !skipped;
    }

    private TransformRecord leave(Stage stage, KeyedPlan plan, TransformRecord record) {
        TransformRecord before = entered;
        if (!skipped) {
            observer.accept(
                    before == null || plan.aggregates() || plan.joined() != null
                            ? new Event.Released(stage, record)
                            : new Event.Applied(stage, before, record));
        }
        skipped = false;
        entered = null;
        return record;
    }

    @Override
    public void count(String step, Outcome outcome, @Nullable String releasedBy) {
        for (Stage stage : flow.stages()) {
            boolean isOwn =
                    stage.name().equals(step) || Tally.rightOf(stage.name()).equals(step);
            if (isOwn && stage.keyed() != null && (outcome == Outcome.MERGED || outcome == Outcome.FILTERED)) {
                observer.accept(outcome == Outcome.MERGED ? new Event.Held(stage) : new Event.Dropped(stage));
                entered = null;
            }
        }
    }
}
