package io.github.cameltransform.route;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.pipeline.Engine;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.TopicSpec;
import io.github.cameltransform.record.TopicNames;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.settings.Secrets;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.Endpoint;
import org.apache.camel.NoSuchBeanException;
import org.apache.camel.support.EndpointHelper;
import org.apache.camel.util.ObjectHelper;

/** Finds the faults that starting a pipeline's routes would, with endpoints that are neither started nor added to the context. */
public final class UnusedEndpoints extends Endpoints {
    private static final List<String> USUAL_SCHEMES =
            List.of("kafka", "file", "direct", "log", "bean", "http", "https");

    private final CamelContext context;
    private final Faults warnings;

    private UnusedEndpoints(
            CamelContext context,
            List<TopicSpec> topics,
            List<Flow> flows,
            Secrets secrets,
            Faults faults,
            Faults warnings) {
        super(context, topics, flows, secrets, faults);
        this.context = context;
        this.warnings = warnings;
    }

    /**
     * Checks what holds wherever a pipeline runs. An input, an output and a place for state may all come from its caller.
     *
     * @param warnings get what this context lacks, and another application may have
     */
    public static void check(Pipeline pipeline, CamelContext context, Faults faults, Faults warnings) {
        Endpoints endpoints =
                new UnusedEndpoints(context, pipeline.topics(), pipeline.flows(), pipeline.secrets(), faults, warnings);
        for (Flow flow : pipeline.flows()) {
            Address input = flow.input();
            if (input != null
                    && (input.values() == null || !flow.joinedTopics().isEmpty())
                    && flow.joinedTopics().stream().allMatch(TopicNames::isValid)) {
                endpoints.input(flow);
            } else if (input != null && input.values() == null) {
                endpoints.endpoint(input);
            }
            // The dead-letter topic that goes with an input would only repeat that input's faults, and a caller may
            // have its own.
            boolean hasOwn = TopicNames.isValid(requireNonNullElse(Address.topicName(input), ""));
            if (flow.output() != null) {
                endpoints.endpoint(flow.output());
            }
            flow.policies().stream()
                    .filter(policy -> policy.onFailure() == OnFailure.DEAD_LETTER
                            && !((hasOwn || input == null) && policy.destination() == null))
                    .forEach(policy -> endpoints.deadLetters(policy, input));
            RowSplitter.checkJoins(flow, faults);
            if (pipeline.engine() == Engine.KAFKA_STREAMS) {
                StreamsRoutes.check(flow, faults);
            }
        }
    }

    /** The same for the endpoint that a step calls. */
    public static void check(Address address, Secrets secrets, CamelContext context, Faults faults, Faults warnings) {
        new UnusedEndpoints(context, List.of(), List.of(), secrets, faults, warnings).endpoint(address);
    }

    @Override
    Endpoint other(Address address) throws Exception {
        String uri = context.resolvePropertyPlaceholders(address.text());
        String scheme = uri.split(":", 2)[0];
        if (!scheme.matches("[a-zA-Z][\\w+.-]*")) {
            throw new IllegalArgumentException("an endpoint URI starts with the name of a component, and a colon");
        }
        Component component = context.getComponent(scheme, true, false);
        if (component == null) {
            warnings.add(address.source()
                    .fault(
                            "unchecked-endpoint",
                            "the command has no component " + scheme + ", so this endpoint is not checked")
                    .suggesting(scheme, USUAL_SCHEMES, "the application that runs the pipeline must have it"));
            return standIn();
        }
        return component.createEndpoint(
                component.useRawUri() ? uri : EndpointHelper.normalizeEndpointUri(uri), asText(address));
    }

    @Override
    Endpoint refuse(Address address, Exception wrong) {
        NoSuchBeanException absent = ObjectHelper.getException(NoSuchBeanException.class, wrong);
        if (absent != null) {
            warnings.add(address.source()
                    .fault(
                            "unchecked-endpoint",
                            "the command has no bean " + absent.getName() + ", so this endpoint is not checked")
                    .withHint("the application that runs the pipeline must have it"));
        }
        // A wrong topic name has its fault already.
        return absent != null || (address.isTopic() && !TopicNames.isValid(address.text()))
                ? standIn()
                : super.refuse(address, wrong);
    }
}
