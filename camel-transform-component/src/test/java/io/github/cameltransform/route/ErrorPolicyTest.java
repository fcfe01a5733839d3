package io.github.cameltransform.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.FunctionLibrary;
import io.github.cameltransform.record.TransformException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.spi.Registry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each policy through {@code transform:} and as a loaded route, fused and unfused. */
class ErrorPolicyTest extends PipelineTestSupport {
    private static final String STEPS = """
            pipeline:
              - type: compute
                input: direct:loaded
                configuration:
                  fields:
                    - {name: value.count, expression: value.count + 1}
                    - {name: properties.seen, expression: "'yes'"}
              - name: price
                type: compute
                output: mock:out
                configuration:
                  when: value.flag
                  fields:
                    - {name: value.total, expression: "fn:flaky(value.failures) * value.quantity", type: INT32}
            """;
    private static final String BAD = "{\"count\":0,\"flag\":true,\"failures\":0,\"quantity\":\"a lot\"}";

    private final Flaky flaky = new Flaky();

    public static final class Flaky implements FunctionLibrary {
        private final AtomicInteger calls = new AtomicInteger();

        @Fn
        public int flaky(int failures) {
            if (calls.incrementAndGet() <= failures) {
                throw new IllegalStateException("not yet");
            }
            return 2;
        }
    }

    enum Mode {
        ENDPOINT,
        ENDPOINT_UNFUSED,
        LOADED,
        LOADED_UNFUSED
    }

    @Override
    protected void bindToRegistry(Registry registry) {
        registry.bind("flaky", flaky);
    }

    private String text(Mode mode, String errors) {
        return "fuse: " + !mode.name().endsWith("UNFUSED") + "\nerrors: {" + errors + "}\n" + STEPS;
    }

    private String start(Mode mode, String errors) throws Exception {
        if (mode.name().startsWith("ENDPOINT")) {
            return route(text(mode, errors));
        }
        loadAsRoutes(text(mode, errors));
        return "direct:loaded";
    }

    private static String failingTimes(int failures) {
        return "{\"count\":0,\"flag\":true,\"failures\":" + failures + ",\"quantity\":3}";
    }

    @ParameterizedTest
    @EnumSource
    void failLeavesTheRecordAsItArrived(Mode mode) throws Exception {
        Exchange exchange = send(start(mode, ""), BAD);
        assertThat(exchange.getException())
                .hasMessage(
                        "step \"price\", field value.total: text of 5 characters is not a number (in value.quantity) [bad-conversion]");
        assertThat(exchange.getMessage().getBody()).isEqualTo(BAD);
        assertThat(exchange.getMessage().getHeaders()).isEmpty();
        assertThat(exchange.getProperties())
                .containsEntry(TransformConstants.ERROR_STEP, "price")
                .containsEntry(TransformConstants.ERROR_FIELD, "value.total");
    }

    @ParameterizedTest
    @EnumSource
    void retriesCountForEachRecordAndApplyNoEditTwice(Mode mode) throws Exception {
        String route = start(mode, "retries: 2");
        for (int record = 0; record < 2; record++) {
            flaky.calls.set(0);
            Exchange exchange = send(route, failingTimes(2));
            assertThat(exchange.getMessage().getBody(String.class)).contains("\"count\":1,", "\"total\":6");
            assertThat(exchange.getProperty(TransformConstants.ERROR_CODE)).isNull();
        }
        flaky.calls.set(0);
        assertThat(send(route, failingTimes(3)).getException()).hasMessageContaining("not yet");
        assertThat(flaky.calls).hasValue(3);
    }

    @ParameterizedTest
    @EnumSource
    void skipGoesOnWithTheNextRecord(Mode mode) throws Exception {
        String route = start(mode, "on-failure: skip");
        for (String bad : List.of(BAD, "{\"flag\":7}", "{")) {
            Exchange skipped = send(route, bad);
            assertThat(skipped.getException()).isNull();
            assertThat(skipped.getProperty(TransformConstants.DROPPED)).isEqualTo(true);
        }
        send(route, "{}");
        assertThat(bodies("mock:out")).containsExactly("{\"count\":1}");
    }

