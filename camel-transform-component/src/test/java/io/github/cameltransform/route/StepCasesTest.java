package io.github.cameltransform.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.format.Envelopes;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every case through a route, fused and unfused. */
class StepCasesTest extends PipelineTestSupport {
    private static final ObjectMapper EXACT =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/cases/agents.jsonl")).stream()
                .flatMap(line -> Stream.of(true, false)
                        .map(fuse -> dynamicTest(
                                line.substring(7, 16) + (fuse ? " fused" : " unfused"), () -> check(line, fuse))));
    }

    private void check(String line, boolean fuse) throws Exception {
        JsonNode given = EXACT.readTree(line);
        String pipeline = "{\"fuse\": " + fuse + ", \"pipeline\": " + given.get("pipeline") + "}";
        String error = given.path("error").asText();
        if (error.equals("config")) {
            assertThatThrownBy(() -> context.getEndpoint(endpoint(pipeline)).createProducer())
                    .isInstanceOf(LoadException.class);
            return;
        }
        String route = route(pipeline);
        ArrayNode results = EXACT.createArrayNode();
        for (Object input : (List<?>) ((Struct) Json.parse(line)).get("input")) {
            Exchange exchange = send(route, Envelopes.read(input, null));
            if (error.equals("record")) {
                assertThat(exchange.getException(TransformException.class).step())
                        .isNotNull();
                return;
            }
            assertThat(exchange.getException()).isNull();
            if (exchange.getMessage().getBody() instanceof TransformRecord record) {
                JsonWriter writer = new JsonWriter(64);
                Envelopes.write(record, writer);
                results.add(((ObjectNode) EXACT.readTree(writer.toString())).remove(List.of("topicName", "eventTime")));
            }
        }
        assertThat(results.equals(Comparator.comparing(StepCasesTest::canonical), given.get("expect")))
                .as("%s, not %s", results, given.get("expect"))
                .isTrue();
    }

    private static String canonical(JsonNode leaf) {
        return leaf.isNumber() ? leaf.decimalValue().stripTrailingZeros().toString() : leaf.toString();
    }
}
