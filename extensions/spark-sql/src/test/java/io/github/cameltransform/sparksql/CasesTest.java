package io.github.cameltransform.sparksql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.record.TransformException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every case, through the Camel language, with the body as bytes, as a Map and as a JsonNode. */
class CasesTest {
    private static final ObjectMapper PLAIN = new ObjectMapper();
    private static final ObjectMapper EXACT =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
    private static final Comparator<JsonNode> BY_VALUE = (left, right) -> (left.isNumber() && right.isNumber())
            ? left.decimalValue().compareTo(right.decimalValue())
            : left.equals(right) ? 0 : 1;

    private final CamelContext context = new DefaultCamelContext();

    @BeforeEach
    void start() {
        context.start();
    }

    @AfterEach
    void stop() {
        context.stop();
    }

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return from("spark-sql.jsonl");
    }

    @TestFactory
    Stream<DynamicTest> edges() throws IOException {
        return from("edges.jsonl");
    }

    private Stream<DynamicTest> from(String file) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (String line : Files.readAllLines(Path.of("src/test/resources/cases", file))) {
            JsonNode given = PLAIN.readTree(line);
            JsonNode value = given.at("/record/value");
            for (Object body : List.of(PLAIN.writeValueAsBytes(value), PLAIN.treeToValue(value, Map.class), value)) {
                tests.add(dynamicTest(
                        given.get("id").asText() + " " + body.getClass().getSimpleName(),
                        () -> check(
                                given.get("expression").asText(),
                                body,
                                EXACT.readTree(line).get("expect"))));
            }
        }
        return tests.stream();
    }

    /** With nothing expected, it must fail. */
    private void check(String expression, Object body, JsonNode expected) throws IOException {
        Exchange exchange = new DefaultExchange(context);
        exchange.getMessage().setBody(body);
        Object result;
        try {
            result = context.resolveLanguage("spark-sql")
                    .createExpression(expression)
                    .evaluate(exchange, Object.class);
        } catch (LoadException | TransformException failure) {
            assertThat(expected)
                    .as("%s failed: %s", expression, failure.getMessage())
                    .isNull();
            return;
        }
        JsonNode actual = EXACT.readTree(PLAIN.writeValueAsString(result));
        assertThat(expected != null && actual.equals(BY_VALUE, expected))
                .as("%s gave %s, not %s", expression, actual, expected)
                .isTrue();
    }
}
