package io.github.cameltransform.pipeline;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.step.Chain;
import io.github.cameltransform.step.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The stages between one input and one output. */
public record Flow(
        SourceText place,
        @Nullable Address input,
        List<Stage> stages,
        @Nullable Address output) {
    public Chain chain() {
        Map<String, Step> steps = new LinkedHashMap<>();
        stages.forEach(stage -> steps.put(stage.name(), stage.step()));
        return new Chain(steps);
    }

    /** The policy of the step that failed. A failure outside any step, such as a broken line, has the first step's. */
    public ErrorPolicy policyFor(TransformException failure) {
        for (Stage stage : stages) {
            if (stage.name().equals(failure.step())) {
                return stage.errors();
            }
        }
        return stages.get(0).errors();
    }

    public List<ErrorPolicy> policies() {
        return stages.stream().map(Stage::errors).distinct().toList();
    }
}
