package io.github.cameltransform.template;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.kafka.StateKeeper;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.route.PipelineRoutes;
import java.util.Map;
import java.util.TreeMap;
import org.apache.camel.CamelContext;
import org.apache.camel.CamelContextAware;
import org.apache.camel.CamelExchangeException;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Processor;
import org.apache.camel.model.ModelCamelContext;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/**
 * The one processor of each of our Kamelets. It takes the properties from its route's definition, as a bean's own
 * properties would have their text resolved a second time.
 */
public final class KameletAction extends ServiceSupport implements Processor, CamelContextAware {
    private String action = "";
    private String route = "";
    private @Nullable CamelContext context;
    private @Nullable Processor steps;
    private boolean deduplicates;

    /** A step's type, or {@code pipeline}. */
    public void setAction(String action) {
        this.action = action;
    }

    /** The id of the Kamelet's own route. */
    public void setRoute(String route) {
        this.route = route;
    }

    @Override
    public void setCamelContext(CamelContext context) {
        this.context = context;
    }

    @Override
    public @Nullable CamelContext getCamelContext() {
        return context;
    }

    @Override
    protected void doInit() {
        ModelCamelContext model = (ModelCamelContext) requireNonNull(context);
        KameletUses uses = KameletUses.of(model);
        if (uses == null) {
            // The calling route has been made by now, without its checks.
            throw new IllegalStateException("The jar camel-transform-route-templates was loaded after Camel was built."
                    + " Make it a dependency of the application; with Camel JBang, name it in --dep or in"
                    + " camel.jbang.dependencies");
        }
        Arguments arguments = arguments(model, uses.written(route));
        Pipeline pipeline = switch (action) {
            case "pipeline" -> Pipelines.named("pipeline", arguments, model);
            case "columns" -> document(arguments, model);
            default -> Pipelines.ofStep(action, route, arguments, model);
        };
        deduplicates = pipeline.flows().get(0).keyed().stream()
                .anyMatch(keyed -> keyed.plan().fingerprint().startsWith("deduplicate-"));
        Pipeline configured = Pipelines.configured(pipeline, pipeline.name(), null, null, arguments);
        if (uses.written(route) == null
                && configured.flows().get(0).isKeyed()
                && configured.state().place() != null
                && configured.state().folder() == null) {
            throw new LoadException(arguments
                    .whole()
                    .fault(
                            "bad-option",
                            "a Kamelet that is made at run time, as for toD, cannot keep its state in memory: Camel may make it anew at any moment")
                    .withHint("give state a folder, or call the Kamelet with to"));
        }
        steps = PipelineRoutes.processor(configured, model);
        if (steps instanceof StateKeeper.Owner owner) {
            uses.states.put(route, owner);
        }
    }

    private Arguments arguments(ModelCamelContext model, @Nullable KameletUri written) {
        Map<String, Object> parameters = model.getRouteDefinition(route).getTemplateParameters();
        Map<String, String> given = new TreeMap<>();
        parameters.forEach((key, value) -> {
            // Camel also passes on what its properties and the environment hold for other uses, as ID.name or ID_NAME.
            if (!key.contains(".") && !key.contains("_")) {
                given.put(
                        key,
                        KameletUri.restore(
                                String.valueOf(parameters.get("templateId")),
                                key,
                                String.valueOf(value),
                                written,
                                model));
            }
        });
        return new Arguments(
                model.getRouteTemplateDefinition(String.valueOf(parameters.get("templateId"))), given, model);
    }

    private static Pipeline document(Arguments arguments, CamelContext context) {
        Pipeline pipeline = Pipelines.named("document", arguments, context);
        if (pipeline.flows().get(0).rows() == null) {
            throw new LoadException(
                    arguments.required("document").fault("bad-option", "this is not a transform document"));
        }
        return pipeline;
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        Caller caller = Caller.of(exchange);
        if (caller != null) {
            caller.run(requireNonNull(steps), exchange);
        } else if (deduplicates) {
            throw new CamelExchangeException(
                    "A Kamelet that deduplicates must be named by a route's to, toD or kamelet. Otherwise it cannot"
                            + " learn that a record has failed after it, and would discard that record when it comes"
                            + " again. The transform: endpoint has no such limit",
                    exchange);
        } else {
            processAlone(exchange);
        }
    }

    /** A dropped part's stop is lifted when its unit of work ends, and this copy's ends before the part has stopped. */
    private void processAlone(Exchange exchange) throws Exception {
        Object split = exchange.removeProperty(ExchangePropertyKey.SPLIT_INDEX);
        Object multicast = exchange.removeProperty(ExchangePropertyKey.MULTICAST_INDEX);
        try {
            requireNonNull(steps).process(exchange);
        } finally {
            exchange.setProperty(ExchangePropertyKey.SPLIT_INDEX, split);
            exchange.setProperty(ExchangePropertyKey.MULTICAST_INDEX, multicast);
        }
    }

    @Override
    protected void doStart() {
        ServiceHelper.startService(steps);
    }

    @Override
    protected void doStop() {
        ServiceHelper.stopService(steps);
    }
}
