package io.github.cameltransform.route;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipeline.Engine;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.PipelineSpec;
import io.github.cameltransform.pipeline.StateSpec;
import io.github.cameltransform.pipeline.StepSpec;
import io.github.cameltransform.pipeline.TopicSpec;
import io.github.cameltransform.record.TopicNames;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.settings.Parameters;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.apache.camel.RoutesBuilder;
import org.jspecify.annotations.Nullable;

/** A pipeline written in Java. It is checked as a file would be, when it becomes a processor or routes. */
public final class PipelineBuilder {
    private final String name;
    private final List<StepBuilder> steps = new ArrayList<>();
    private final Map<String, Object> parameters = new LinkedHashMap<>();
    private final List<TopicSpec> topics = new ArrayList<>();
    private @Nullable Address input;
    private @Nullable Address output;
    private Errors errors = Errors.fail();
    private boolean fuse = true;
    private Engine engine = Engine.CAMEL;
    private StateSpec state = StateSpec.NONE;

    PipelineBuilder(String name) {
        this.name = name;
    }

    public PipelineBuilder from(String input) {
        this.input = new Address(SourceText.of("input", input));
        return this;
    }

    public PipelineBuilder step(StepBuilder step) {
        steps.add(step);
        return this;
    }

    public PipelineBuilder to(String output) {
        this.output = new Address(SourceText.of("output", output));
        return this;
    }

    /** Has a topic created at the start, if it does not exist. */
    public PipelineBuilder createTopic(String name, int partitions) {
        if (!TopicNames.isValid(name) || partitions < 1) {
            throw new IllegalArgumentException("A topic needs a partition or more, and " + TopicNames.RULE);
        }
        topics.add(TopicSpec.created(name, partitions, null));
        return this;
    }

    public PipelineBuilder errors(Errors errors) {
        this.errors = errors;
        return this;
    }

    /** A value for <code>${name}</code> in the expressions. */
    public PipelineBuilder parameter(String name, Object value) {
        parameters.put(name, value);
        return this;
    }

    /** Where keyed steps keep their state: a folder, or {@code memory}. */
    public PipelineBuilder state(String place) {
        state = state.at(place);
        return this;
    }

    /** Has the groups released that are open at the end of a finite input. */
    public PipelineBuilder flushAtEnd() {
        state = new StateSpec(state.place(), true, state.discarded());
        return this;
    }

    /** Drops the state of steps that have been changed or removed. The refusal to start gives their fingerprints. */
    public PipelineBuilder discardState(String... fingerprints) {
        state = new StateSpec(state.place(), state.flushAtEnd(), List.of(fingerprints));
        return this;
    }

    /** Has {@link #routes} run on Kafka Streams. */
    public PipelineBuilder onKafkaStreams() {
        engine = Engine.KAFKA_STREAMS;
        return this;
    }

    /** With false, each step is a node of its own in Camel's tools. */
    public PipelineBuilder fuse(boolean fuse) {
        this.fuse = fuse;
        return this;
    }

    /** The pipeline for {@code process(...)} in a route, which stands in for its input. */
    public Processor processor(CamelContext context) {
        return PipelineRoutes.processor(compile(context), context);
    }

    /** The pipeline as a whole route, for {@code addRoutes(...)}. */
    public RoutesBuilder routes() {
        return PipelineRoutes.of(this::compile);
    }

    Pipeline compile(CamelContext context) {
        if (steps.isEmpty()) {
            throw new IllegalStateException("The pipeline " + name + " has no steps");
        }
        List<StepSpec> specs = new ArrayList<>();
        for (int index = 0; index < steps.size(); index++) {
            specs.add(steps.get(index)
                    .build(index, index == 0 ? input : null, index == steps.size() - 1 ? output : null, errors));
        }
        Parameters values = TransformComponent.parameters(parameters, null, context);
        return Pipeline.compile(
                new PipelineSpec(name, true, fuse, engine, state, topics, specs),
                new CamelFacilities(context, ""),
                values,
                values.secrets().faults());
    }
}
