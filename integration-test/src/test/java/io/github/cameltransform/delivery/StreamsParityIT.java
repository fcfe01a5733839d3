package io.github.cameltransform.delivery;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.cameltransform.format.Envelopes;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformRecord;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The same pipeline gives the same bytes on both engines. */
class StreamsParityIT extends StreamsTestSupport {
    /** All cases are one pipeline, in which each step is for the records of its own case. */
    @Test
    void theStatelessCasesGiveTheSameResults() throws Exception {
        ObjectMapper json = new ObjectMapper();
        ArrayNode steps = json.createArrayNode();
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        Set<String> destinations = new TreeSet<>();
        int expected = 0;
        for (String line : Files.readAllLines(
                Child.PROJECT.resolve("camel-transform-component/src/test/resources/cases/agents.jsonl"))) {
            JsonNode given = json.readTree(line);
            String id = given.get("id").asText();
            // Those that do not load have no records, and the others differ from run to run.
            if (given.path("error").asText().equals("config") || line.matches(".*fn:(now|uuid|random).*")) {
                continue;
            }
            for (JsonNode step : given.get("pipeline")) {
                ObjectNode options = ((ObjectNode) step).withObjectProperty("configuration");
                options.put(
                        "when",
                        "properties.case == '" + id + "'"
                                + (options.has("when")
                                        ? " && (" + options.get("when").asText() + ")"
                                        : ""));
                steps.add(step);
            }
            given.path("expect").findValuesAsText("destinationTopic").forEach(destinations::add);
            expected += given.has("error") ? 1 : given.get("expect").size();
            for (Object input : (List<?>) ((Struct) Json.parse(line)).get("input")) {
                TransformRecord record = Envelopes.read(input, null);
                List<Header> headers = headers("case", id, "serial", String.valueOf(records.size()));
                record.properties()
                        .forEach((header, value) -> headers.add(new RecordHeader(header, Payload.bytes(value))));
                records.add(new ProducerRecord<>(
                        in,
                        0,
                        requireNonNullElse(record.eventTime(), 1L),
                        Payload.bytes(record.storedKey()),
                        Payload.bytes(record.storedValue()),
                        headers));
            }
        }
        broker.send(records.stream());
        Set<String> existing = broker.admin.listTopics().names().get();
        for (String destination : destinations) {
            if (!existing.contains(destination)) {
                broker.topic(destination, 1, Map.of());
            }
        }
        String all = Stream.of(json.treeToValue(steps, JsonNode[].class))
                .map(step -> "- " + step + "\n")
                .collect(Collectors.joining());
        String first = "- {type: drop, input: IN, configuration: {when: 'false'}}\n";

        List<String> direct =
                onBothEngines("", first + all + "- {type: drop, output: OUT, configuration: {when: 'false'}}");
        // Each result then also crosses a topic between two tasks.
        List<String> carried = onBothEngines(
                "", first + all + "- {type: deduplicate, output: OUT, configuration: {fields: [properties.serial]}}");

        assertThat(carried).isEqualTo(direct);
        Map<String, Long> dispatched = destinations.stream()
                .flatMap(topic -> contents(topic).stream().map(content -> topic + " " + content))
                .collect(Collectors.groupingBy(content -> content, Collectors.counting()));
        assertThat(dispatched.values()).isNotEmpty().containsOnly(4L);
        assertThat(direct.size() + dispatched.size())
                .isGreaterThan(100)
                .isCloseTo(expected, org.assertj.core.data.Offset.offset(10));
    }

    @Test
    void typesBytesHeadersAndDeadLettersSurviveTheWayToAKeyedStep() throws Exception {
        broker.send(Stream.of(
                record(
                        in,
                        0,
                        5,
                        "\u00ff",
                        " {\"id\": 1,  \"price\": 19.90, \"d\": 2, \"list\": [ 1,  2 ]} ",
                        "a",
                        "1",
                        "a",
                        "\u00fe",
                        "Camel",
                        "x",
                        "none",
                        null),
                record(in, 0, 6, "k", "{\"id\":1,\"price\":1,\"d\":1}"),
                record(in, 1, 7, null, "{\"id\":2,\"price\":0.1,\"d\":\"x\"}", "trace", "t"),
                record(in, 1, 8, null, "{\"id\":2,\"price\":0.1,\"d\":1}"),
                record(in, 2, 9, "gone", null),
                record(in, 2, 10, "b", "{broken"),
                record(in, 3, 11, "s", "{\"skip\":true,\"price\":1,\"d\":1}")));

        assertThat(onBothEngines("", """
                - type: compute
                  input: IN
                  configuration:
                    when: value != null
                    fields:
                      - {name: value.exact, expression: "fn:decimalFromNumber(value.price)", type: DECIMAL}
                      - {name: value.at, expression: eventTime, type: INSTANT}
                      - {name: properties.seen, expression: "'yes'"}
                - {type: deduplicate, configuration: {when: not value.skip, fields: [id], keep-order: false}}
                - type: compute
                  output: OUT
                  configuration:
                    when: value != null
                    fields:
                      - {name: value.exact, expression: value.exact * 3 * value.d}
                      - {name: value.at, expression: value.at, type: INT64}
                """))
                .hasSize(6)
                .anyMatch(result -> result.startsWith("\u00ff  {\"id\": 1,  \"price\": 19.90,")
                        && result.contains("\"exact\":119.40,\"at\":5"))
                .anyMatch(letter -> letter.startsWith("null {\"id\":2,\"price\":0.1,\"d\":\"x\"}")
                        && letter.contains("trace=t")
                        && letter.contains("topic " + in + ", partition 1, offset 0"));
    }

