package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.camel.KafkaHeaders;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.Predicate;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailureIT extends TopicTestSupport {
    private static final String DOUBLE = """
            errors: %s
            pipeline:
              - name: double
                type: compute
                input: IN
                output: OUT
                configuration: {fields: [{name: value.n, expression: "value.n * 2"}]}
            """;

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{retries: 2}"})
    void failCommitsUpToTheRecordAndStops(String policy) throws Exception {
        broker.send(in, "{\"n\":1}", "{\"n\":2}", "{\"n\":\"secret\"}", "{\"n\":4}");
        startFile(DOUBLE.formatted(policy));
        assertThat(awaitFailure())
                .isEqualTo(
                        fill(
                                "topic IN, partition 0, offset 2: step \"double\", field value.n: text of 6 characters is not a number [bad-conversion]"));
        assertThat(broker.committed(name)).isEqualTo(2);
        assertThat(broker.values(out)).containsExactly("{\"n\":2}", "{\"n\":4}");
    }

    @Test
    void aDeadLetterIsTheOriginalWithItsCauseAndOrigin() throws Exception {
        long time = System.currentTimeMillis() - 5000;
        byte[] broken = "{\"n\": \377".getBytes(ISO_8859_1);
        List<Header> headers = headers("a", "1", "CamelTransformErrorStep", "earlier", "a", null);
        broker.send(Stream.of(new ProducerRecord<>(in, 3, time, new byte[] {-1}, broken, headers)));
        broker.send(in, "{\"n\":1}");
        startFile(DOUBLE.formatted("{on-failure: dead-letter}"));
        broker.awaitCommitted(name, 2);
        assertThat(broker.values(out)).containsExactly("{\"n\":2}");
        assertThat(broker.read(in + "-deadletter")).singleElement().satisfies(letter -> {
            assertThat(letter.value()).isEqualTo(broken);
            assertThat(letter.key()).containsExactly(-1);
            assertThat(letter.timestamp()).isEqualTo(time);
            assertThat(headers(letter))
                    .hasSize(7)
                    .startsWith(
                            "a=1",
                            "a=null",
                            "CamelTransformErrorCode=broken-json",
                            "CamelTransformErrorStep=double",
                            "CamelTransformErrorField=value.n")
                    .endsWith(fill("CamelTransformErrorOrigin=topic IN, partition 3, offset 0"));
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void skippedRecordsAndEachStepAreCounted(boolean fuse) throws Exception {
        MeterRegistry meters = new SimpleMeterRegistry();
        context.getRegistry().bind("meters", meters);
        broker.send(
                in,
                "{\"n\":1}",
                "{\"n\":\"x\"}",
                "{\"n\":7}",
                "{\"n\":2}",
                "{\"n\":\"y\"}",
                "{\"n\":9}",
                "{\"test\":true}");
        startFile("""
                fuse: %s
                errors: {on-failure: skip, retries: 2}
                pipeline:
                  - {name: a, type: drop, input: IN, configuration: {when: "value.test"}}
                  - {name: b, type: dispatch, configuration: {routes: [{when: "value.n > 5", destination: OUT}]}}
                  - {name: c, type: flatten, output: OUT, configuration: {when: "value.n == 1"}}
                """.formatted(fuse));
        broker.awaitCommitted(name, 7);
        Function<String, List<Integer>> counts = step -> Stream.of("in", "out", "filtered", "failed")
                .map(outcome -> (int)
                        meters.counter("camel.transform.records", "pipeline", name, "step", step, "outcome", outcome)
                                .count())
                .toList();
        assertThat(Stream.of("a", "b", "c").map(counts))
                .containsExactly(List.of(7, 6, 1, 0), List.of(6, 4, 0, 2), List.of(2, 2, 0, 0));
        assertThat(broker.values(out)).hasSize(4);
    }

    @Test
    void theDeadLetterTopicIsLargeEnoughForTheInput() throws Exception {
        in = broker.topic(Broker.name("large"), 1, Map.of("max.message.bytes", "2000100"));
        broker.send(in, "{".repeat(2_000_000));
        startFile(DOUBLE.formatted("{on-failure: dead-letter}"));
        broker.awaitCommitted(name, 1);
        assertThat(broker.values(in + "-deadletter").get(0)).hasSize(2_000_000);
    }

    @Test
    void retriesCountForEachRecord() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        context.getRegistry().bind("flaky", (Predicate) exchange -> {
            if (calls.incrementAndGet() % 3 != 0) {
                throw new IllegalStateException("not this time");
            }
            return true;
        });
        broker.sendNumbers(in, 0, 20);
        startFile(
                "[{type: flatten, language: ref, input: IN, output: OUT, errors: {retries: 2}, configuration: {when: \"flaky\"}}]");
        broker.awaitCommitted(name, 20);
        assertThat(broker.assertHasAllInOrder(out, 20)).isZero();
        assertThat(calls).hasValue(60);
    }

    @Test
    void exceptionsLoseNothingAndRepeatNothing() throws Exception {
        broker.sendNumbers(in, 0, 5000);
        Set<Integer> failing = ConcurrentHashMap.newKeySet();
        new Random(3).ints(0, 5000).distinct().limit(5).forEach(failing::add);
        start(routes -> fromInput(routes)
                .process(exchange -> {
                    if (failing.remove(Broker.number(exchange.getMessage().getBody(String.class)))) {
                        throw new IOException("once");
                    }
                })
                .to("transform-topic:" + out));
        for (int restart = 0; restart < 5; restart++) {
            assertThat(awaitFailure()).endsWith("java.io.IOException: once");
            context.getRouteController().startRoute(name);
        }
        broker.awaitCommitted(name, 5000);
        assertThat(broker.assertHasAllInOrder(out, 5000)).isZero();
    }

    @Test
    void aFailedSendIsNotCommittedOverWhateverTheErrorHandlerDoes() throws Exception {
        out = broker.topic(Broker.name("small"), 1, Map.of("max.message.bytes", "1000"));
        broker.send(
                in,
                IntStream.range(0, 400)
                        .mapToObj(n -> n == 300 ? "x".repeat(2000) : "{\"n\":" + n + "}")
                        .toArray(String[]::new));
        start(routes -> {
            routes.onException(Exception.class).handled(true);
            fromInput(routes).to("transform-topic:" + out);
        });
        assertThat(awaitFailure())
                .startsWith(fill("topic IN, partition 0, offset 300: cannot send to the topic OUT: "))
                .contains("larger");
        assertThat(broker.committed(name)).isEqualTo(300);
        assertThat(broker.values(out))
                .map(Broker::number)
                .isEqualTo(IntStream.range(0, 300).boxed().toList());
    }

    @Test
    void aSendThatFailsWhileTheNextPollIsUnderWayHoldsBackBoth() throws Exception {
        // A compacted topic refuses a record without a key, and the whole batch with it.
        out = broker.topic(Broker.name("compacted"), 1, Map.of("cleanup.policy", "compact"));
        broker.send(IntStream.range(0, 3000)
                .mapToObj(n -> new ProducerRecord<>(
                        in, 0, n == 1490 ? null : new byte[] {1}, ("{\"n\":" + n + "}").getBytes(UTF_8))));
        start(routes -> routes.from("transform-topic:" + in + "?maxPollRecords=300")
                .routeId(name)
                .to("transform-topic:" + out));
        assertThat(awaitFailure()).contains("cannot send to the topic " + out);
        int committed = (int) broker.committed(name);
        List<String> written = broker.values(out);
        assertThat(committed).isBetween(1, written.size());
        assertThat(written)
                .hasSizeLessThanOrEqualTo(1490)
                .map(Broker::number)
                .isEqualTo(IntStream.range(0, written.size()).boxed().toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "?synchronous=true"})
    void camelsDeadLetterChannelCannotHideItsFailedSend(String options) throws Exception {
        String failed = broker.topic(Broker.name("small"), 1, Map.of("max.message.bytes", "1000"));
        broker.send(in, "small", "x".repeat(2000));
        start(routes -> {
            routes.errorHandler(routes.deadLetterChannel("transform-topic:" + failed + options));
            fromInput(routes)
                    .threads(1)
                    .setHeader(KafkaHeaders.OVERRIDE_TOPIC, routes.constant(out))
                    .throwException(new IOException("no"));
        });
        assertThat(awaitFailure()).contains("offset 1: cannot send to the topic " + failed);
        assertThat(broker.committed(name)).isEqualTo(1);
        assertThat(broker.read(out)).isEmpty();
        assertThat(headers(broker.read(failed).get(0)))
                .containsExactly(
                        "CamelTransformErrorReason=java.io.IOException: no",
                        fill("CamelTransformErrorOrigin=topic IN, partition 0, offset 0"));
    }

    @Test
    void aDestinationThatDoesNotExistStopsTheRoute() throws Exception {
        broker.send(in, fill("{\"to\":\"OUT\"}"), "{\"to\":\"nowhere\"}");
        startFile(
                "[{type: compute, input: IN, output: OUT, configuration: {fields: [{name: destinationTopic, expression: value.to}]}}]");
        assertThat(awaitFailure()).contains("offset 1: the topic nowhere does not exist");
        assertThat(broker.committed(name)).isEqualTo(1);
    }

    @Test
    void aFileIsMovedAwayOnlyOnceItsRecordIsInTheTopic(@TempDir Path folder) throws Exception {
        out = broker.topic(Broker.name("small"), 1, Map.of("max.message.bytes", "1000"));
        Files.writeString(folder.resolve("good.json"), "{\"a\":{\"b\":1}}");
        Files.writeString(folder.resolve("large.json"), "{\"a\":\"" + "x".repeat(2000) + "\"}");
        // With this linger, a send that nobody waits for would stay in the client.
        startFile("[{type: flatten, input: 'file:" + folder
                + "?initialDelay=0&move=done&moveFailed=failed', output: 'kafka:OUT?lingerMs=60000'}]");
        Child.soon().until(() -> Files.exists(folder.resolve("done/good.json")));
        assertThat(broker.values(out)).containsExactly("{\"a_b\":1}");
        Child.soon().until(() -> Files.exists(folder.resolve("failed/large.json")));
    }
}
