package io.github.cameltransform.route;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.CharBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the case file leaves out. */
class StepsTest extends PipelineTestSupport {
    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            [c, .a]                ~ {"a":19.90,"b":2,"c":null}              ~ {"a":19.90,"c":null}
            [value.p.x, id, gone]  ~ {"id":1,"p":{"y":2,"x":"\\u00e9"}}      ~ {"id":1,"p":{"x":"\\u00e9"}}
            [p.x, p]               ~ {"p":{"x":1, "y":2},"q":3}              ~ {"p":{"x":1, "y":2}}
            [p.x, q.x]             ~ {"p":{"y":1},"q":5}                     ~ {}
            ["l[1].n", "['a.b']"]  ~ {"l":[{"n":1},{"n":2,"m":3}],"a.b":4}   ~ {"l":[{"n":2}],"a.b":4}
            [l.n]                  ~ {"l":[{"n":1,"m":2},{"m":3}],"k":[{}]} ~ {"l":[{"n":1},null]}
            [.value.a]             ~ {"value":{"a":1,"b":2},"a":3}           ~ {"value":{"a":1}}
            """)
    void selectKeepsFieldsInTheRecordsOrder(String fields, String given, String expected) throws Exception {
        assertThat(apply("{type: select, configuration: {fields: " + fields + "}}", given))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            [value.card.number] ~ {"card":{"number":1,"brand":"x"}} ~ {"card":{"brand":"x"}}
            [value.pin]         ~ {"value":{"pin":1}}               ~ {"value":{}}
            ["l[0]", "l[1]"]    ~ {"l":["a","b","c"]}               ~ {"l":["c"]}
            ["l[0]", "l[0].x"]  ~ {"l":[{"x":1},{"x":2}]}           ~ {"l":[{"x":2}]}
            [l.pin]             ~ {"l":[{"pin":1,"n":1.0}, 2.50]}   ~ {"l":[{"n":1.0}, 2.50]}
            [pin]               ~ [{"pin":1},[{"pin":2}]]           ~ [{},[{}]]
            [value.card.number] ~ {"card.number":1}                 ~ {}
            [key.id]            ~ {"id":1}                          ~ {"id":1}
            ["l[0].pin"]        ~ {"l":[ {"pin":1}, 2.50 ]}         ~ {"l":[ {}, 2.50 ]}
            """)
    void dropFieldsTakesTheOnePathSyntax(String fields, String given, String expected) throws Exception {
        assertThat(apply("{type: drop-fields, configuration: {fields: " + fields + "}}", given))
                .isEqualTo(expected);
    }

    @Test
    void flattenMovesValuesWithTheirBytes() throws Exception {
        assertThat(apply("type: flatten", "{\"a\":{\"p\":19.90,\"s\":\"\\u00e9\",\"e\":{}}}"))
                .isEqualTo("{\"a_p\":19.90,\"a_s\":\"\\u00e9\",\"a_e\":{}}");
    }

    @Test
    void filterKeepsWhatMatchesAmongTheRecordsItAppliesTo() throws Exception {
        String route = route("- {type: filter, configuration: {when: \"value.kind == 'a'\", condition: value.n > 1}}");
        Stream.of("{\"kind\":\"a\",\"n\":1}", "{\"kind\":\"a\",\"n\":2}", "{\"n\":1}")
                .forEach(body -> send(route, body));
        assertThat(bodies("mock:after")).containsExactly("{\"kind\":\"a\",\"n\":2}", "{\"n\":1}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{type: compute, configuration: {fields: [{name: value.x, expression: value.y, optional: false}]}}",
                "{type: drop-fields, configuration: {fields: [a]}}",
                "{type: select, configuration: {fields: [a]}}",
                "{type: flatten}",
                "{type: drop, configuration: {when: value.a == 1}}"
            })
    void aTombstonePassesAndBrokenJsonFails(String step) throws Exception {
        assertThat(apply(step, null)).isNull();
        assertThat(bodies("mock:after")).hasSize(1);
        assertThatThrownBy(() -> apply(step, "{\"a\":1,}")).hasMessageContaining("[broken-json]");
    }

    @Test
    void aDestinationFromDataCannotBeAPathOrAUri() {
        for (String topic : List.of("../x", "exec:ls", "..", "")) {
            assertThatThrownBy(() -> apply(compute("destinationTopic", "value.t"), "{\"t\":\"" + topic + "\"}"))
                    .hasMessageContaining("[bad-topic]");
        }
    }

    @Test
    void infinityFailsTheRecordAtAnyDepth() {
        assertThatThrownBy(() -> apply(compute("value.x", "[{'a': value.n / 0}]"), Map.of("n", 1)))
                .hasMessageContainingAll("field value.x", "Infinity");
    }

    @Test
    @Tag("joor")
    void otherLanguagesSeeEarlierEditsAndChangeNothing() throws Exception {
        String route = route("""
                - type: compute
                  configuration:
                    language: java
                    when: "((Number) bodyAs(Map).get('n')).intValue() > 1"
                    fields:
                      - {name: value.twice, expression: "value.n * 2", language: el}
                      - {name: value.next, expression: "((Number) bodyAs(Map).remove('twice')).longValue() + 1"}
                      - {name: value.file, expression: "${header.CamelFileName}/${header.tenant}", language: simple}
                """);
        Map<String, Object> headers = Map.of(Exchange.FILE_NAME, "a.json", "tenant", "north".getBytes(UTF_8));
        Stream.of("{\"n\":2}", "{\"n\":1}").forEach(body -> send(route, body, headers));
        assertThat(bodies("mock:after"))
                .containsExactly("{\"n\":2,\"twice\":4,\"next\":5,\"file\":\"a.json/north\"}", "{\"n\":1}");
        assertThat(send(route, "{}").getException())
                .hasMessageContainingAll("step \"compute-1\"", "NullPointerException");
    }

    @Test
    void aDecimalLiteralKeepsItsDigits() throws Exception {

        for (String literal : List.of("12345678901234567890.12345", "-19.90")) {
            assertThat(apply(
                            "{type: compute, configuration: {fields: [{name: value, expression: '%s', type: DECIMAL}]}}"
                                    .formatted(literal),
                            "{}"))
                    .isEqualTo(literal);
        }
        assertThat(apply(compute("value", "fn:decimalFromNumber(0.10) * 3"), "{}"))
                .isEqualTo("0.30");
    }

    @Test
    void textCastToTextIsUnchanged() throws Exception {
        assertThat(apply("{type: cast, configuration: {schema-type: STRING}}", "1.50"))
                .isEqualTo("1.50");
    }

    @Test
    void propertiesAreReadAsTheyAreWrittenAndDroppedInAnyCase() throws Exception {
        String route =
                route("- " + compute("properties.trace.id", "'t'") + "\n- " + compute("value", "properties.trace.id")
                        + "\n- {type: drop-fields, configuration: {fields: [properties.authorization]}}");
        Message message = send(route, CharBuffer.wrap("{}"), Map.of("Authorization", "secret"))
                .getMessage();
        assertThat(message.getBody()).isEqualTo("t");
        assertThat(message.getHeaders()).containsOnlyKeys("trace.id");
    }
}
