package io.github.cameltransform.reference;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.pipeline.StepKinds;
import io.github.cameltransform.pipeline.YamlPipeline;
import io.github.cameltransform.route.CamelFacilities;
import io.github.cameltransform.route.CamelHost;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Holds the schema to the loader. Run with -Dupdate.docs to write its file anew. */
class PipelineSchemaTest {
    private static final Path PROJECT = Path.of("..");
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
    private static final JsonNode TREE = yaml(PipelineSchema.json());
    private static final Schema SCHEMA = REGISTRY.getSchema(TREE.toString());
    private static final CamelContext CONTEXT = new DefaultCamelContext();

    /** Has every mapping that the schema describes. */
    private static final String WHOLE = """
            parameters: {}
            errors: {}
            topics: [{name: a, options: {}, schema: {}, keySchema: {}}]
            pipeline:
              - {type: drop, errors: {}, configuration: {}}
              - {type: compute, configuration: {fields: [{name: value.a, expression: "1"}]}}
              - {type: filter, configuration: {condition: "true"}}
              - {type: select, configuration: {fields: [a]}}
              - {type: drop-fields, configuration: {fields: [a]}}
              - {type: flatten, configuration: {}}
              - {type: cast, configuration: {schema-type: STRING}}
              - {type: merge-key-value, configuration: {}}
              - {type: unwrap-key-value, configuration: {}}
              - {type: dispatch, configuration: {routes: [{destination: a}]}}
              - {type: aggregate, configuration: {size: 2, fields: [{name: n, function: count}]}}
              - {type: count, configuration: {}}
              - {type: deduplicate, configuration: {fields: [a]}}
              - {type: join, input: a, configuration: {with: b}}
              - {type: enrich, configuration: {url: "http://127.0.0.1:1/"}}
              - {type: each, configuration: {url: "http://127.0.0.1:1/"}}
              - type: columns
                configuration:
                  format: json
                  format_details: {flattening: {map_flattening_strategy: {}}}
                  output_columns: [{name: a, source: {}, datatype: {type: int8, limits: {}}}]
            """;

    /** As an editor reads it: YAML 1.2, with anchors and merges. */
    private static JsonNode yaml(String text) {
        return JSON.valueToTree(
                new Load(LoadSettings.builder().setSchema(new CoreSchema()).build()).loadFromString(text));
    }

    private static List<Diagnostic> faults(Object pipeline) {
        try {
            YamlPipeline.load(
                    new SourceFile("p.yaml", pipeline.toString()),
                    new Parameters(Map.of(), Map.of(), new CamelHost(CONTEXT, null), new Secrets()),
                    new CamelFacilities(CONTEXT, ""));
            return List.of();
        } catch (LoadException wrong) {
            return wrong.diagnostics();
        }
    }

    private static void assertValid(JsonNode pipeline) {
        assertThat(faults(SCHEMA, pipeline)).as("%s", pipeline).isEmpty();
    }

    @Test
    void theFileIsCurrent() throws IOException {
        Path file = PROJECT.resolve("docs/pipeline.schema.json");
        if (Boolean.getBoolean("update.docs")) {
            Files.writeString(file, PipelineSchema.json());
        }
        assertThat(Files.readString(file)).isEqualTo(PipelineSchema.json()).doesNotContain("`", ".md");
    }

    @Test
    void itIsASchemaOfDraft7() {
        // The validator has a copy of its own.
        assertThat(faults(
                        REGISTRY.getSchema(SchemaLocation.of(TREE.get("$schema").asText())), TREE))
                .isEmpty();
    }

