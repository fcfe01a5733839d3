package io.github.cameltransform.pipeline;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.step.Chain;
import io.github.cameltransform.step.Step;
import io.github.cameltransform.step.Tally;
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
        return stageOf(failure).errors();
    }

    public List<ErrorPolicy> policies() {
        return stages.stream().map(Stage::errors).distinct().toList();
    }
}
