package io.github.cameltransform.pipeline;

import io.github.cameltransform.column.Typing;
import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.TopicNames;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.step.Dispatch;
import io.github.cameltransform.step.Facilities;
import io.github.cameltransform.step.KeyedPlan;
import io.github.cameltransform.step.Step;
import io.github.cameltransform.step.StepContext;
import io.github.cameltransform.step.StepDefinition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A checked and compiled pipeline, ready for an engine.
 *
 * @param enveloping the places of the flows whose results may have keys, properties or destinations of its making
 * @param secrets those that its settings hold
 */
public record Pipeline(
        String name,
        boolean named,
        boolean fuse,
        Engine engine,
        Set<SourceText> enveloping,
        StateSpec state,
        List<TopicSpec> topics,
        List<Flow> flows,
        Secrets secrets) {
    public Pipeline withState(StateSpec other) {
        return new Pipeline(name, named, fuse, engine, enveloping, other, topics, flows, secrets);
    }

    public Pipeline withEngine(Engine other) {
        return new Pipeline(name, named, fuse, other, enveloping, state, topics, flows, secrets);
    }

    /** This pipeline, with the results of its last step going there. */
    public Pipeline withOutput(Address output) {
        List<Flow> changed = new ArrayList<>(flows);
        changed.set(flows.size() - 1, flows.get(flows.size() - 1).withOutput(output));
        return new Pipeline(name, named, fuse, engine, enveloping, state, topics, changed, secrets);
    }

    /** Which of the keyed flows this is, counted from 1. Each has a state of its own. */
    public int keyedOrdinal(Flow flow) {
        return (int) flows.stream()
                        .takeWhile(other -> !other.place().equals(flow.place()))
                        .filter(Flow::isKeyed)
                        .count()
                + 1;
    }

    /** Compiles the steps, or throws a {@code LoadException} with their faults and those the reader collected. */
    public static Pipeline compile(PipelineSpec spec, Facilities facilities, Parameters parameters, Faults faults) {
        parameters.namePipeline(spec.name());
        StepContext context = new StepContext(facilities, parameters, faults);
        List<Flow> flows = new ArrayList<>();
        Set<String> names = new HashSet<>();
        Set<SourceText> making = new HashSet<>();
        boolean mayRoute = false;
        List<StepSpec> steps = spec.steps();
        int index = 0;
        while (index < steps.size()) {
            StepSpec first = steps.get(index);
            Address link = flows.isEmpty() ? null : flows.get(flows.size() - 1).output();
            // A step without an input is fed by the one before it.
            Address input = first.input() != null ? first.input() : link;
            List<Stage> stages = new ArrayList<>();
            StepSpec step;
            do {
                step = steps.get(index++);
                check(step, faults);
                String name = uniqueName(step.name(), index, names);
                Inspector.Facts facts = new Inspector.Facts(
                        name,
                        step.place(),
                        TransformDocument.resolve(step.definition(), facilities, parameters, faults),
                        new ArrayList<>(),
                        new ArrayList<>());
                stages.add(stage(
                        step,
                        facts,
                        context.limitedTo(step.timeLimit()).within("step \"" + name + "\"", step.language()),
                        parameters.secrets()));
                if (facilities instanceof Inspector inspector) {
                    inspector.step(facts);
                }
                if (stages.get(stages.size() - 1).rows() != null) {
                    checkRows(
                            step,
                            stages.size() == 1,
                            mayRoute && input != null && input.isSameAs(link) && !input.isTopic(),
                            faults);
                }
                if (step.definition().needsEnvelope()) {
                    making.add(first.place());
                    mayRoute |= stages.get(stages.size() - 1).keyed() == null;
                }
            } while (step.output() == null
                    && index < steps.size()
                    && steps.get(index).input() == null);
            stages = SchemaStages.around(new Flow(first.place(), input, stages, step.output()), spec.topics());
            if (input != null && input.isSameAs(link)) {
                stages.add(0, Stage.handOver(stages.get(0).name(), input, first.errors()));
            }
            flows.add(new Flow(first.place(), input, List.copyOf(stages), step.output()));
        }
        parameters.checkAllUsed(faults);
        Pipeline pipeline = new Pipeline(
                spec.name(),
                spec.named(),
                spec.fuse(),
                spec.engine(),
                enveloping(flows, making, mayRoute),
                spec.state(),
                spec.topics(),
                flows,
                parameters.secrets());
        if (facilities instanceof Inspector inspector) {
            inspector.pipeline(pipeline, faults);
        }
        faults.throwIfAny();
        return pipeline;
    }

    /** Adds the flows that such a flow feeds, or shares its output with. One that may name destinations may reach any. */
    private static Set<SourceText> enveloping(List<Flow> flows, Set<SourceText> making, boolean mayRoute) {
        Set<SourceText> reached = new HashSet<>(making);
        for (int round = 0; round < flows.size(); round++) {
            List<Flow> known = flows.stream()
                    .filter(flow -> reached.contains(flow.place()))
                    .toList();
            flows.stream()
                    .filter(flow -> mayRoute
                            || known.stream()
                                    .anyMatch(other -> other.writesTo(flow.input()) || other.writesTo(flow.output())))
                    .forEach(flow -> reached.add(flow.place()));
        }
        return reached;
    }

    private static String uniqueName(String written, int number, Set<String> taken) {
        String name = written;
        while (!taken.add(name)) {
            name += " (" + number + ")";
        }
        return name;
    }

    /** An engine cuts messages into rows where they enter a flow. */
    private static void checkRows(StepSpec step, boolean isFirst, boolean getsDispatched, Faults faults) {
        if (!isFirst || getsDispatched) {
            faults.add(
                    step.place()
                            .fault("bad-option", "a step that cuts messages into rows must be the first to get them")
                            .withHint(
                                    "give the step before it a topic as its output; or, if each value is one row, leave out the format"));
        }
        if (step.when() != null) {
            faults.add(step.when()
                    .fault("bad-option", "a step that cuts messages into rows takes no when")
                    .withHint("filter the rows in a step after it"));
        }
    }

    /** Compiles a step, and adds to the facts the fields that it reads. */
    private static Stage stage(StepSpec spec, Inspector.Facts facts, StepContext context, Secrets secrets) {
        int usesBefore = secrets.uses();
        StepDefinition definition = facts.definition();
        Step step = definition.create(context.reporting(facts.reads()::add));
        Typing typing = step instanceof Typing columns ? columns : null;
        Condition when = spec.when() == null
                ? Stage.ALWAYS
                : context.reporting(facts.conditionReads()::add).condition(spec.when());
        if (secrets.uses() > 0) {
            Discretion discretion = new Discretion(secrets, secrets.uses() > usesBefore);
            step = discretion.guard(step);
            when = spec.when() == null ? when : discretion.guard(when);
        }
        Stage.Keyed keyed = step instanceof KeyedPlan plan ? new Stage.Keyed(plan, spec.place()) : null;
        return new Stage(
                        facts.name(),
                        step,
                        when,
                        definition instanceof Dispatch,
                        spec.errors(),
                        keyed,
                        definition.calling(),
                        typing)
                .running(step);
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
