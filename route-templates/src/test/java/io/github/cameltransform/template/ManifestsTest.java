package io.github.cameltransform.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.github.cameltransform.group.BodyType;
import io.github.cameltransform.group.Reducer;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.record.FieldType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.camel.component.direct.DirectComponent;
import org.apache.camel.model.ModelCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The Kamelets and the examples, against Camel K's resource definitions and Camel's schema for YAML routes. */
class ManifestsTest extends TemplateTestSupport {
    private static final Path EXAMPLES = Path.of("../examples/camel-k");
    private static final Path MANUAL = Path.of("../docs/kamelets.md");
    private static final String JAR =
            "mvn:io.github.cameltransform:camel-transform-route-templates:" + System.getProperty("project.version");
    private static final ObjectMapper YAML = new YAMLMapper();
    private static final SchemaRegistry SCHEMAS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_4);
    private static final Schema ROUTES = SCHEMAS.getSchema(
            resource(new ObjectMapper(), "/schema/camelYamlDsl.json").toString());
    private static final Map<String, Schema> KINDS = new HashMap<>();

    private static JsonNode resource(ObjectMapper mapper, String name) {
        try (InputStream bytes = ManifestsTest.class.getResourceAsStream(name)) {
            return mapper.readTree(bytes);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private static Schema definitionOf(String kind) {
        return KINDS.computeIfAbsent(kind, _ -> {
            JsonNode version = resource(YAML, "/camel.apache.org_" + kind.toLowerCase(Locale.ROOT) + "s.yaml")
                    .at("/spec/versions/0");
            assertThat(version.get("name").asText()).isEqualTo("v1");
            JsonNode schema = version.at("/schema/openAPIV3Schema");
            refuseUnknownKeys(schema);
            return SCHEMAS.getSchema(schema.toString());
        });
    }

    /** Kubernetes drops a key that a definition lacks, so a slip in one would pass unseen. */
    private static void refuseUnknownKeys(JsonNode schema) {
        if (schema.has("properties") && !schema.has("x-kubernetes-preserve-unknown-fields")) {
            ((ObjectNode) schema).put("additionalProperties", false);
        }
        schema.path("properties").forEach(ManifestsTest::refuseUnknownKeys);
        Stream.of("items", "additionalProperties")
                .map(schema::path)
                .filter(JsonNode::isObject)
                .forEach(ManifestsTest::refuseUnknownKeys);
    }

    private static JsonNode example(String name) throws IOException {
        return YAML.readTree(EXAMPLES.resolve(name).toFile());
    }

    private static List<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText).toList();
    }

    static List<Path> kamelets() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/main/resources/kamelets"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("kamelets")
    void aKameletIsValidAndCanBeShown(Path file) throws Exception {
        JsonNode kamelet = YAML.readTree(file.toFile());
        String name = kamelet.at("/metadata/name").asText();
        assertThat(file).hasFileName(name + ".kamelet.yaml");
        assertThat(KameletUri.isOurs(name)).isTrue();
        assertThat(faults(definitionOf("Kamelet"), kamelet)).isEmpty();
        ObjectNode template =
                kamelet.at("/spec/template").<ObjectNode>deepCopy().put("id", name);
        assertThat(faults(
                        ROUTES,
                        YAML.createArrayNode().add(YAML.createObjectNode().set("routeTemplate", template))))
                .isEmpty();
        assertThat(texts(kamelet.at("/spec/dependencies"))).contains(JAR);

        String icon = kamelet.at("/metadata/annotations/camel.apache.org~1kamelet.icon")
                .asText();
        byte[] image = Base64.getDecoder().decode(icon.replace("data:image/svg+xml;base64,", ""));
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(new ByteArrayInputStream(image))
                        .getDocumentElement()
                        .getTagName())
                .isEqualTo("svg");
        Map<String, List<?>> choices = Map.of(
                "type", List.of(FieldType.values()),
                "function", List.of(Reducer.values()),
                "onFailure", List.of(OnFailure.values()),
                "convertOutBodyToType", List.of(BodyType.values()));
        String manual = Files.readString(MANUAL, UTF_8);
        assertThat(manual).contains("`" + name + "`");
        kamelet.at("/spec/definition/properties").forEachEntry((property, shape) -> {
            assertThat(shape.fieldNames()).toIterable().contains("title", "description", "type");
            assertThat(manual).contains("`" + property + "`");
            if (choices.containsKey(property)) {
                assertThat(texts(shape.get("enum")))
                        .isEqualTo(choices.get(property).stream()
                                .map(String::valueOf)
                                .toList());
            }
        });
    }

    @Test
    void theManualNamesEveryParameterOfATemplate() throws Exception {
        context.start();
        String manual = Files.readString(MANUAL, UTF_8);
        assertThat(((ModelCamelContext) context).getRouteTemplateDefinitions())
                .hasSize(3)
                .allSatisfy(template -> {
                    assertThat(manual).contains("`" + template.getId() + "`");
                    template.getTemplateParameters()
                            .forEach(parameter -> assertThat(manual).contains("`" + parameter.getName() + "`"));
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"tidy.integration.yaml", "sums.integration.yaml"})
    void anIntegrationIsValid(String name) throws Exception {
        JsonNode integration = example(name);
        assertThat(faults(definitionOf("Integration"), integration)).isEmpty();
        assertThat(faults(ROUTES, integration.at("/spec/flows"))).isEmpty();
        assertThat(texts(integration.at("/spec/dependencies"))).contains(JAR);
    }

    @Test
    void thePipeAndThePatchAreValid() throws Exception {
        JsonNode pipe = example("total.pipe.yaml");
        assertThat(faults(definitionOf("Pipe"), pipe)).isEmpty();
        assertThat(texts(pipe.at("/spec/integration/dependencies"))).contains(JAR);
        JsonNode patch = example("catalog-patch.yaml");
        // A patch lacks what the catalog has already.
        assertThat(faults(definitionOf("CamelCatalog"), patch))
                .allMatch(fault -> fault.getKeyword().equals("required")
                        && fault.getInstanceLocation().getNameCount() == 1);
        assertThat(patch.findValuesAsText("version")).containsExactly(System.getProperty("project.version"));
    }

    @Test
    void theSchemasNoticeASlip() throws Exception {
        String text = Files.readString(EXAMPLES.resolve("sums.integration.yaml"));
        assertThat(faults(definitionOf("Integration"), YAML.readTree(text.replace("volumes:", "volume:"))))
                .isNotEmpty();
        assertThat(faults(ROUTES, YAML.readTree(text.replace("- to:", "- too:")).at("/spec/flows")))
                .isNotEmpty();
    }

    @Test
    void theExamplesRunOneAfterAnother(@TempDir Path folder) throws Exception {
        context.addComponent("transform-topic", new DirectComponent());
        context.getPropertiesComponent().addInitialProperty("sums.state", folder.toString());
        for (String name : List.of("tidy.integration.yaml", "sums.integration.yaml")) {
            // What the Kamelets themselves send must go to a real topic, or to an endpoint.
            load(YAML.writeValueAsString(example(name).at("/spec/flows"))
                    .replace("output: \"customer-sums", "output: \"mock:sums")
                    .replace("deadLetters: \"orders-failed", "deadLetters: \"mock:failed"));
        }
        start(Files.readString(EXAMPLES.resolve("total.pipe.yaml")));
        for (String rest : List.of(
                "\"quantity\":3", "\"quantity\":1,\"status\":\"test\"", "\"quantity\":\"many\"", "\"quantity\":1")) {
            sendTo("transform-topic:orders", "{\"customer\":7,\"price\":19.90,\"shipping\":5," + rest + "}");
        }
        assertThat(bodies("sums")).singleElement().asString().matches("\\{\"total\":89\\.60*}");
        assertThat(bodies("failed")).singleElement().asString().contains("many");
    }

    /** As text, since the validator has the nodes of another Jackson. */
    private static List<com.networknt.schema.Error> faults(Schema schema, JsonNode document) {
        return schema.validate(document.toString(), InputFormat.JSON);
    }
}
