package io.github.cameltransform.pipeline;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.TopicNames;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.step.Choice;
import io.github.cameltransform.step.Dispatch;
import io.github.cameltransform.step.Languages;
import io.github.cameltransform.step.Step;
import io.github.cameltransform.step.StepContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A checked and compiled pipeline, ready for an engine.
 *
 * @param needsEnvelope whether it makes keys, properties or destinations
 */
public record Pipeline(String name, boolean fuse, boolean needsEnvelope, List<Flow> flows) {

    /** Compiles the steps, or throws a {@code LoadException} with their faults and those the reader collected. */
    public static Pipeline compile(PipelineSpec spec, Languages languages, Parameters parameters, Faults faults) {
        StepContext context = new StepContext(languages, parameters, faults);
        List<Flow> flows = new ArrayList<>();
        Set<String> names = new HashSet<>();
        List<StepSpec> steps = spec.steps();
        Address input = null;
        SourceText place = null;
        List<Stage> stages = new ArrayList<>();
        for (int index = 0; index < steps.size(); index++) {
            StepSpec step = steps.get(index);
            check(step, faults);
            String name = step.name();
            while (!names.add(name)) {
                name += " (" + (index + 1) + ")";
            }
            input = step.input() != null ? step.input() : input;
            if (stages.isEmpty()
                    && input != null
                    && index > 0
                    && input.isSameAs(steps.get(index - 1).output())) {
                stages.add(Stage.handOver("(input of " + name + ")", input, step.errors()));
            }
            place = place != null ? place : step.place();
            stages.add(stage(name, step, context.within("step \"" + name + "\"", step.language())));
            if (step.output() != null
                    || index + 1 == steps.size()
                    || steps.get(index + 1).input() != null) {
                flows.add(new Flow(place, input, List.copyOf(stages), step.output()));
                // A step without an input is fed by the one before it.
                input = step.output();
                stages.clear();
                place = null;
            }
        }
        parameters.checkAllUsed(faults);
        faults.throwIfAny();
        boolean needsEnvelope =
                steps.stream().anyMatch(step -> step.definition().needsEnvelope());
        return new Pipeline(spec.name(), spec.fuse(), needsEnvelope, flows);
    }

    private static Stage stage(String name, StepSpec spec, StepContext context) {
        Step step = spec.definition().create(context);
        Condition when = spec.when() == null ? record -> true : context.condition(spec.when());
        Step guarded = spec.when() == null ? step : Choice.when(when, step);
        return new Stage(name, guarded, when, spec.definition() instanceof Dispatch, spec.errors());
    }

    private static void check(StepSpec step, Faults faults) {
        for (Address address :
                Arrays.asList(step.input(), step.output(), step.errors().destination())) {
            if (address != null && address.isTopic() && !TopicNames.isValid(address.text())) {
                faults.add(address.source()
                        .fault("bad-topic", "this is neither a topic name nor an endpoint URI")
                        .withHint(TopicNames.RULE));
            }
        }
    }
}
