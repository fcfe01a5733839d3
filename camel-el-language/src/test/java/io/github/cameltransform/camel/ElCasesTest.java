package io.github.cameltransform.camel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.record.TransformException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every case, through the Camel language, with the body as bytes, as a Map and as a JsonNode. */
class ElCasesTest extends CamelTestSupport {
    private static final ObjectMapper PLAIN = new ObjectMapper();
    private static final ObjectMapper EXACT =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/cases/el.jsonl")).stream()
                .flatMap(line -> Stream.of("bytes", "map", "node")
                        .map(form -> dynamicTest(line.substring(7, 14) + " " + form, () -> check(line, form))));
    }

    private void check(String line, String form) throws IOException {
        JsonNode given = PLAIN.readTree(line);
        Exchange exchange = exchange(given.get("record"), form);
        String expression = given.get("expression").asText();
        Supplier<Object> evaluation =
                () -> context.resolveLanguage("el").createExpression(expression).evaluate(exchange, Object.class);
        if (given.has("error")) {
            assertThatThrownBy(evaluation::get)
                    .as(expression)
                    .isInstanceOfAny(LoadException.class, TransformException.class);
            return;
        }
        JsonNode actual = EXACT.readTree(PLAIN.writeValueAsString(evaluation.get()));
        JsonNode expected = EXACT.readTree(line).get("expect");
        assertThat(actual.equals(ElCasesTest::byValue, expected))
                .as("%s gave %s, not %s", expression, actual, expected)
                .isTrue();
    }

    private static int byValue(JsonNode left, JsonNode right) {
        return left.isNumber() && right.isNumber()
                ? left.decimalValue().compareTo(right.decimalValue())
                : left.equals(right) ? 0 : 1;
    }

    private Exchange exchange(JsonNode record, String form) throws IOException {
        Exchange exchange = new DefaultExchange(context);
        Message message = exchange.getMessage();
        message.setBody(inForm(record.get("value"), form));
        JsonNode key = record.get("key");
        message.setHeader(KafkaHeaders.KEY, inForm(key, key != null && key.isNumber() ? "map" : form));
        message.setHeader(KafkaHeaders.TOPIC, inForm(record.get("topicName"), form));
        message.setHeader(KafkaHeaders.OVERRIDE_TOPIC, inForm(record.get("destinationTopic"), form));
        message.setHeader(KafkaHeaders.TIMESTAMP, inForm(record.get("eventTime"), "map"));
        for (Map.Entry<String, JsonNode> property : record.path("properties").properties()) {
            message.setHeader(property.getKey(), inForm(property.getValue(), form));
        }
        return exchange;
    }

    private static Object inForm(JsonNode node, String form) throws IOException {
        if (node == null || form.equals("node")) {
            return node;
        }
        return form.equals("map")
                ? PLAIN.treeToValue(node, Object.class)
                : (node.isTextual() ? node.asText() : node.toString()).getBytes(UTF_8);
    }
}