    @ParameterizedTest
    @EnumSource
    void aDeadLetterIsTheOriginalWithItsReason(Mode mode) throws Exception {
        assertThat(send(start(mode, "on-failure: dead-letter, destination: 'mock:dead', retries: 1"), BAD)
                        .getException())
                .isNull();
        assertThat(bodies("mock:out")).isEmpty();
        assertThat(bodies("mock:dead")).containsExactly(BAD);
        assertThat(getMockEndpoint("mock:dead")
                        .getExchanges()
                        .get(0)
                        .getMessage()
                        .getHeaders())
                .containsOnlyKeys(
                        TransformConstants.ERROR_CODE,
                        TransformConstants.ERROR_STEP,
                        TransformConstants.ERROR_FIELD,
                        TransformConstants.ERROR_REASON)
                .containsEntry(TransformConstants.ERROR_CODE, "bad-conversion");
    }

    @ParameterizedTest
    @EnumSource
    void aFailedSendIsNeverHidden(Mode mode) throws Exception {
        String route = start(mode, "on-failure: dead-letter, destination: 'mock:dead'");
        for (String mock : List.of("mock:dead", "mock:out")) {
            getMockEndpoint(mock)
                    .whenAnyExchangeReceived(exchange -> exchange.setException(new IOException("disk full")));
        }
        assertThat(send(route, BAD).getException()).hasMessageContaining("disk full");
        assertThat(send(route, "{}").getException()).hasMessageContaining("disk full");
    }

    @ParameterizedTest
    @EnumSource(names = {"ENDPOINT", "ENDPOINT_UNFUSED"})
    void theCallersErrorHandlerGetsWhatThePipelineDoesNotHandle(Mode mode) throws Exception {
        String transform = endpoint(text(mode, "retries: 1"));
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:own")
                        .errorHandler(routes.deadLetterChannel("mock:own")
                                .maximumRedeliveries(1)
                                .redeliveryDelay(0))
                        .to(transform));
        Map<String, Object> body = new HashMap<>(Map.of("count", 0, "flag", true, "failures", 3, "quantity", 1));
        assertThat(send("direct:own", body).getMessage().getBody(Map.class).get("count"))
                .isEqualTo(1L);
        assertThat(body).containsEntry("count", 0);
        send("direct:own", BAD);
        assertThat(bodies("mock:own")).containsExactly(BAD);
    }

    @Test
    void aStepOverridesPartsOfThePipelinesPolicy() throws Exception {
        String route = route("""
                errors: {on-failure: skip}
                pipeline:
                  - {type: drop, configuration: {when: value.a > 1}}
                  - {type: drop, configuration: {when: value.b > 1}, errors: {on-failure: fail}}
                  - {type: drop, configuration: {when: value.c > 1}, errors: {retries: 1}}
                """);
        assertThat(Stream.of("a", "b", "c")
                        .map(name -> send(route, Map.of(name, "x")).isFailed()))
                .containsExactly(false, true, false);
    }

    @Test
    void deadLettersNeedADestination() {
        assertThatThrownBy(() -> start(Mode.ENDPOINT, "on-failure: dead-letter"))
                .rootCause()
                .hasMessageContainingAll(":2:22: dead letters have nowhere to go", "errors.destination");
    }

    @Test
    void aPolicyLeavesTheFailureOfAnotherPipelineAlone() throws Exception {
        String strict = endpoint("- " + compute("value.n", "value.n + 1"));
        loadAsRoutes("{errors: {on-failure: skip}, pipeline: [{type: flatten, input: 'direct:outer', output: '" + strict
                + "'}]}");
        assertThat(send("direct:outer", "{\"n\":\"x\"}").getException()).isInstanceOf(TransformException.class);
    }
}
