package io.github.cameltransform.template;

import io.github.cameltransform.kafka.StateKeeper;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;

/**
 * A node that stands for a Kamelet's state in the calling route. A topic's consumer looks for states among its own
 * route's nodes, so that it can check them against its group, and hold their timeouts, before the first record.
 */
final class StateMarker implements Processor, StateKeeper.Owner {
    private final Supplier<StateKeeper.@Nullable Owner> state;

    StateMarker(Supplier<StateKeeper.@Nullable Owner> state) {
        this.state = state;
    }

    @Override
    public void process(Exchange exchange) {}

    @Override
    public @Nullable StateKeeper keeper() {
        StateKeeper.Owner owner = state.get();
        return owner == null ? null : owner.keeper();
    }
}
