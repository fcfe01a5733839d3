package io.github.cameltransform.route;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.kafka.TopicEndpoint;
import io.github.cameltransform.pipeline.Address;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.step.Tally;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;

/** A pipeline as whole routes: one for each flow, from its input to its output. */
public final class PipelineRoutes extends RouteBuilder {
    private final Function<CamelContext, Pipeline> loader;
    private final Tally tally;

    PipelineRoutes(Function<CamelContext, Pipeline> loader) {
        this(loader, Tally.NONE);
    }

    /** Routes that also count their records for the caller. */
    public PipelineRoutes(Function<CamelContext, Pipeline> loader, Tally tally) {
        this.loader = loader;
        this.tally = tally;
    }

    @Override
    public void configure() {
        Pipeline pipeline = loader.apply(getContext());
        Faults faults = new Faults();
        Endpoints endpoints = new Endpoints(getContext(), pipeline, faults);
        Set<String> ids = new HashSet<>();
        for (Flow flow : pipeline.flows()) {
            Address input = flow.input();
            if (input == null) {
                faults.add(flow.place()
                        .fault("missing-option", "as a route, the pipeline needs an input")
                        .withHint(
                                "add one, or call the pipeline with transform: and keep it out of the routes folder"));
                continue;
            }
            if (flow.output() == null && !input.text().startsWith("direct:")) {
                faults.add(flow.place()
                        .fault(
                                "missing-option",
                                "as a route, the pipeline needs an output, or its results would be lost")
                        .withHint("add one to the last step; only a direct: input can do without"));
            }
            add(pipeline, flow, id(pipeline.name(), input, ids), endpoints);
        }
        faults.throwIfAny();
    }

    /** It is the consumer group too, so it goes by the topic: a number would change when a flow is inserted. */
    private static String id(String pipeline, Address input, Set<String> taken) {
        String topic = Endpoints.topicName(input);
        String id = taken.isEmpty()
                ? pipeline
                : pipeline + "-" + (topic != null ? topic : String.valueOf(taken.size() + 1));
        String unique = id;
        for (int number = 2; !taken.add(unique); number++) {
            unique = id + "-" + number;
        }
        return unique;
    }

    private void add(Pipeline pipeline, Flow written, String id, Endpoints endpoints) {
        Endpoint input = endpoints.endpoint(requireNonNull(written.input()));
        RouteDefinition route = from(input).routeId(id);
        Flow flow = written;
        if (input instanceof TopicEndpoint topic) {
            topic.joinGroup(id);
            flow = written.withoutHandOver();
        }
        Tally meters = Tallies.of(pipeline, flow, getContext());
        Lowering lowering = new Lowering(flow, route, tally == Tally.NONE ? meters : tally.and(meters));
        lowering.handleErrors(policy -> endpoints.deadLetters(policy, written.input()), true);
        lowering.addSteps(Lowering.fuses(pipeline, getContext()), new MessageRecords(getContext()));
        if (flow.output() != null) {
            route.to(endpoints.endpoint(flow.output()));
        }
    }
}
