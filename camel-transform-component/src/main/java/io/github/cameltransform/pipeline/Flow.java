package io.github.cameltransform.pipeline;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.format.RowFormat;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.step.Calling;
import io.github.cameltransform.step.Chain;
import io.github.cameltransform.step.Lookahead;
import io.github.cameltransform.step.Step;
import io.github.cameltransform.step.Tally;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The stages between one input and one output. */
public record Flow(
        SourceText place,
        @Nullable Address input,
        List<Stage> stages,
        @Nullable Address output) {
    public Chain chain(Tally tally) {
        Map<String, Step> steps = new LinkedHashMap<>();
        stages.forEach(stage -> steps.put(stage.name(), stage.step()));
        return new Chain(steps, tally, true);
    }

    /** How the calls of this flow's chain may overlap; null if they cannot, or if it has none. */
    public Lookahead.@Nullable Plan overlap(Chain chain) {
        List<Condition> calls = new ArrayList<>();
        int concurrency = Integer.MAX_VALUE;
        boolean forEffect = false;
        int end = 0;
        for (Stage stage : stages) {
            Calling calling = stage.calling();
            calls.add(calling == null ? record -> false : stage.when());
            if (calling != null) {
                concurrency = Math.min(concurrency, calling.concurrency());
                forEffect |= calling.forEffect();
                end = calls.size();
            }
        }
        return end == 0 || concurrency == 1
                ? null
                : new Lookahead.Plan(chain, calls.subList(0, end), new Calling(concurrency, forEffect));
    }

    /** How its input holds rows; null, if each message is one record. */
    public @Nullable RowFormat rows() {
        return firstStep().rows();
    }

    /** The stage that gets a record first, apart from a hand-over. */
    public Stage firstStep() {
        return withoutHandOver().stages.get(0);
    }

    public Flow withOutput(Address other) {
        return new Flow(place, input, stages, other);
    }

    public boolean hasCalls() {
        return stages.stream().anyMatch(stage -> stage.calling() != null);
    }

    /** Whether the flow has no output and needs none, as its last step's calls are its purpose. */
    public boolean endsInEffect() {
        Calling last = stages.get(stages.size() - 1).calling();
        return output == null
                && last != null
                && last.forEffect()
                && withoutHandOver().stages.stream().noneMatch(Stage::dispatches);
    }

    /** The right inputs of its joins, each once. */
    public List<String> joinedTopics() {
        return keyed().stream()
                .map(keyed -> keyed.plan().joined())
                .filter(Objects::nonNull)
                .map(SourceText::text)
                .distinct()
                .toList();
    }

    boolean writesTo(@Nullable Address address) {
        return output != null && output.isSameAs(address);
    }

    public Flow withInput(Address other) {
        return new Flow(place, other, stages, output);
    }

    public List<Stage.Keyed> keyed() {
        return stages.stream().map(Stage::keyed).filter(Objects::nonNull).toList();
    }

    public boolean isKeyed() {
        return !keyed().isEmpty();
    }

    /** For an input that only ever gets the records that are bound for it, as a Kafka topic does. */
    public Flow withoutHandOver() {
        return stages.get(0).isHandOver() ? new Flow(place, input, stages.subList(1, stages.size()), output) : this;
    }

    public Flow withPolicies(UnaryOperator<ErrorPolicy> change) {
        return new Flow(
                place,
                input,
                stages.stream()
                        .map(stage -> stage.withErrors(change.apply(stage.errors())))
                        .toList(),
                output);
    }

    /** The stage that failed. A failure outside any step, such as a broken line, is the first one's. */
    public Stage stageOf(TransformException failure) {
        for (Stage stage : stages) {
            if (stage.name().equals(failure.step())) {
                return stage;
            }
        }
        return stages.get(0);
    }

    public ErrorPolicy policyFor(TransformException failure) {
        ErrorPolicy policy = stageOf(failure).errors();
        // A schema registry that is away fails every record so, and all would be lost.
        return failure.code() == ErrorCode.UNREADABLE && policy.onFailure() == OnFailure.SKIP
                ? ErrorPolicy.DEFAULT
                : policy;
    }

    public List<ErrorPolicy> policies() {
        return stages.stream().map(Stage::errors).distinct().toList();
    }
}
