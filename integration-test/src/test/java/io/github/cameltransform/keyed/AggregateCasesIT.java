package io.github.cameltransform.keyed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.format.Envelopes;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every case through a route, which is stopped and started again in the middle of its input. */
class AggregateCasesIT extends KeyedTestSupport {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/cases/aggregate.jsonl")).stream()
                .map(line -> dynamicTest(line.substring(7, 14), () -> check(line)));
    }

    private void check(String line) throws Exception {
        JsonNode given = MAPPER.readTree(line);
        Path own = Files.createDirectory(folder.resolve(given.get("id").asText()));
        for (var file : given.path("files").properties()) {
            Files.writeString(own.resolve(file.getKey()), file.getValue().asText());
        }
        ((ObjectNode) given.get("pipeline").get(0)).put("output", "direct:out");
        Files.writeString(own.resolve("p.yaml"), given.get("pipeline").toString());
        LambdaRouteBuilder routes =
                builder -> builder.from("direct:in").to("transform:file:" + own + "/p.yaml?state=" + own);
        results.clear();
        if (given.path("error").asText().equals("config")) {
            assertThatThrownBy(() -> startWith("", routes)).hasRootCauseInstanceOf(LoadException.class);
            return;
        }
        startWith("", routes);
        List<?> input = (List<?>) ((Struct) Json.parse(line)).get("input");
        if (given.has("error")) {
            assertThat(failureOf(Envelopes.read(input.get(0), null))).startsWith("step \"aggregate-1\"");
            return;
        }
        for (int index = 0; index < input.size(); index++) {
            if (index > 0 && index == input.size() / 2) {
                startWith("", routes);
            }
            send(Envelopes.read(input.get(index), null));
        }
        ArrayNode written = MAPPER.createArrayNode();
        for (Object body : bodies()) {
            JsonWriter writer = new JsonWriter(64);
            Envelopes.write((TransformRecord) body, writer);
            ObjectNode envelope = (ObjectNode) MAPPER.readTree(writer.toString());
            envelope.putIfAbsent("value", MAPPER.nullNode());
            written.add(envelope);
        }
        assertThat(written).isEqualTo(given.get("expect"));
    }
}
