package io.github.cameltransform.route;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.kafka.TopicComponent;
import io.github.cameltransform.kafka.TopicEndpoint;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.TopicSpec;
import io.github.cameltransform.record.TopicNames;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.settings.Secrets;
import java.nio.CharBuffer;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.support.ProcessorEndpoint;
import org.jspecify.annotations.Nullable;

/** Resolves a pipeline's addresses to endpoints, so that a wrong one is a fault at load, with its place. */
public sealed class Endpoints permits UnusedEndpoints {

    private static final Pattern UNKNOWN_OPTIONS =
            Pattern.compile("(?s)Failed to resolve endpoint: .* Unknown parameters=\\[\\{(.*)}]");

    private final CamelContext context;
    private final List<TopicSpec> topics;
    private final List<Flow> flows;
    private final Secrets secrets;
    private final Faults faults;

    /** A topic, and the options that its URI gave, from their question mark on. */
    private record Topic(String name, String options) {}

    public Endpoints(CamelContext context, Pipeline pipeline, Faults faults) {
        this(context, pipeline.topics(), pipeline.flows(), pipeline.secrets(), faults);
    }

    /** For a pipeline that is still being compiled. */
    Endpoints(CamelContext context, Secrets secrets, Faults faults) {
        this(context, List.of(), List.of(), secrets, faults);
    }

    Endpoints(CamelContext context, List<TopicSpec> topics, List<Flow> flows, Secrets secrets, Faults faults) {
        this.context = context;
        this.topics = topics;
        this.flows = flows;
        this.secrets = secrets;
        this.faults = faults;
    }

    private static @Nullable Topic topic(@Nullable Address address) {
        String name = Address.topicName(address);
        if (address == null || name == null) {
            return null;
        }
        int query = address.isTopic() ? -1 : address.text().indexOf('?');
        return new Topic(name, query < 0 ? "" : address.text().substring(query));
    }

    /** The address's endpoint. It is a stand-in if a fault was added. */
    public Endpoint endpoint(Address address) {
        Topic topic = topic(address);
        try {
            return topic == null ? other(address) : topicEndpoint(topic, address);
        } catch (Exception wrong) {
            return refuse(address, wrong);
        }
    }

    /** The endpoint of an address that is no topic. */
    Endpoint other(Address address) throws Exception {
        return resolve(address, context);
    }

    Endpoint refuse(Address address, Exception wrong) {
        String message = UNKNOWN_OPTIONS
                .matcher(String.valueOf(wrong.getMessage()))
                .replaceFirst(found -> Matcher.quoteReplacement(namesOnly(found.group(1), address)));
        return refuse(address.source().fault("bad-endpoint", message));
    }

    /** Camel lists unknown options with their values, which may be secrets. */
    private static String namesOnly(String listed, Address address) {
        Stream<String> written = Pattern.compile("[?&]([^=&]+)")
                .matcher(address.text())
                .results()
                .map(option -> option.group(1));
        return Stream.concat(written, address.options().keySet().stream())
                .filter(name -> (", " + listed).contains(", " + name + "="))
                .distinct()
                .collect(Collectors.joining(", ", "the endpoint has no option ", ""));
    }

    /** The endpoint that reads a flow's input, and the right inputs of its joins with it. */
    Endpoint input(Flow flow) {
        Address input = requireNonNull(flow.input());
        Topic topic = topic(input);
        if (flow.joinedTopics().isEmpty()) {
            return endpoint(input);
        }
        if (topic == null) {
            return refuse(input.source().fault("bad-endpoint", "a join needs a topic as its left input"));
        }
        Set<String> names = new LinkedHashSet<>(List.of(topic.name));
        names.addAll(flow.joinedTopics());
        return endpoint(new Address(
                input.source().derive("kafka:" + String.join(",", names) + topic.options, _ -> 0), input.options()));
    }

    /** The endpoint of an address that is no topic, and is known to be sound. */
    public static Endpoint resolve(Address address, CamelContext context) {
        return context.getEndpoint(address.text(), asText(address));
    }

    /** Camel takes such a String for a bean, a constant or a property. Any other kind of text it only converts. */
    static Map<String, Object> asText(Address address) {
        Map<String, Object> options = new HashMap<>();
        address.options()
                .forEach((name, value) -> options.put(
                        name, value.matches("(?s)\\s*#.*|Exchange\\..*|.*\\{\\{.*") ? CharBuffer.wrap(value) : value));
        return options;
    }

    /** Not from the context's cache: another pipeline may declare the same topic differently. */
    private TopicEndpoint topicEndpoint(Topic topic, Address address) throws Exception {
        // One that no step names can only be a destination, and is on the cluster of whichever endpoint sends to it.
        List<TopicSpec> served = topics.stream()
                .filter(spec ->
                        List.of(topic.name.split(",", -1)).contains(spec.name()) || !isInputOrOutput(spec.name()))
                .toList();
        for (TopicSpec spec : served) {
            SourceText schema = spec.schemas().unreadable();
            if (schema != null) {
                faults.add(schema.fault("bad-topic", "records with this schema cannot be read or written")
                        .withHint("the type may be avro, string, bytes or json"));
            }
        }
        String uri = context.resolvePropertyPlaceholders(TopicComponent.SCHEME + "://" + topic.name + topic.options);
        TopicEndpoint endpoint =
                (TopicEndpoint) context.getComponent(TopicComponent.SCHEME).createEndpoint(uri, asText(address));
        endpoint.hide(secrets);
        endpoint.servePipeline(topics);
        served.forEach(endpoint::declare);
        return endpoint;
    }

    private boolean isInputOrOutput(String topic) {
        return flows.stream()
                .anyMatch(flow -> topic.equals(Address.topicName(flow.input()))
                        || topic.equals(Address.topicName(flow.output()))
                        || flow.joinedTopics().contains(topic));
    }

    /** Where a policy's dead letters go. A topic for them is created, unless the pipeline declares it. */
    public Endpoint deadLetters(ErrorPolicy policy, @Nullable Address input) {
        Address destination = policy.deadLetters(input);
        Topic source = topic(input);
        if (destination == null && source != null && TopicNames.isValid(source.name)) {
            // With the input's options, as those may say where its brokers are.
            String uri = "kafka:" + ErrorPolicy.deadLetterTopic(source.name) + source.options;
            destination = new Address(
                    policy.place().derive(uri, _ -> 0), requireNonNull(input).options());
        }
        if (destination == null) {
            return refuse(policy.place()
                    .fault("missing-option", "dead letters have nowhere to go, as the input is not a topic")
                    .withHint("add errors.destination"));
        }
        Endpoint endpoint = endpoint(destination);
        if (endpoint instanceof TopicEndpoint topic
                && topics.stream().noneMatch(spec -> spec.name().equals(topic.getTopic()))) {
            String origin = source == null ? null : source.name;
            // The input first, as its size limit is taken over.
            topics.stream().filter(spec -> spec.name().equals(origin)).forEach(topic::declare);
            topic.declare(TopicSpec.created(topic.getTopic(), 0, origin));
        }
        return endpoint;
    }

    private Endpoint refuse(Diagnostic fault) {
        faults.add(fault);
        return standIn();
    }

    Endpoint standIn() {
        return new ProcessorEndpoint("transform:faulty", context, _ -> {});
    }
}