    @Test
    void acceptsTheExamples() throws IOException {
        List<Path> pipelines = new ArrayList<>();
        try (Stream<Path> files = Files.walk(PROJECT.resolve("examples"))) {
            for (Path file : files.filter(path -> path.toString().matches(".*(?<!\\.test)\\.yaml"))
                    .toList()) {
                if (Pattern.compile("(?m)^(pipeline:|- \\{?type:)")
                        .matcher(Files.readString(file))
                        .find()) {
                    pipelines.add(file);
                    assertValid(yaml(Files.readString(file)));
                }
            }
        }
        assertThat(pipelines).hasSizeGreaterThan(9);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "camel-transform-component/src/test/resources/cases/agents.jsonl",
                "integration-test/src/test/resources/cases/aggregate.jsonl",
                "cli/src/test/resources/cases/hydrolix.jsonl"
            })
    void acceptsTheCases(String file) throws IOException {
        int valid = 0;
        for (String line : Files.readAllLines(PROJECT.resolve(file))) {
            JsonNode row = JSON.readTree(line);
            JsonNode pipeline = row.has("pipeline")
                    ? row.get("pipeline")
                    : JSON.valueToTree(
                            List.of(Map.of("type", "columns", "configuration", row.at("/transform/settings"))));
            if (faults(SCHEMA, pipeline).isEmpty()) {
                valid++;
            } else {
                assertThat(faults(pipeline)).as(line).isNotEmpty();
            }
        }
        assertThat(valid).isGreaterThan(40);
    }

    /** A mapping in a pipeline of one step, and its schema. */
    private record Place(JsonNode pipeline, String pointer, JsonNode schema) {
        JsonNode with(String key, JsonNode value) {
            JsonNode changed = pipeline.deepCopy();
            ((ObjectNode) changed.at(pointer)).set(key, value);
            return changed;
        }

        List<String> keys() {
            return schema.get("properties").properties().stream()
                    .map(Map.Entry::getKey)
                    .toList();
        }
    }

    private static List<Place> places() {
        List<Place> places = new ArrayList<>();
        JsonNode steps = yaml(WHOLE).get("pipeline");
        assertThat(steps).hasSameSizeAs(StepKinds.ALL);
        for (JsonNode step : steps) {
            ObjectNode pipeline = places.isEmpty() ? (ObjectNode) yaml(WHOLE) : JSON.createObjectNode();
            pipeline.putArray("pipeline").add(step);
            assertThat(faults(pipeline)).isEmpty();
            if (places.isEmpty()) {
                collect(pipeline, "", TREE.at("/anyOf/0"), places);
            }
            collect(
                    pipeline,
                    "/pipeline/0/configuration",
                    TREE.get("definitions").get(step.get("type").asText()),
                    places);
        }
        assertThat(places)
                .map(Place::schema)
                .containsAll(TREE.get("definitions")
                        .valueStream()
                        .filter(definition -> definition.has("properties"))
                        .toList());
        return places;
    }

    private static void collect(JsonNode pipeline, String pointer, JsonNode described, List<Place> places) {
        JsonNode reference = described.has("properties") || described.has("items") ? null : described.findValue("$ref");
        JsonNode schema =
                reference == null ? described : TREE.at(reference.asText().substring(1));
        JsonNode node = pipeline.at(pointer);
        if (node.isArray()) {
            collect(pipeline, pointer + "/0", schema.get("items"), places);
        } else if (schema.has("properties")) {
            places.add(new Place(pipeline, pointer, schema));
            node.fieldNames()
                    .forEachRemaining(key -> collect(
                            pipeline,
                            pointer + "/" + key,
                            schema.get("properties").get(key),
                            places));
        }
    }

    @Test
    void hasTheKeysThatTheLoaderKnowsAndNoOthers() {
        for (Place place : places()) {
            JsonNode wrong = place.with("zzzzzzzz", yaml("1"));
            // The loader lists them where none is near.
            assertThat(faults(wrong))
                    .as(place.pointer)
                    .singleElement()
                    .satisfies(fault -> assertThat(
                                    fault.hint().replace("one of: ", "").split(", "))
                            .containsExactlyInAnyOrderElementsOf(place.keys()));
            assertThat(faults(SCHEMA, wrong)).as(place.pointer).isNotEmpty();
        }
    }

    @Test
    void rejectsNoValueThatTheLoaderAcceptsAndOffersNoneThatItDoesNotKnow() {
        JsonNode values = yaml(
                "[null, '', a, 0, 1, '2', 1.5, true, 'FALSE', 5s, POST, [], [a], [1], {}, {a: b}, '${1}', '${true}', '${[]}']");
        int rejected = 0;
        for (Place place : places()) {
            for (String key : place.keys()) {
                JsonNode schema = place.schema.get("properties").get(key);
                for (JsonNode value : values) {
                    JsonNode pipeline = place.with(key, value);
                    if (!faults(SCHEMA, pipeline).isEmpty()) {
                        rejected++;
                        assertThat(faults(pipeline)).as("%s", pipeline).isNotEmpty();
                    }
                }
                if (schema.at("/anyOf/0").has("enum")) {
                    List<String> offered = schema.at("/anyOf/0/enum")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList();
                    assertThat(faults(place.with(key, yaml("zzzzzzzz"))))
                            .map(Diagnostic::hint)
                            .contains("one of: " + String.join(", ", offered));
                }
            }
        }
        assertThat(rejected).isGreaterThan(1000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{type: drop, configuration: }]",
                "[&a {type: flatten, name: 7}, {<<: *a, name: NULL}]",
                "{parameters: {s: {type: drop}}, pipeline: ['${s}']}",
                "{parameters: {s: [{type: drop}]}, pipeline: '${s}'}",
                "{parameters: {t: filter}, pipeline: [{type: '${t}', configuration: {condition: true}}]}",
                "{parameters: {c: {fields: [a]}}, pipeline: [{type: select, configuration: '${c}'}]}",
                "{parameters: {n: 2}, pipeline: [{type: count, configuration: {id: key, id-time-to-live: '${n}h'}}]}",
                "{topics: [{name: a, config: {retention.ms: 1}, options: {consumer.fetch.min.bytes: 1}}], pipeline: [{type: drop}]}",
                "[{type: columns, configuration: {later: [], null_values: [NULL], output_columns: [{name: a, source: null, datatype: {type: array, elements: [{type: int8, index: true}]}}]}}]"
            })
    void acceptsAsTheLoaderDoes(String pipeline) {
        assertThat(faults(pipeline)).isEmpty();
        assertValid(yaml(pipeline));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[]",
                "text",
                "{name: a}",
                "{pipeline: []}",
                "{pipline: [{type: drop}]}",
                "[{name: a}]",
                "[{type: comptue}]",
                "[{type: filter}]",
                "[{type: filter, configuration: }]",
                "[{type: drop, when: 'true'}]",
                "[{type: filter, configuration: {fields: [a]}}]",
                "[{type: select, configuration: {fields: a}}]",
                "[{type: compute, configuration: {fields: [{name: value.a}]}}]",
                "[{type: compute, configuration: {fields: [{name: value.a, expression: 1, type: INT23}]}}]",
                "[{type: compute, configuration: {fields: [{name: value.a, expression: [1]}]}}]",
                "[{type: join, input: a, configuration: {with: b, window: 5}}]",
                "[{type: drop, errors: {on-failure: deadletter}}]",
                "[{type: drop, errors: {retries: -1}}]",
                "{fuse: no, pipeline: [{type: drop}]}",
                "{topics: [{partitions: 1}], pipeline: [{type: drop}]}",
                "[{type: columns, configuration: {output_columns: [{name: a, datatype: {type: array, elements: [{tpye: int8}]}}]}}]"
            })
    void rejectsAsTheLoaderDoes(String pipeline) {
        assertThat(faults(pipeline)).isNotEmpty();
        assertThat(faults(SCHEMA, yaml(pipeline))).isNotEmpty();
    }

    /** As text, since the validator has the nodes of another Jackson. */
    private static List<?> faults(Schema schema, JsonNode document) {
        return schema.validate(document.toString(), InputFormat.JSON);
    }
}
