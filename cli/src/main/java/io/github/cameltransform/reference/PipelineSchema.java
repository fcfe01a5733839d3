package io.github.cameltransform.reference;

import static io.github.cameltransform.reference.Schemas.anything;
import static io.github.cameltransform.reference.Schemas.choice;
import static io.github.cameltransform.reference.Schemas.duration;
import static io.github.cameltransform.reference.Schemas.flag;
import static io.github.cameltransform.reference.Schemas.ignore;
import static io.github.cameltransform.reference.Schemas.key;
import static io.github.cameltransform.reference.Schemas.list;
import static io.github.cameltransform.reference.Schemas.mapping;
import static io.github.cameltransform.reference.Schemas.mappingOf;
import static io.github.cameltransform.reference.Schemas.number;
import static io.github.cameltransform.reference.Schemas.reference;
import static io.github.cameltransform.reference.Schemas.require;
import static io.github.cameltransform.reference.Schemas.suggesting;
import static io.github.cameltransform.reference.Schemas.text;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.cameltransform.pipeline.Engine;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.StepKinds;
import io.github.cameltransform.step.StepDefinition;
import io.github.cameltransform.step.StepKind;
import java.util.List;

/**
 * The JSON Schema of a pipeline file. A step's options come from its declaration. The keys around them are read by hand,
 * in an order that matters, so a test holds those here to the loader's, both ways.
 */
public final class PipelineSchema {
    /** Those that the command comes with. */
    public static final List<String> LANGUAGES = List.of("el", "spark-sql", "js", "java", "simple");

    private PipelineSchema() {}

    public static String json() {
        ObjectNode schema = anything()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("$id", "urn:camel-transform:pipeline")
                .put("title", "camel-transform pipeline");
        schema.putArray("anyOf").add(file()).add(list(reference("step"), true));
        ObjectNode definitions = schema.putObject("definitions");
        definitions.set("text", Schemas.textDefinition());
        definitions.set("step", step());
        definitions.set("errors", errors());
        definitions.set("topic", topic());
        definitions.set("topic-schema", topicSchema());
        OptionSchemas options = new OptionSchemas(definitions);
        for (Class<? extends StepDefinition> type : StepKinds.ALL) {
            addKind(type, options, definitions);
        }
        return schema.toPrettyString().replace(System.lineSeparator(), "\n").replace("\" : ", "\": ") + "\n";
    }

    private static ObjectNode file() {
        ObjectNode file = mapping().put("title", "pipeline file");
        key(file, "name", text(), "The route's id and consumer group. Without it, id, or else the file's name.");
        key(file, "id", text(), "Stands in for name.");
        key(file, "parameters", mappingOf(anything()), "Defaults for the parameters, which ${NAME} fills in at load.");
        key(file, "errors", reference("errors"), "What becomes of a record that a step cannot process.");
        key(file, "fuse", flag(), "With false, each step is a node of its own in Camel's tools.")
                .put("default", true);
        key(
                        file,
                        "engine",
                        choice(List.of(Engine.values())),
                        "What runs the pipeline on Kafka. With kafka-streams, keyed steps may run on several instances.")
                .put("default", Engine.CAMEL.toString());
        key(file, "state", text(), "The folder in which keyed steps keep their state, or memory.");
        key(file, "flush-at-end", flag(), "Releases the groups that are open at the end of the input.")
                .put("default", false);
        key(
                file,
                "discard-state",
                list(text(), false),
                "The fingerprints of changed or removed steps whose state is to be dropped.");
        key(file, "topics", list(reference("topic"), false), "Topics to create, and their settings and schemas.");
        key(file, "pipeline", list(reference("step"), true), "The steps, in order.");
        ignore(file, "module", "resources");
        require(file, "pipeline");
        return file;
    }

