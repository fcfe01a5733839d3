package io.github.cameltransform.route;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.camel.TransformConstants;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.builder.AggregationStrategies;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.dataformat.JsonLibrary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransformEndpointTest extends PipelineTestSupport {
    private static final String ADD = compute("value.at", "fn:timestampAdd(0, value.n, 'days')");
    private static final String AT = "1970-01-02T00:00:00Z";

    public record Order(int n) {}

    @Test
    void aBodyLeavesInTheFormItCameIn() throws Exception {
        String expected = "{\"n\":1,\"at\":\"" + AT + "\"}";
        byte[] bytes = "{\"n\":1}".getBytes(UTF_8);
        assertThat(apply(ADD, "{\"n\":1}")).isEqualTo(expected);
        assertThat(apply(ADD, bytes)).isEqualTo(expected.getBytes(UTF_8));
        assertThat(apply(ADD, new ByteArrayInputStream(bytes))).isEqualTo(expected.getBytes(UTF_8));
        assertThat(apply(ADD, new ObjectMapper().readTree(bytes))).isEqualTo(new ObjectMapper().readTree(expected));
        assertThat(apply(ADD, new Order(1))).isEqualTo(Map.of("n", 1, "at", AT));
        assertThat(apply(ADD, Map.of("n", 1, "kept", Instant.EPOCH)))
                .isEqualTo(Map.of("n", 1, "kept", Instant.EPOCH, "at", AT));
    }

    @Test
    void anUntouchedBodyIsTheSameObject() throws Exception {
        for (Object body : List.of("{ broken", new byte[] {-1, 0}, new Order(1), new HashMap<>(Map.of("a", 1)))) {
            assertThat(apply(compute("properties.p", "1"), body)).isSameAs(body);
        }
    }

    @Test
    void aCopyWithinAMapSharesNothingWithItsOrigin() throws Exception {
        Map<String, Object> body = Map.of("o", new HashMap<>(Map.of("list", new ArrayList<>(List.of(1)))));
        Map<?, ?> result = (Map<?, ?>) apply(compute("value.copy", "value.o"), body);
        ((List<?>) ((Map<?, ?>) result.get("copy")).get("list")).clear();
        assertThat(result.get("o")).isEqualTo(Map.of("list", List.of(1)));
    }

    @Test
    void readsAFile(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("order.json"), "\uFEFF{\"n\":1}\r\n");
        String transform = endpoint("- " + ADD);
        getMockEndpoint("mock:file").expectedBodiesReceived("\uFEFF{\"n\":1,\"at\":\"" + AT + "\"}\r\n");
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("file:" + folder + "?initialDelay=0")
                        .to(transform)
                        .to("mock:file"));
        getMockEndpoint("mock:file").assertIsSatisfied();
    }

    @Test
    void worksBetweenUnmarshalAndMarshal() throws Exception {
        String transform = endpoint("- " + ADD);
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:json")
                        .unmarshal()
                        .json(JsonLibrary.Jackson)
                        .to(transform)
                        .marshal()
                        .json(JsonLibrary.Jackson));
        assertThat(template.requestBody("direct:json", "{\"n\":1,\"o\":{\"l\":[2.5]}}", String.class))
                .isEqualTo("{\"n\":1,\"o\":{\"l\":[2.5]},\"at\":\"" + AT + "\"}");
    }

    @Test
    void writesOnlyTheHeadersThatChanged() throws Exception {
        byte[] binary = {-1, -2};
        String route = route("""
                - type: compute
                  configuration:
                    fields:
                      - {name: key.region, expression: properties.region}
                      - {name: properties.size, expression: fn:length(properties)}
                      - {name: destinationTopic, expression: "topicName += '-out'"}
                - {type: drop-fields, configuration: {fields: [properties.token]}}
                """);
        Map<String, Object> headers = Map.of(
                KafkaHeaders.KEY,
                "{\"id\": 7}".getBytes(UTF_8),
                KafkaHeaders.TOPIC,
                "in",
                "region",
                "eu".getBytes(UTF_8),
                "trace",
                binary,
                "token",
                "t");
        assertThat(send(route, "text", headers).getMessage().getHeaders())
                .containsEntry(KafkaHeaders.KEY, "{\"id\": 7,\"region\":\"eu\"}".getBytes(UTF_8))
                .containsEntry(KafkaHeaders.OVERRIDE_TOPIC, "in-out")
                .containsEntry("size", "3")
                .containsEntry("trace", binary)
                .containsEntry("region", headers.get("region"))
                .doesNotContainKey("token");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDroppedRecordStopsTheRoute(boolean fuse) throws Exception {
        Exchange exchange = send(route("{fuse: " + fuse + ", pipeline: [{type: drop}]}"), "x");
        assertThat(exchange.getMessage().getBody()).isNull();
        assertThat(exchange.getProperty(TransformConstants.DROPPED)).isEqualTo(true);
        assertThat(bodies("mock:after")).isEmpty();
    }

    @Test
    void sendsToTheOutputThatThePipelineNames() throws Exception {
        send(route("- {type: flatten, input: orders, output: 'mock:out'}"), "{\"a\":{\"b\":1}}");
        assertThat(bodies("mock:out")).containsExactly("{\"a_b\":1}").isEqualTo(bodies("mock:after"));
    }

    @Test
    void takesParametersFromItsUri(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("tag.yaml"), "- " + compute("value.tag", "${tag}+1"));
        assertThat(send("transform:file:" + file + "?parameter.tag=41", "{}")
                        .getMessage()
                        .getBody())
                .isEqualTo("{\"tag\":42}");
    }

    @Test
    void aMissingOrWrongPipelineStopsTheRouteFromStarting() {
        assertThatThrownBy(() -> route("- type: flaten")).rootCause().hasMessageContaining("did you mean flatten?");
        assertThatThrownBy(() ->
                        context.getEndpoint("transform:classpath:absent.yaml").createProducer())
                .hasMessageContaining("cannot read the pipeline classpath:absent.yaml");
    }

    @Test
    void hasCatalogMetadata() throws IOException {
        JsonNode catalog = new ObjectMapper()
                .readTree(
                        ((org.apache.camel.CatalogCamelContext) context).getComponentParameterJsonSchema("transform"));
        assertThat(catalog.at("/component/syntax").asText()).isEqualTo("transform:location");
        assertThat(catalog.at("/properties/parameters/prefix").asText()).isEqualTo("parameter.");
    }

    @Test
    void droppingTheFirstPartOfASplitKeepsTheOthers() throws Exception {
        String transform = endpoint("- {type: filter, configuration: {condition: value > 1}}");
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:batch")
                        .split(routes.body().tokenize(","), AggregationStrategies.groupedBody())
                        .to(transform)
                        .to("mock:part")
                        .end()
                        .to("mock:joined"));
        send("direct:batch", "1,2,3");
        assertThat(bodies("mock:part")).containsExactly("2", "3");
        assertThat(bodies("mock:joined")).containsExactly(List.of("2", "3"));
    }

    @Test
    void readsAFileInItsDeclaredCharset(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("order.json"), "{\"city\":\"Köln\"}", ISO_8859_1);
        String transform = endpoint("- " + compute("value", "value.city"));
        getMockEndpoint("mock:file").expectedBodiesReceived("Köln");
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("file:" + folder + "?initialDelay=0&charset=ISO-8859-1")
                        .to(transform)
                        .to("mock:file"));
        getMockEndpoint("mock:file").assertIsSatisfied();
    }

    @Test
    void aFailedOutputLeavesTheMessageAsItArrived() throws Exception {
        getMockEndpoint("mock:out").whenAnyExchangeReceived(exchange -> exchange.setException(new IOException("full")));
        Exchange exchange = send(route("- {type: flatten, output: 'mock:out'}"), "{\"a\":{\"b\":1}}");
        assertThat(exchange.getException()).hasMessage("full");
        assertThat(exchange.getMessage().getBody()).isEqualTo("{\"a\":{\"b\":1}}");
    }
}
