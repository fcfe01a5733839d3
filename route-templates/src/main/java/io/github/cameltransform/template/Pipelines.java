package io.github.cameltransform.template;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.Scalars;
import io.github.cameltransform.pipeline.StateSpec;
import io.github.cameltransform.route.Notations;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.settings.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** Makes a pipeline of the properties of a Kamelet or a route template. */
final class Pipelines {
    private static final List<String> EXPRESSIONS =
            List.of("when", "condition", "by", "until", "untilResult", "recordId");

    private static final List<String> PLAIN_OPTIONS = List.of(
            "language",
            "part",
            "timeToLive",
            "size",
            "idleTimeout",
            "recordIdTimeToLive",
            "partialAggregation",
            "ignoreGroupKey",
            "convertInBodyToType",
            "convertOutBodyToType");

    /** camel-kamelet keeps {@code timeout} for itself, and Camel K keeps {@code id}. */
    private static final Map<String, String> RENAMED =
            Map.of("idleTimeout", "timeout", "recordId", "id", "recordIdTimeToLive", "id-time-to-live");

    private static final Set<String> STEPS_WITH_PATHS = Set.of("drop-fields", "deduplicate");

    private Pipelines() {}

    /** The pipeline, or the transform document, that a property names. */
    static Pipeline named(String property, Arguments arguments, CamelContext context) {
        Pipeline pipeline = Notations.load(arguments.location(property), arguments.mapping("parameters"), context);
        if (pipeline.flows().size() > 1) {
            throw new LoadException(pipeline.flows()
                    .get(1)
                    .place()
                    .fault(
                            "several-inputs",
                            "this step has an input of its own, but " + arguments.whole() + " has only one")
                    .withHint("load the file as a route, or remove the input and output in between"));
        }
        return pipeline;
    }

    /** A pipeline of one step, whose options are the properties. */
    static Pipeline ofStep(String kind, String name, Arguments arguments, CamelContext context) {
        Map<String, Setting> options = new LinkedHashMap<>();
        for (String property : EXPRESSIONS) {
            if (arguments.text(property) != null) {
                options.put(option(property), text(arguments.expression(property)));
            }
        }
        for (String property : PLAIN_OPTIONS) {
            SourceText value = arguments.text(property);
            if (value != null) {
                options.put(option(property), new Setting.Scalar(value, true));
            }
        }
        if (arguments.text("script") != null) {
            options.put("script", text(arguments.content("script")));
        }
        Setting fields = STEPS_WITH_PATHS.contains(kind) ? paths(arguments) : fields(arguments);
        if (fields != null) {
            options.put("fields", fields);
        }
        SourceText whole = arguments.whole();
        Setting type = text(whole.becomes(kind));
        Setting step = mapping(whole, Map.of("type", type, "name", type, "configuration", mapping(whole, options)));
        return Notations.load(
                mapping(
                        whole,
                        Map.of(
                                "name",
                                text(whole.becomes(name)),
                                "pipeline",
                                new Setting.Sequence(whole, List.of(step)))),
                context);
    }

    private static String option(String property) {
        return RENAMED.getOrDefault(property, StringHelper.camelCaseToDash(property));
    }

    private static Setting paths(Arguments arguments) {
        return arguments.isReference("fields")
                ? arguments.yaml("fields")
                : new Setting.Sequence(
                        arguments.required("fields"),
                        arguments.items("fields").stream().map(Pipelines::text).toList());
    }

    /** The list that {@code fields} names, or the one field that other properties describe. */
    private static @Nullable Setting fields(Arguments arguments) {
        Map<String, Setting> field = new LinkedHashMap<>();
        for (String property : List.of("field", "expression", "type", "function")) {
            SourceText value = arguments.text(property);
            if (value != null) {
                field.put(
                        property.equals("field") ? "name" : property,
                        text(property.equals("expression") ? arguments.expression(property) : value));
            }
        }
        SourceText whole = arguments.whole();
        if (field.isEmpty()) {
            return arguments.text("fields") == null ? null : arguments.yaml("fields");
        } else if (arguments.text("fields") != null) {
            throw new LoadException(whole.fault("bad-option", "give either fields, or one field and its properties"));
        } else if (!field.containsKey("name")) {
            throw new LoadException(whole.fault("missing-option", "field is required"));
        }
        return new Setting.Sequence(whole, List.of(mapping(whole, field)));
    }

    private static Setting text(SourceText text) {
        return new Setting.Scalar(text, false);
    }

    private static Setting.Mapping mapping(SourceText place, Map<String, Setting> settings) {
        Map<String, Setting.Entry> entries = new LinkedHashMap<>();
        settings.forEach((key, value) -> entries.put(key, new Setting.Entry(place.becomes(key), value)));
        return new Setting.Mapping(place, entries);
    }

    /**
     * The pipeline with the output, the state and the error policy of the properties, which win over its own.
     *
     * @param input null, if a route stands in for it
     * @param deadLetters where they go if neither the properties nor the pipeline say
     */
    static Pipeline configured(
            Pipeline pipeline,
            String name,
            @Nullable Address input,
            @Nullable Address deadLetters,
            Arguments arguments) {
        Flow flow = pipeline.flows().get(0);
        SourceText output = arguments.text("output");
        flow = output == null ? flow : flow.withOutput(new Address(output));
        flow = input == null ? flow : flow.withInput(input);
        Address source = flow.input();
        return new Pipeline(
                name,
                true,
                pipeline.fuse(),
                pipeline.engine(),
                pipeline.enveloping(),
                state(pipeline.state(), arguments),
                pipeline.topics(),
                List.of(flow.withPolicies(own -> policy(own, source, deadLetters, arguments))),
                pipeline.secrets());
    }

    private static StateSpec state(StateSpec own, Arguments arguments) {
        SourceText place = arguments.text("state");
        SourceText flush = arguments.text("flushAtEnd");
        return new StateSpec(
                place == null ? own.place() : place.text(),
                flush == null ? own.flushAtEnd() : choice(flush, "flushAtEnd", List.of(true, false)),
                arguments.text("discardState") == null
                        ? own.discarded()
                        : arguments.items("discardState").stream()
                                .map(SourceText::text)
                                .toList());
    }

    private static ErrorPolicy policy(
            ErrorPolicy own, @Nullable Address input, @Nullable Address fallback, Arguments arguments) {
        SourceText chosen = arguments.text("onFailure");
        SourceText given = arguments.text("deadLetters");
        OnFailure action = chosen != null
                ? choice(chosen, "onFailure", List.of(OnFailure.values()))
                : given != null ? OnFailure.DEAD_LETTER : own.onFailure();
        SourceText place = chosen != null ? chosen : given != null ? given : own.place();
        Address destination =
                given != null ? new Address(given) : own.destination() != null ? own.destination() : fallback;
        if (given != null && action != OnFailure.DEAD_LETTER) {
            throw new LoadException(place.fault("bad-option", "deadLetters goes with onFailure dead-letter only"));
        } else if (chosen != null && action == OnFailure.DEAD_LETTER && destination == null && input == null) {
            throw new LoadException(place.fault("missing-option", "dead letters have nowhere to go")
                    .withHint("add deadLetters"));
        }
        return new ErrorPolicy(action, own.retries(), destination, place);
    }

    private static <T> T choice(SourceText text, String property, List<T> constants) {
        Faults faults = new Faults();
        T chosen = Scalars.choice(text, property, constants, faults);
        faults.throwIfAny();
        return requireNonNull(chosen);
    }
}
