package io.github.cameltransform.route;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.pipeline.Address;
import io.github.cameltransform.pipeline.ErrorPolicy;
import org.apache.camel.CamelContext;
import org.apache.camel.RuntimeCamelException;
import org.jspecify.annotations.Nullable;

/** Resolves a pipeline's addresses to endpoints, so that a wrong one is a fault at load, with its place. */
public final class Endpoints {
    private final CamelContext context;
    private final Faults faults;

    public Endpoints(CamelContext context, Faults faults) {
        this.context = context;
        this.faults = faults;
    }

    /** The address as a URI. It is unusable if a fault was added. */
    public String uri(Address address) {
        if (address.isTopic()) {
            faults.add(address.source()
                    .fault("bad-endpoint", "a Camel route needs an endpoint URI here, not a topic name")
                    .withHint("such as kafka:" + address.text()));
            return "";
        }
        try {
            context.getEndpoint(address.text());
        } catch (RuntimeCamelException wrong) {
            faults.add(address.source().fault("bad-endpoint", String.valueOf(wrong.getMessage())));
        }
        return address.text();
    }

    String deadLetterUri(ErrorPolicy policy, @Nullable Address input) {
        Address destination = policy.deadLetters(input);
        if (destination == null) {
            faults.add(policy.place()
                    .fault("missing-option", "dead letters have nowhere to go, as the input is not a topic")
                    .withHint("add errors.destination"));
            return "";
        }
        return uri(destination);
    }
}
