package io.github.cameltransform.camel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.FunctionLibrary;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.Expression;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.spi.Registry;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.Test;

class ElLanguageTest extends CamelTestSupport {
    /** Found by ServiceLoader. */
    public static final class ListedFunctions implements FunctionLibrary {
        @Fn
        public static long twice(long number) {
            return 2 * number;
        }
    }

    /** Found in the registry. */
    public static final class BoundFunctions implements FunctionLibrary {
        private final AtomicInteger calls = new AtomicInteger();

        @Fn
        public int next() {
            return calls.incrementAndGet();
        }

        @Fn
        public Map<String, Object> emptied(Map<String, Object> map) {
            map.clear();
            return map;
        }
    }

    public record Order(int unitCount, Instant placedAt) {}

    @Override
    protected void bindToRegistry(Registry registry) {
        registry.bind("functions", new BoundFunctions());
    }

    @Override
    protected RouteBuilder createRouteBuilder() {
        return new RouteBuilder() {
            @Override
            public void configure() {
                from("direct:java").filter().language("el", "value.n > 2").to("mock:kept");
                from("direct:uncached")
                        .streamCache(false)
                        .filter()
                        .language("el", "value.n > 2")
                        .to("mock:kept");
            }
        };
    }

    private <T> T evaluate(String expression, Object body, Class<T> type) {
        return context.resolveLanguage("el").createExpression(expression).evaluate(createExchangeWithBody(body), type);
    }

    @Test
    void filtersEveryKindOfBodyAndLeavesItReadable() throws Exception {
        byte[] json = "{\"n\":3}".getBytes(UTF_8);
        for (String route : List.of("direct:java", "direct:uncached")) {
            for (Object body : List.of(
                    json,
                    "{\"n\":3}",
                    new ByteArrayInputStream(json),
                    new StringReader("{\"n\":3}"),
                    "{\"n\":1}",
                    "plain")) {
                template.sendBody(route, body);
            }
        }
        assertThat(getMockEndpoint("mock:kept").getExchanges())
                .extracting(exchange -> exchange.getMessage().getBody(String.class))
                .hasSize(8)
                .containsOnly("{\"n\":3}");
    }

    @Test
    void worksInTheYamlDsl() throws Exception {
        PluginHelper.getRoutesLoader(context).loadRoutes(ResourceHelper.fromString("route.yaml", """
                - from:
                    uri: direct:yaml
                    steps:
                      - filter:
                          language: {language: el, expression: "value.a + 1 > 2 && value.a % 2 == 0"}
                          steps:
                            - setBody:
                                language: {language: el, expression: "{'next': value.a + 1}"}
                """));
        assertThat(template.requestBody("direct:yaml", "{\"a\":4}")).isEqualTo(Map.of("next", 5L));
    }

    @Test
    void aWrongExpressionStopsTheRouteFromStarting() {
        assertThatThrownBy(() -> RouteBuilder.addRoutes(
                        context,
                        routes -> routes.from("direct:wrong")
                                .filter()
                                .language("el", "vaule.n")
                                .to("mock:never")))
                .rootCause()
                .hasMessageContaining("did you mean value?");
    }

    @Test
    void brokenJsonFailsEvenInAPredicate() {
        assertThatThrownBy(() -> template.sendBody("direct:java", "{\"n\":3"))
                .rootCause()
                .hasMessage("field value: broken JSON at byte 7: it ends where a comma or } is due [broken-json]");
        assertThatThrownBy(() -> template.sendBody("direct:java", "{\"n\":3}".getBytes(StandardCharsets.UTF_16)))
                .rootCause()
                .hasMessageContaining("UTF-16");
    }

    @Test
    void callsUsersOwnFunctionsForEachRecord() {
        assertThat(evaluate("fn:twice(value.n)", "{\"n\":\"21\"}", Long.class)).isEqualTo(42);
        Expression next = context.resolveLanguage("el").createExpression("fn:next()");
        assertThat(Stream.of(1, 2).map(body -> next.evaluate(createExchangeWithBody(body), Integer.class)))
                .containsExactly(1, 2);
    }

    @Test
    void aFunctionCannotChangeTheRecord() {
        Map<String, Object> body = new HashMap<>(Map.of("a", 1));
        assertThat(evaluate("[fn:emptied(value), value]", body, String.class)).isEqualTo("[{},{\"a\":1}]");
        assertThat(body).containsEntry("a", 1);
    }

    @Test
    void readsAPojoAsData() {
        Order order = new Order(2, Instant.EPOCH);
        assertThat(evaluate("[value.unitCount, value.placedAt, value.class]", order, String.class))
                .isEqualTo("[2,\"1970-01-01T00:00:00Z\",null]");
        assertThat(evaluate("value.orders[0].unitCount", Map.of("orders", List.of(order)), Integer.class))
                .isEqualTo(2);
    }

    @Test
    void readsAPojoWithTheApplicationsMapper() {
        context.getRegistry()
                .bind("mapper", new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE));
        assertThat(evaluate("value.unit_count", new Order(2, null), Integer.class))
                .isEqualTo(2);
    }

    @Test
    void readsMapsWhoseKeysAreNotText() {
        assertThat(evaluate("value[7]", new TreeMap<>(Map.of(7, "seven")), String.class))
                .isEqualTo("seven");
    }

    @Test
    void aResultIsNeverWrapped() {
        assertThatThrownBy(() -> evaluate("value.id", "{\"id\":4294967297}", Integer.class))
                .hasMessageContaining("does not fit INT32");
        assertThat(evaluate("value.x", "{\"x\":12345678901234567.891}", Object.class))
                .isEqualTo(new BigDecimal("12345678901234567.891"));
    }

    @Test
    void isSafeToShareBetweenThreads() {
        Expression shared = context.resolveLanguage("el")
                .createExpression("fn:replace(value.text, value.regex, '') += fn:filter([0, 1, 2], value.rule)");
        assertThat(IntStream.range(0, 20_000).parallel()).allMatch(index -> {
            int digit = index % 3;
            String body =
                    "{\"text\":\"x" + digit + "\",\"regex\":\"" + digit + "\",\"rule\":\"record == " + digit + "\"}";
            return shared.evaluate(createExchangeWithBody(body), String.class).equals("x[" + digit + "]");
        });
    }
}