    private static ObjectNode step() {
        ObjectNode step = mapping();
        List<String> kinds =
                StepKinds.ALL.stream().map(type -> StepKinds.of(type).name()).toList();
        ObjectNode type = key(step, "type", choice(kinds), "The kind of step.");
        ArrayNode docs = ((ObjectNode) type.get("anyOf").get(0)).putArray("enumDescriptions");
        StepKinds.ALL.forEach(kind -> docs.add(Markdown.plain(StepKinds.of(kind).doc())));
        key(step, "name", text(), "The step's name in messages. Without it, id, or else its type and number.");
        key(step, "id", text(), "Stands in for name.");
        key(step, "input", text(), "A topic, or a Camel endpoint URI. Without it, the step before feeds this one.");
        key(step, "output", text(), "A topic, or a Camel endpoint URI.");
        key(
                step,
                "language",
                suggesting(LANGUAGES),
                "The language of the step's expressions, unless its configuration names one.");
        key(
                step,
                "errors",
                reference("errors"),
                "The step's own error policy. It inherits each key that it leaves out.");
        key(step, "configuration", mappingOf(anything()), "The step's options, which depend on its type.");
        ignore(step, "resources", "composable");
        require(step, "type");
        return step;
    }

    private static void addKind(Class<? extends StepDefinition> type, OptionSchemas options, ObjectNode definitions) {
        StepKind kind = StepKinds.of(type);
        ObjectNode configuration = mapping().put("title", kind.name()).put("description", Markdown.plain(kind.doc()));
        definitions.set(kind.name(), configuration);
        options.describe(type, configuration);
        key(configuration, "when", text(), "A condition. If it is false, the record skips this step unchanged.");
        key(
                configuration,
                "language",
                suggesting(LANGUAGES),
                "The language of the step's expressions: any Camel language on the class path. Without it, el.");
        key(configuration, "time-limit", duration(), "How long one JavaScript call may take. Without it, 5s.");
        ignore(configuration, "composable");

        ObjectNode rule = definitions
                .withObjectProperty("step")
                .withArrayProperty("allOf")
                .addObject();
        ObjectNode condition = rule.putObject("if").put("type", "object");
        condition.withObject("/properties/type").put("const", kind.name());
        condition.putArray("required").add("type");
        rule.withObject("/then/properties").set("configuration", reference(kind.name()));
        if (configuration.has("required")) {
            rule.withArray("/then/required").add("configuration");
        }
    }

    private static ObjectNode errors() {
        ObjectNode errors = mapping();
        key(
                        errors,
                        "on-failure",
                        choice(List.of(OnFailure.values())),
                        "fail hands the record to the route's error handler, or stops. skip logs the reason and goes on. dead-letter sends the record, as it arrived, to the destination.")
                .put("default", ErrorPolicy.DEFAULT.onFailure().toString());
        key(errors, "retries", number(0), "Further attempts for each record, without delay. Without it, none.");
        key(
                errors,
                "destination",
                text(),
                "Where dead letters go: a topic, or a Camel endpoint URI. Without it, INPUT-deadletter, if the input is a topic.");
        return errors;
    }

    private static ObjectNode topic() {
        ObjectNode options = mapping();
        key(options, "replication-factor", number(0), "For a topic that is created. Without it, the broker's.");
        options.putObject("patternProperties").set("^(consumer|producer)\\.", text());

        ObjectNode topic = mapping();
        key(topic, "name", text(), "The topic's name.");
        key(
                        topic,
                        "creation-mode",
                        choice(List.of("none", "create-if-not-exists")),
                        "An existing topic is never changed.")
                .put("default", "none");
        key(topic, "partitions", number(0), "For a topic that is created. Without it, the broker's.");
        key(topic, "config", mappingOf(text()), "Kafka's settings for a topic that is created.");
        key(
                topic,
                "options",
                options,
                "replication-factor, and client settings that start with consumer. or producer.");
        key(topic, "schema", reference("topic-schema"), "What the values are.");
        key(topic, "keySchema", reference("topic-schema"), "What the keys are.");
        ignore(topic, "deletion-mode");
        require(topic, "name");
        return topic;
    }

    private static ObjectNode topicSchema() {
        ObjectNode schema = mapping();
        key(
                schema,
                "type",
                suggesting(List.of("avro", "string", "bytes", "json")),
                "avro needs a schema. string, bytes and json all mean the same.");
        key(schema, "schema", anything(), "An Avro schema as text, or file: and a path from the pipeline's folder.");
        ignore(schema, "name");
        return schema;
    }
}
