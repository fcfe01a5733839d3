package io.github.cameltransform.route;

import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;

/** A pipeline as whole routes: one for each flow, from its input to its output. */
final class PipelineRoutes extends RouteBuilder {
    private final Function<CamelContext, Pipeline> loader;

    PipelineRoutes(Function<CamelContext, Pipeline> loader) {
        this.loader = loader;
    }

    @Override
    public void configure() {
        Pipeline pipeline = loader.apply(getContext());
        Faults faults = new Faults();
        Endpoints endpoints = new Endpoints(getContext(), faults);
        for (int index = 0; index < pipeline.flows().size(); index++) {
            Flow flow = pipeline.flows().get(index);
            if (flow.input() == null) {
                faults.add(flow.place()
                        .fault("missing-option", "as a route, the pipeline needs an input")
                        .withHint(
                                "add one, or call the pipeline with transform: and keep it out of the routes folder"));
                continue;
            }
            RouteDefinition route = from(endpoints.uri(flow.input()));
            route.routeId(index == 0 ? pipeline.name() : pipeline.name() + "-" + (index + 1));
            Lowering lowering = new Lowering(flow, route);
            lowering.handleErrors(policy -> endpoints.deadLetterUri(policy, flow.input()), true);
            lowering.addSteps(Lowering.fuses(pipeline, getContext()), new MessageRecords(getContext()));
            if (flow.output() != null) {
                route.to(endpoints.uri(flow.output()));
            } else if (!flow.input().text().startsWith("direct:")) {
                faults.add(flow.place()
                        .fault(
                                "missing-option",
                                "as a route, the pipeline needs an output, or its results would be lost")
                        .withHint("add one to the last step; only a direct: input can do without"));
            }
        }
        faults.throwIfAny();
    }
}