    @Test
    @Tag("slow")
    void keyedStepsFollowOneAnother() throws Exception {
        broker.send(IntStream.range(0, 600)
                .mapToObj(n -> record(in, n % 12 % 4, 1, "k", "{\"g\":%d,\"n\":0.%d}".formatted(n % 12, n))));

        assertThat(onBothEngines("", """
                - {type: aggregate, input: IN, configuration: {by: value.g, size: 5, fields: [{name: sum, function: sum, expression: value.n}]}}
                - {type: compute, configuration: {fields: [{name: value.sum, expression: "key == 3 ? 'x' * 1 : value.sum * 3"}]}}
                - type: aggregate
                  configuration:
                    script: |
                      const SIZE = 2;
                      const getGroupKey = message => 'all', canRelease = list => list.length == SIZE;
                      function aggregate(list) { return {Body: {size: list.length}}; }
                - {type: count, output: OUT, configuration: {by: value.size}}
                """).stream().map(result -> result.replaceFirst(" \\[.*", "")))
                .hasSize(55 + 10)
                .contains("2 {\"count\":55}");
    }

    @Test
    @Tag("slow")
    void rowsAndJoinsOfUnevenTopics() throws Exception {
        String right = broker.topic(3);
        broker.send(IntStream.range(0, 40)
                .mapToObj(n -> record(
                        n % 2 == 0 ? in : right, n % 3, 1000 + n, "k" + n % 5, n == 7 ? "text" : "{\"n\":" + n + "}")));
        assertThat(onBothEngines(
                        "",
                        "- {type: join, input: IN, output: OUT, configuration: {with: " + right + ", window: 15ms}}"))
                .hasSizeGreaterThan(30);

        in = broker.topic(1);
        broker.send(Stream.of(record(in, 0, 1, "k", "1,a\nx,b\n2,c\n1,d\n3,e\n")));
        assertThat(onBothEngines("", """
                - type: columns
                  input: IN
                  configuration:
                    format: csv
                    output_columns: [{name: n, datatype: {type: int8, source: {from_input_index: 0}}}]
                - {type: deduplicate, configuration: {fields: [n]}}
                - {type: compute, output: OUT, configuration: {fields: [{name: value.n, expression: "value.n == 3 ? 'x' * 1 : value.n"}]}}
                """))
                .hasSize(4)
                .anyMatch(letter -> letter.startsWith("k 3,e") && letter.contains("offset 0, line 5"));
    }

    @Test
    @Tag("slow")
    void avroKeepsItsSchema() throws Exception {
        broker.send(Stream.of(
                record(in, 0, 1, "k", "\u0002\u0002a"),
                record(in, 0, 2, "k", "\u0002\u0002b"),
                record(in, 0, 3, "k", "\u0004\u0002c")));
        String schema =
                "{type: avro, schema: '{\"type\":\"record\",\"name\":\"R\",\"fields\":[{\"name\":\"n\",\"type\":\"int\"},{\"name\":\"t\",\"type\":\"string\"}]}'}";
        String once = "- {type: deduplicate, %s output: OUT, configuration: {fields: [n]}}";

        assertThat(onBothEngines("topics: [{name: IN, schema: " + schema + "}]", once.formatted("input: IN,")))
                .containsExactly("k \u0002\u0002a [] at 1", "k \u0004\u0002c [] at 3");
        assertThat(onBothEngines(
                        "topics: [{name: IN, schema: " + schema + "}, {name: OUT, schema: " + schema + "}]",
                        "- {type: compute, input: IN, configuration: {fields: [{name: value.t, expression: \"value.t += 'x'\"}]}}\n"
                                + once.formatted("")))
                .containsExactly("k \u0002\u0004ax [] at 1", "k \u0004\u0004cx [] at 3");
    }
}
