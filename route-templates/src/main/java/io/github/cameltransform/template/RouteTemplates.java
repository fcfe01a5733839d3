package io.github.cameltransform.template;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.route.PipelineRoutes;
import io.github.cameltransform.settings.Address;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.camel.CamelContext;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.model.Model;
import org.apache.camel.model.ModelLifecycleStrategySupport;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.RouteTemplateDefinition;
import org.apache.camel.util.URISupport;

/**
 * The route templates. Each becomes the very route that a pipeline file would, so no property passes through a URI, and
 * the guarantees are the same.
 */
final class RouteTemplates extends ModelLifecycleStrategySupport {
    private static final Map<String, String> FILE_OPTIONS = Map.of(
            // With the time, or it would replace an earlier failed file of the same name.
            "moveFailed", ".failed/${date:now:yyyyMMdd-HHmmss-SSS}-${file:onlyname}");

    private enum Template {
        TOPIC_TO_TOPIC(
                "transform-topic-to-topic",
                "Takes a topic's records through a pipeline to another topic",
                "pipeline",
                "parameters state"),
        FILE_TO_TOPIC(
                "transform-file-to-topic",
                "Takes the records in a folder's files through a pipeline to a topic",
                "pipeline",
                "parameters state"),
        AGGREGATION(
                "transform-aggregation",
                "Gathers a topic's records into groups, and writes the results to another topic",
                "state",
                "by field function expression fields size until untilResult idleTimeout language script"
                        + " partialAggregation ignoreGroupKey convertInBodyToType convertOutBodyToType recordId"
                        + " recordIdTimeToLive");

        private final String id;
        private final String description;
        private final String required;
        private final String optional;

        Template(String id, String description, String required, String optional) {
            this.id = id;
            this.description = description;
            this.required = required;
            this.optional = optional;
        }

        RouteTemplateDefinition definition() {
            RouteTemplateDefinition definition = new RouteTemplateDefinition();
            definition.setId(id);
            definition.setDescription(description);
            List.of("input", "output", required).forEach(definition::templateParameter);
            List.of((optional + " name onFailure deadLetters flushAtEnd discardState").split(" "))
                    .forEach(definition::templateOptionalParameter);
            // Only camel-kamelet would use this route. It refuses to start, where another would lack the steps.
            definition.from("transform:" + id);
            return definition;
        }
    }

    private final CamelContext context;
    private final Model model;

    RouteTemplates(CamelContext context, Model model) {
        this.context = context;
        this.model = model;
    }

    void register() {
        for (Template template : Template.values()) {
            add(template);
            model.addRouteTemplateDefinitionConverter(
                    template.id, (definition, parameters) -> route(template, definition, parameters));
        }
        model.addModelLifecycleStrategy(this);
    }

    private void add(Template template) {
        try {
            model.addRouteTemplateDefinition(template.definition());
        } catch (Exception failure) {
            throw RuntimeCamelException.wrapRuntimeException(failure);
        }
    }

    /** A reload of the routes removes all templates, and brings back only those in files. */
    @Override
    public void onRemoveRouteTemplateDefinition(RouteTemplateDefinition removed) {
        for (Template template : Template.values()) {
            if (template.id.equals(removed.getId())) {
                add(template);
            }
        }
    }

    private RouteDefinition route(Template template, RouteTemplateDefinition definition, Map<String, Object> parameters)
            throws URISyntaxException {
        Map<String, String> given = new TreeMap<>();
        parameters.forEach((key, value) ->
                given.put(key, value == null ? "" : context.resolvePropertyPlaceholders(value.toString())));
        Arguments arguments = new Arguments(definition, given, context);
        boolean fromFiles = template == Template.FILE_TO_TOPIC;
        Address input = fromFiles ? folder(arguments.required("input")) : topic(arguments.required("input"));
        Address output = new Address(arguments.required("output"));
        Pipeline pipeline = template == Template.AGGREGATION
                ? Pipelines.ofStep("aggregate", "aggregate", arguments, context)
                : Pipelines.named("pipeline", arguments, context);

        SourceText chosen = arguments.text("name");
        String name = chosen != null ? chosen.text() : pipeline.name() + "-" + label(input) + "-to-" + label(output);
        checkUnused(name, arguments);
        // Camel keeps this map with the route.
        parameters.put("name", name);
        Address deadLetters = fromFiles && output.isTopic()
                ? new Address(output.source().becomes(ErrorPolicy.deadLetterTopic(output.text())))
                : null;
        RouteDefinition route = PipelineRoutes.definition(
                Pipelines.configured(pipeline, name, input, deadLetters, arguments), fromFiles, context);
        if (fromFiles && !input.text().matches("(?s).*[?&]readLock=.*")) {
            FinishedFiles.readOnlyThose(route.getInput().getEndpoint());
        }
        return route;
    }

    private static Address topic(SourceText text) {
        Address address = new Address(text);
        if (Address.topicName(address) == null) {
            throw new LoadException(text.fault("bad-endpoint", "input must be a topic's name, or a kafka: URI"));
        }
        return address;
    }

    private static Address folder(SourceText text) throws URISyntaxException {
        if (text.text().matches("(?s)(?!file:)[\\w+.-]{2,}:.*")) {
            throw new LoadException(text.fault("bad-endpoint", "input must be a folder, or a file: URI"));
        }
        String uri = text.text().startsWith("file:") ? text.text() : "file:" + text.text();
        Map<String, String> options = new HashMap<>(FILE_OPTIONS);
        options.keySet()
                .removeAll(URISupport.parseQuery(URISupport.extractQuery(uri)).keySet());
        return new Address(text.becomes(uri), options);
    }

    private static String label(Address address) {
        String place = requireNonNullElse(Address.topicName(address), URISupport.stripQuery(address.text()));
        return URISupport.sanitizeUri(place).replaceAll("[^\\w.-]+", "-");
    }

    /** Two routes of one name would share a consumer group, and each would miss the records that the other gets. */
    private void checkUnused(String name, Arguments arguments) {
        for (RouteDefinition other : model.getRouteDefinitions()) {
            Map<String, Object> parameters = other.getTemplateParameters();
            if (name.equals(other.getId()) || (parameters != null && name.equals(parameters.get("name")))) {
                throw new LoadException(arguments
                        .whole()
                        .fault("bad-option", "another route has the name " + name)
                        .withHint("give each a name of its own, as that is its consumer group"));
            }
        }
    }
}
