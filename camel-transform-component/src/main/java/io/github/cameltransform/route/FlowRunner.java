package io.github.cameltransform.route;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.step.Calling;
import io.github.cameltransform.step.Chain;
import io.github.cameltransform.step.Lookahead;
import io.github.cameltransform.step.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.RouteDefinitionHelper;
import org.apache.camel.model.errorhandler.DefaultErrorHandlerDefinition;
import org.apache.camel.model.errorhandler.NoErrorHandlerDefinition;
import org.apache.camel.support.ProcessorEndpoint;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs a flow for a caller that has its own route. Fused, a record meets only the chain. The lowered route is entered
 * when it has work to do: for every record if unfused, else for one that failed and has a policy to follow.
 */
public final class FlowRunner extends ServiceSupport implements RecordRunner {
    private final CamelContext context;
    private final Flow flow;
    private final Tally tally;
    private final @Nullable Chain chain;
    private final Lookahead.@Nullable Plan overlap;
    private final @Nullable RouteDefinition definition;
    private volatile @Nullable Route route;

    /** Faults in the flow's addresses go to the endpoints' collection. */
    public FlowRunner(Pipeline pipeline, Flow flow, Tally tally, CamelContext context, Endpoints endpoints) {
        this(pipeline, flow, tally, context, policy -> endpoints.deadLetters(policy, flow.input()));
    }

    FlowRunner(
            Pipeline pipeline,
            Flow flow,
            Tally tally,
            CamelContext context,
            Function<ErrorPolicy, Endpoint> deadLetters) {
        this.context = context;
        this.flow = flow;
        boolean fused = Lowering.fuses(pipeline, context);
        this.tally = tally;
        chain = fused ? flow.chain(tally) : null;
        overlap = chain == null ? null : flow.overlap(chain);
        definition = fused && !hasPolicy() ? null : lower(pipeline.name(), fused, deadLetters);
    }

    /** How its calls overlap; null if it has none that do. */
    @Nullable
    Calling overlapping() {
        return overlap == null ? null : overlap.calling();
    }

    private boolean hasPolicy() {
        return !flow.policies().stream().allMatch(ErrorPolicy::isDefault);
    }

    private RouteDefinition lower(String name, boolean fused, Function<ErrorPolicy, Endpoint> deadLetters) {
        String id = "transform-" + name.replaceAll("[^\\w.-]", "-");
        RouteDefinition lowered =
                new RouteDefinition().from(new ProcessorEndpoint("transform:" + id, context, _ -> {}));
        lowered.routeId(id);
        // What this route does not handle goes back to the caller, whose error handler logs it.
        // Without clauses, Camel's default handler would log it whatever it is told.
        lowered.errorHandler(
                hasPolicy() ? new DefaultErrorHandlerDefinition().logExhausted(false) : new NoErrorHandlerDefinition());
        Lowering lowering = new Lowering(flow, lowered, tally);
        lowering.handleErrors(deadLetters, false);
        lowering.addSteps(fused);
        return lowered;
    }

    @Override
    protected void doStart() {
        if (definition != null && route == null) {
            // Not added to the context: a route that is added while the context starts would not be started.
            RouteDefinitionHelper.prepareRoute(context, definition);
            route = ((ModelCamelContext) context).getModelReifierFactory().createRoute(context, definition);
        }
        ServiceHelper.startService(services());
    }

    @Override
    protected void doStop() {
        ServiceHelper.stopService(services());
    }

    private List<Object> services() {
        Route lowered = route;
        List<Object> services = new ArrayList<>();
        if (lowered != null) {
            services.add(lowered.getProcessor());
            services.addAll(lowered.getServices());
        }
        return services;
    }

    /**
     * Runs one record, and gives its result to the delivery.
     *
     * @param ahead the source's view of the records that follow, if it has one
     * @param exchange the caller's; it is copied if the route is needed, and never changed
     * @return false if the record was dropped, or failed and was handled by its policy
     * @throws Exception the record's {@link TransformException}, or the failure of a dead-letter send
     */
    @Override
    public boolean run(
            TransformRecord record, @Nullable Lookahead ahead, Exchange exchange, Consumer<TransformRecord> delivery)
            throws Exception {
        if (chain == null) {
            return runInRoute(new Passage(record, delivery, null), exchange);
        }
        try {
            TransformRecord result =
                    ahead == null || overlap == null ? chain.apply(record) : ahead.apply(overlap, record);
            if (result != null) {
                delivery.accept(result);
            }
            return result != null;
        } catch (TransformException failure) {
            if (flow.policyFor(failure).isDefault()) {
                tally.count(flow.stageOf(failure).name(), Tally.Outcome.FAILED);
                throw failure;
            }
            return runInRoute(new Passage(record, delivery, failure), exchange);
        }
    }

    private boolean runInRoute(Passage passage, Exchange exchange) throws Exception {
        if (route == null) {
            start();
        }
        // On a copy: an error handler marks what it has seen, and the caller's handler would then stand back.
        Exchange copy = exchange.copy();
        copy.setExchangeId(exchange.getExchangeId());
        copy.getMessage().removeHeaders("CamelRedeliver*");
        copy.removeProperty(Exchange.EXCEPTION_CAUGHT);
        copy.getExchangeExtension().setFailureHandled(false);
        copy.getExchangeExtension().setErrorHandlerHandled(null);
        copy.getExchangeExtension().setRedeliveryExhausted(false);
        passage.attachTo(copy);
        requireNonNull(route).getProcessor().process(copy);
        if (copy.getException() != null) {
            throw copy.getException();
        }
        return passage.isDelivered();
    }
}
