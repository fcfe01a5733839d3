package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class HydrolixCasesTest extends CommandTestSupport {
    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/cases/hydrolix.jsonl")).stream()
                .map(line -> dynamicTest(line.substring(7, 14), () -> check(MAPPER.readTree(line))));
    }

    private void check(JsonNode given) throws IOException {
        JsonNode transform = given.get("transform");
        String document = file(
                "transform.json",
                given.has("transformText") ? given.get("transformText").asText() : transform.toString());
        OutputStream plain = Files.newOutputStream(folder.resolve("input"));
        try (OutputStream input =
                transform.at("/settings/compression").asText().equals("gzip") ? new GZIPOutputStream(plain) : plain) {
            input.write(given.get("input").asText().getBytes(UTF_8));
        }

        Result result = command("", "run", document, "--input", path("input"));

        if (given.has("error")) {
            assertThat(result.exit()).as(result.messages()).isEqualTo(2);
            assertThat(result.messages().lines().findFirst().orElseThrow())
                    .startsWith("transform.json:1:")
                    .contains(given.path("mentions").asText());
            return;
        }
        int rejected = given.get("rejected").asInt();
        assertThat(result.exit()).as(result.messages()).isEqualTo(Math.min(rejected, 1));
        assertThat(result.messages()).endsWith("failed " + rejected + "\n").hasLineCount(rejected + 1);
        // As text, so that the order of the columns counts.
        assertThat(MAPPER.readTree(result.output().lines().collect(Collectors.joining(",", "[", "]"))))
                .hasToString(given.get("expect").toString());
    }
}
