package io.github.cameltransform.route;

import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.kafka.TopicEndpoint;
import io.github.cameltransform.pipeline.Engine;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.state.MemoryStore;
import io.github.cameltransform.step.Tally;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;

/**
 * A pipeline as whole routes: one for each flow, from its input to its output. It is abstract because Camel Quarkus
 * tries to create every public, concrete route builder in the application's jars.
 */
public abstract class PipelineRoutes extends RouteBuilder {
    private final Function<CamelContext, Pipeline> loader;
    private final Function<Flow, Optional<Flow>> standIns;
    private final Tally tally;
    private boolean readsRecordFiles;

    static PipelineRoutes of(Function<CamelContext, Pipeline> loader) {
        return of(loader, Optional::of, Tally.NONE);
    }

    /**
     * Routes for a caller that has ends of its own, and counts the records.
     *
     * @param standIns gives the flow to run in place of each; none, if the caller runs it
     */
    public static PipelineRoutes of(
            Function<CamelContext, Pipeline> loader, Function<Flow, Optional<Flow>> standIns, Tally tally) {
        return new PipelineRoutes(loader, standIns, tally) {};
    }

    private PipelineRoutes(
            Function<CamelContext, Pipeline> loader, Function<Flow, Optional<Flow>> standIns, Tally tally) {
        this.loader = loader;
        this.standIns = standIns;
        this.tally = tally;
    }

    /** A pipeline as one step of another route. It is a service too. */
    public static Processor processor(Pipeline pipeline, CamelContext context) {
        return RowSplitter.before(
                PipelineProcessor.of(pipeline, new MemoryStore(), context),
                pipeline.flows().get(0),
                context);
    }

    /**
     * The route of a pipeline with one flow, for a caller that adds it to the context.
     *
     * @param readsRecordFiles whether each message holds JSON records, unless the first step cuts it in its own way
     */
    public static RouteDefinition definition(Pipeline pipeline, boolean readsRecordFiles, CamelContext context) {
        PipelineRoutes routes = PipelineRoutes.of(_ -> pipeline);
        routes.readsRecordFiles = readsRecordFiles;
        routes.setCamelContext(context);
        routes.configure();
        return routes.getRouteCollection().getRoutes().get(0);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void configure() {
        Pipeline pipeline = loader.apply(getContext());
        Faults faults = pipeline.secrets().faults();
        Endpoints endpoints = new Endpoints(getContext(), pipeline, faults);
        Iterator<FlowNames> allNames = FlowNames.of(pipeline).iterator();
        for (Flow written : pipeline.flows()) {
            FlowNames names = allNames.next();
            Flow flow = standIns.apply(written).orElse(null);
            boolean onStreams = pipeline.engine() == Engine.KAFKA_STREAMS;
            if (flow == null || !(onStreams ? StreamsRoutes.check(flow, faults) : hasEnds(flow, faults))) {
                continue;
            }
            Endpoint input = endpoints.input(flow);
            boolean trial = written.output() != null && !written.output().isSameAs(flow.output());
            if (input instanceof TopicEndpoint topic) {
                topic.joinGroup(names.group(), names.repeat());
                if (trial) {
                    topic.readAsTrial();
                }
                flow = flow.withoutHandOver();
            }
            boolean cuts = readsRecordFiles && flow.rows() == null;
            if (cuts) {
                flow = RowSplitter.takingObjectsOnly(flow);
            }
            RouteDefinition route = from(input).routeId(names.route());
            Tally meters = Tallies.of(pipeline, flow, getContext());
            Tally counts = tally == Tally.NONE ? meters : tally.and(meters);
            RowSplitter.check(flow, faults);
            if (onStreams && input instanceof TopicEndpoint topic) {
                StreamsRoutes.lower(pipeline, flow, topic, endpoints, counts, faults);
                route.stop();
                continue;
            }
            if (!flow.isKeyed() && flow.rows() == null && !cuts) {
                lower(pipeline, flow, route, counts, endpoints);
                continue;
            }
            Processor steps = flow.isKeyed()
                    ? keyed(trial ? forTrial(pipeline) : pipeline, flow, input, counts, faults)
                    : PipelineProcessor.stateless(pipeline, flow, counts, endpoints, getContext());
            Processor rows =
                    cuts ? RowSplitter.ofRecords(steps, getContext()) : RowSplitter.before(steps, flow, getContext());
            boolean overlaps = readsRecordFiles && !flow.isKeyed() && Address.topicName(flow.output()) != null;
            route.process(overlaps ? new OverlappedSends(rows) : rows).id(names.route() + "/(steps)");
        }
        faults.throwIfAny();
    }

    private Processor keyed(Pipeline pipeline, Flow flow, Endpoint input, Tally counts, Faults faults) {
        boolean peeks = input instanceof TopicEndpoint topic && topic.isPeek();
        return new KeyedProcessor(
                pipeline,
                flow,
                counts,
                peeks ? FlowState::scratch : KeyedProcessor.stateOf(pipeline, flow, new MemoryStore(), faults),
                peeks && ((TopicEndpoint) input).isUntilEnd(),
                getContext(),
                faults);
    }

    private static boolean hasEnds(Flow flow, Faults faults) {
        Address input = flow.input();
        if (input == null) {
            faults.add(flow.place()
                    .fault("missing-option", "as a route, the pipeline needs an input")
                    .withHint("add one, or call the pipeline with transform: and keep it out of the routes folder"));
        } else if (flow.output() == null && flow.rows() == null && !input.isDirect() && !flow.endsInEffect()) {
            faults.add(flow.place()
                    .fault("missing-option", "as a route, the pipeline needs an output, or its results would be lost")
                    .withHint("add one to the last step; only a direct: input can do without"));
        }
        return input != null;
    }

    /** A trial must not close groups that the real output has yet to get. */
    private static Pipeline forTrial(Pipeline pipeline) {
        Path folder = pipeline.state().folder();
        return folder == null
                ? pipeline
                : pipeline.withState(pipeline.state().at(folder.resolve("trial").toString()));
    }

    private void lower(Pipeline pipeline, Flow flow, RouteDefinition route, Tally counts, Endpoints endpoints) {
        Lowering lowering = new Lowering(flow, route, counts);
        lowering.handleErrors(policy -> endpoints.deadLetters(policy, flow.input()), true);
        lowering.addSteps(Lowering.fuses(pipeline, getContext()), new MessageRecords(getContext()));
        if (flow.output() != null) {
            route.to(endpoints.endpoint(flow.output()));
        }
    }
}
