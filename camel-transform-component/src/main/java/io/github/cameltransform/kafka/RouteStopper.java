package io.github.cameltransform.kafka;

import org.apache.camel.Route;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stops a route from within. */
final class RouteStopper {
    private static final Logger LOG = LoggerFactory.getLogger(RouteStopper.class);

    private RouteStopper() {}

    /** A failure becomes the route's last error, which health checks report. */
    static void stop(Route route, @Nullable TopicException failure) {
        if (failure != null) {
            LOG.error("The route {} stops: {}", route.getRouteId(), failure.getMessage());
        }
        // On a thread of its own, as stopping waits for the route's.
        route.getCamelContext()
                .getExecutorServiceManager()
                .newThread("StopTopicRoute", () -> stopAndWait(route, failure))
                .start();
    }

    static void warn(String route, TopicException undone) {
        LOG.warn("The route {} {}", route, undone.getMessage());
    }

    private static void stopAndWait(Route route, @Nullable TopicException failure) {
        try {
            if (failure == null) {
                route.getCamelContext().getRouteController().stopRoute(route.getRouteId());
            } else {
                route.getCamelContext().getRouteController().stopRoute(route.getRouteId(), failure);
            }
        } catch (Exception notStopped) {
            LOG.warn("The route {} takes no more records, but did not stop", route.getRouteId(), notStopped);
        }
    }
}
