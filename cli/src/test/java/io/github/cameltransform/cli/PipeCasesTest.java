package io.github.cameltransform.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class PipeCasesTest extends CommandTestSupport {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/cases/pipes.jsonl")).stream()
                .map(line -> dynamicTest(line.substring(7, 15), () -> check(MAPPER.readTree(line))));
    }

    private void check(JsonNode given) throws IOException {
        Path topics = Files.createDirectory(folder.resolve(given.get("id").asText()));
        for (var topic : given.get("topics").properties()) {
            Files.write(
                    topics.resolve(topic.getKey() + ".jsonl"),
                    topic.getValue().valueStream().map(JsonNode::toString).toList());
        }
        Result result = pipe(given.get("pipe").asText(), "", "--topics", topics.toString(), "--envelope");
        assertThat(result.exit()).as(result.messages()).isEqualTo(given.has("error") ? 2 : 0);
        if (given.has("error")) {
            assertThat(result.messages()).startsWith("pipe:1:").contains("^");
            return;
        }
        String lines = given.has("to")
                ? Files.readString(topics.resolve(given.get("to").asText() + ".jsonl"))
                : result.output();
        List<JsonNode> written = new ArrayList<>();
        for (String line : lines.lines().toList()) {
            written.add(keyAndValue(MAPPER.readTree(line)));
        }
        List<JsonNode> expected = given.get("expect")
                .valueStream()
                .map(PipeCasesTest::keyAndValue)
                .toList();
        if (given.get("ordered").asBoolean()) {
            // As text, so that the order of the members counts.
            assertThat(written).hasToString(expected.toString());
        } else {
            assertThat(written).containsExactlyInAnyOrderElementsOf(expected);
        }
    }

    private static JsonNode keyAndValue(JsonNode envelope) {
        return MAPPER.createArrayNode().add(envelope.get("key")).add(envelope.get("value"));
    }
}
