package io.github.cameltransform.route;

import io.github.cameltransform.kafka.StateKeeper;
import io.github.cameltransform.step.Lookahead;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** What an exchange knows of the poll that it belongs to. */
final class Polls {
    private Polls() {}

    static StateKeeper.@Nullable Place place(Exchange exchange) {
        return exchange.getProperty(StateKeeper.Place.PROPERTY) instanceof StateKeeper.Place place ? place : null;
    }

    /** The records that follow, if they are sure to reach the exchange's present node as they were polled. */
    static @Nullable Lookahead lookahead(Exchange exchange) {
        StateKeeper.Place place = place(exchange);
        return place == null
                ? null
                : place.lookahead(exchange.getExchangeExtension().getHistoryNodeId());
    }
}
