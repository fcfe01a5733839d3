package io.github.cameltransform.keyed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.cameltransform.camel.KafkaHeaders;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldAggregationIT extends KeyedTestSupport {
    private static String step(String options, String... functions) {
        return Stream.of(functions)
                .map(function -> "{name: %s, function: %s, expression: value.n}".formatted(function, function))
                .collect(Collectors.joining(
                        ", ", "{type: aggregate, configuration: {by: value.k, " + options + ", fields: [", "]}}"));
    }

    @Test
    void everyFunctionKeepsItsDigitsAcrossARestart() throws Exception {
        String step = step("size: 5", "count", "sum", "min", "max", "avg", "first", "last", "collect");
        start(step);
        send("{\"n\":0.10}", "{\"n\":9007199254740993}", "{}");
        start(step);
        send("{\"n\":-1}", "{\"n\":0.2}");
        assertThat(bodies())
                .containsExactly(
                        "{\"count\":4,\"sum\":9007199254740992.30,\"min\":-1,\"max\":9007199254740993,"
                                + "\"avg\":2251799813685248.075,\"first\":0.10,\"last\":0.2,\"collect\":[0.10,9007199254740993,-1,0.2]}");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void sumsAreExact(int seed) throws Exception {
        start(step("size: 100", "sum"));
        Random random = new Random(seed);
        BigDecimal sum = BigDecimal.ZERO;
        for (int index = 0; index < 100; index++) {
            BigDecimal number = BigDecimal.valueOf(random.nextLong(), index < 50 ? 0 : random.nextInt(20));
            sum = sum.add(number);
            send("{\"n\":" + number + "}");
        }
        assertThat(bodies()).containsExactly("{\"sum\":" + sum.toPlainString() + "}");
    }

    @Test
    void keysDifferByTypeAndNotByNotation() throws Exception {
        start(step("size: 2", "count"));
        send(Stream.of("1", "\"1\"", "true", "{\"a\":1,\"b\":2}", "1.0", "{\"b\":2e0,\"a\":1}")
                .map(key -> "{\"k\":" + key + "}")
                .toArray());
        assertThat(results)
                .extracting(result -> result.getHeader(KafkaHeaders.KEY))
                .containsExactly(1, Map.of("a", 1, "b", 2));
    }

    @Test
    void releasesByTheRecordOrByTheResult() throws Exception {
        start(step("until: value.n == 0, until-result: value.sum >= 10", "sum", "collect"));
        sendNumbers(4, 0, 7, 2, 1, 5);
        assertThat(bodies()).containsExactly("{\"sum\":4,\"collect\":[4,0]}", "{\"sum\":10,\"collect\":[7,2,1]}");
    }

    @Test
    void releasesAnIdleGroupEvenAfterARestart() throws Exception {
        start(step("timeout: 1h", "sum"));
        send("{\"k\":\"later\",\"n\":9}");
        start(step("timeout: 200ms", "sum"));
        send("{\"n\":1}");
        start(step("timeout: 200ms", "sum"));
        await().untilAsserted(() -> assertThat(bodies()).containsExactly("{\"sum\":1}"));
    }

    @Test
    void aRecordThatFailsAddsToNoField() throws Exception {
        start(step("size: 2", "count", "collect", "sum"));
        send("{\"n\":1}");
        assertThat(failureOf("{\"n\":\"many\"}"))
                .isEqualTo("step \"aggregate-1\", field sum: text of 4 characters is not a DECIMAL [bad-conversion]");
        send("{\"n\":\"2\"}");
        assertThat(bodies()).containsExactly("{\"count\":2,\"collect\":[1,\"2\"],\"sum\":3}");
    }

    @Test
    void aResultHasTheFormOfItsInput() throws Exception {
        start(step("size: 1", "sum"));
        send(Map.of("n", 1), "{\"n\":2}".getBytes(UTF_8));
        assertThat(bodies()).containsExactly(Map.of("sum", 1), "{\"sum\":2}".getBytes(UTF_8));
    }

    @Test
    void manyThreadsLoseNoRecord() throws Exception {
        startWith(
                pipeline("", SUM_OF_THREE), routes -> routes.from("direct:in").to("transform:bean:steps?state=memory"));
        IntStream.range(0, 3000).parallel().forEach(n -> send(Map.of("k", n % 10, "n", n)));
        assertThat(results).hasSize(1000);
        assertThat(bodies().stream()
                        .mapToInt(body -> (Integer) ((Map<?, ?>) body).get("sum"))
                        .sum())
                .isEqualTo(2999 * 1500);
        assertThat(folder).isEmptyDirectory();
    }
}
