package io.github.cameltransform.route;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.kafka.TopicEndpoint;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.step.Tally;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Gives a flow to Kafka Streams, as the consumer of a route. So it starts and stops as any other does. */
public final class StreamsRoutes {
    private StreamsRoutes() {}

    /** Adds the faults of what that engine cannot run, and says whether there are none. */
    public static boolean check(Flow flow, Faults faults) {
        List<Diagnostic> found = new ArrayList<>();
        Address input = flow.input();
        requireTopic(input, "input", flow, found);
        if (flow.output() != null || !flow.endsInEffect()) {
            requireTopic(flow.output(), "output", flow, found);
        }
        for (ErrorPolicy policy : flow.policies()) {
            if (policy.onFailure() == OnFailure.DEAD_LETTER && policy.destination() != null) {
                requireTopic(policy.destination(), "dead letters' destination", flow, found);
            }
        }
        if (input != null && input.text().matches("(?is).*[?&](topicIsPattern|peek)=true.*")) {
            found.add(refusal(
                    input.source(),
                    "Kafka Streams reads named topics, in a consumer group: it takes no topicIsPattern and no peek"));
        }
        found.forEach(faults::add);
        return found.isEmpty();
    }

    private static void requireTopic(@Nullable Address address, String what, Flow flow, List<Diagnostic> found) {
        if (Address.topicName(address) == null) {
            found.add(refusal(
                    address == null ? flow.place() : address.source(),
                    "the " + what + (address == null ? " is missing" : " is no topic")
                            + ", and the transactions of Kafka Streams cover topics only"));
        }
    }

    static Diagnostic refusal(SourceText place, String reason) {
        return place.fault("bad-engine", reason).withHint("change that, or use the engine camel");
    }

    /** For a flow that has passed the check, and whose input is that endpoint. */
    static void lower(
            Pipeline pipeline, Flow flow, TopicEndpoint input, Endpoints endpoints, Tally tally, Faults faults) {
        if (flow.isKeyed()) {
            KeyedProcessor.requireState(pipeline, flow, faults);
        }
        Map<ErrorPolicy, TopicEndpoint> deadLetters = new LinkedHashMap<>();
        for (ErrorPolicy policy : flow.policies()) {
            if (policy.onFailure() == OnFailure.DEAD_LETTER
                    && endpoints.deadLetters(policy, flow.input()) instanceof TopicEndpoint topic) {
                deadLetters.put(policy, topic);
            }
        }
        TopicEndpoint output = flow.output() != null && endpoints.endpoint(flow.output()) instanceof TopicEndpoint topic
                ? topic
                : null;
        StreamsEngine.Lowered lowered = new StreamsEngine.Lowered(pipeline, flow, input, output, deadLetters, tally);
        ServiceLoader.load(StreamsEngine.class, StreamsEngine.class.getClassLoader())
                .findFirst()
                .ifPresentOrElse(
                        engine -> input.consumeWith(route -> engine.consumer(lowered, route)),
                        () -> faults.add(flow.place()
                                .fault("bad-engine", "Kafka Streams is not on the class path")
                                .withHint("add io.github.cameltransform:camel-transform-kafka-streams")));
    }
}
