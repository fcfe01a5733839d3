package io.github.cameltransform.template;

import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Processor;
import org.apache.camel.Route;
import org.apache.camel.spi.UnitOfWork;
import org.apache.camel.support.ExchangeHelper;
import org.jspecify.annotations.Nullable;

/**
 * The exchange that has called a Kamelet. The Kamelet gets a copy, whose unit of work ends with it and knows nothing of
 * the calling route. But deduplicate must wait for the end of the whole exchange, and a row needs that route's error handler.
 */
final class Caller {
    private static final String PROPERTY = "CamelTransformKameletCaller";

    private final String exchangeId;
    private final UnitOfWork unit;
    private final @Nullable Route route;
    private final @Nullable Caller outer;
    private final @Nullable Object replaced;
    private volatile boolean exhausted;

    private Caller(Exchange exchange) {
        exchangeId = exchange.getExchangeId();
        replaced = exchange.getProperty(PROPERTY);
        outer = of(exchange);
        unit = outer == null ? exchange.getUnitOfWork() : outer.unit;
        Route current = ExchangeHelper.getRoute(exchange);
        route = outer != null && current != null && current.isCreatedByKamelet() ? outer.route : current;
    }

    /** Before the call. */
    static Caller enter(Exchange exchange) {
        Caller caller = new Caller(exchange);
        exchange.setProperty(PROPERTY, caller);
        return caller;
    }

    /** After the call. */
    void leave(Exchange exchange) {
        exchange.setProperty(PROPERTY, replaced);
        // A route without an error handler clears this mark, and the caller's would send the earlier rows again.
        if (exhausted && exchange.isFailed()) {
            exchange.getExchangeExtension().setRedeliveryExhausted(true);
            if (outer != null) {
                outer.exhausted = true;
            }
        }
    }

    /** Null, unless the exchange is a caller's or a Kamelet's copy of it. Other copies have a fate of their own. */
    static @Nullable Caller of(Exchange exchange) {
        if (!(exchange.getProperty(PROPERTY) instanceof Caller caller)) {
            return null;
        }
        Endpoint source = exchange.getFromEndpoint();
        boolean isCopy = caller.exchangeId.equals(exchange.getProperty(ExchangePropertyKey.CORRELATION_ID))
                && source != null
                && source.getEndpointUri().startsWith("kamelet:");
        return isCopy || caller.exchangeId.equals(exchange.getExchangeId()) ? caller : null;
    }

    /** Runs the steps as if they stood in the calling route. */
    void run(Processor steps, Exchange exchange) throws Exception {
        UnitOfWork own = exchange.getUnitOfWork();
        exchange.getExchangeExtension().setUnitOfWork(unit);
        if (route != null) {
            unit.pushRoute(route);
        }
        try {
            steps.process(exchange);
            exhausted = exchange.getExchangeExtension().isRedeliveryExhausted();
        } finally {
            if (route != null) {
                unit.popRoute();
            }
            exchange.getExchangeExtension().setUnitOfWork(own);
        }
    }
}
