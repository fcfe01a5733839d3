package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.kafka.TopicEndpoint;
import io.github.cameltransform.kafka.TopicException;
import io.github.cameltransform.route.PipelineRoutes;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.RoutePolicy;
import org.apache.camel.support.RoutePolicySupport;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/** A pipeline's flows as routes, which the command starts and watches. */
final class RouteRun {
    private final CamelContext context;
    private final List<Route> routes = new ArrayList<>();
    private final boolean untilEnd;
    private volatile @Nullable Stop failure;

    RouteRun(PipelineRoutes builder, boolean untilEnd, CamelContext context) throws Exception {
        this.context = context;
        this.untilEnd = untilEnd;
        context.setAutoStartup(false);
        context.addRoutePolicyFactory((_, id, definition) -> stopAtFailure((RouteDefinition) definition));

        context.addRoutes(builder);
        builder.getRouteCollection().getRoutes().forEach(route -> routes.add(context.getRoute(route.getRouteId())));
    }

    /** A topic stops its route by itself. Another source would offer the failed record again and again. */
    private @Nullable RoutePolicy stopAtFailure(RouteDefinition definition) {
        Endpoint input = definition.getInput().getEndpoint();
        if (input instanceof TopicEndpoint || isDirect(input)) {
            return null;
        }
        return new RoutePolicySupport() {
            @Override
            public void onExchangeDone(Route route, Exchange exchange) {
                if (exchange.isFailed()) {
                    Object file = exchange.getMessage().getHeader(Exchange.FILE_PATH);
                    Stop cause = Stop.of(exchange.getException());
                    failure = cause.exitCode() == 0
                            ? cause
                            : new Stop(Stop.FAILED, requireNonNullElse(file, input) + ": " + cause.text());
                }
            }
        };
    }

    /** Starts the routes that run until the command is stopped. */
    void start() throws Exception {
        for (Route route : routes) {
            if (!isFinite(route)) {
                context.getRouteController().startRoute(route.getRouteId());
            }
        }
    }

    private static boolean isDirect(Endpoint endpoint) {
        return endpoint.getEndpointUri().startsWith("direct:");
    }

    private boolean isFinite(Route route) {
        return route.getEndpoint() instanceof TopicEndpoint topic && (untilEnd || topic.isUntilEnd());
    }

    boolean isEndless() {
        return routes.stream().anyMatch(route -> !isFinite(route) && !isDirect(route.getEndpoint()));
    }

    /** Runs the others one after another, so that each finds all that those before it wrote. */
    void runFinite() throws Exception {
        for (Route route : routes) {
            if (isFinite(route)) {
                ((TopicEndpoint) route.getEndpoint()).setUntilEnd(true);
                context.getRouteController().startRoute(route.getRouteId());
                while (!ServiceHelper.isStopped(route.getConsumer())) {
                    Thread.sleep(20);
                }
                check();
            }
        }
    }

    /** Throws the failure that has stopped a route, if one has. */
    void check() {
        Stop known = failure;
        if (known != null) {
            throw known;
        }
        for (Route route : routes) {
            TopicException stopped = route.getEndpoint() instanceof TopicEndpoint topic ? topic.failure() : null;
            if (stopped != null) {
                throw Stop.of(stopped);
            }
        }
    }
}
