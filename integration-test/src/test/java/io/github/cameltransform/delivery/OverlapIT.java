package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several calls in flight: within a block of the command, and within a poll. */
@Tag("long")
class OverlapIT extends TopicTestSupport {
    private static final String ENRICH = "{type: enrich, configuration: {url: 'URL/#{value.n}', concurrency: 16}}";

    private final Server server = new Server();

    @TempDir
    Path folder;

    @AfterEach
    void stopServer() {
        context.stop();
        server.close();
    }

    @Override
    String fill(String text) {
        return super.fill(text).replace("URL", server.url);
    }

    private Child pipe(String pipe, int records, String... options) throws IOException {
        Files.write(folder.resolve("in.jsonl"), numbers(records, "{\"n\":%d}"));
        return new Child(
                folder,
                Stream.concat(Stream.of("-e", fill(pipe), "--input", "in.jsonl"), Stream.of(options))
                        .toArray(String[]::new));
    }

    private static List<String> numbers(int count, String format) {
        return IntStream.range(0, count)
                .mapToObj(n -> String.format(Locale.ROOT, format, n, 2 * n))
                .toList();
    }

    private static List<String> doubled(int count) {
        return numbers(count, "{\"n\":%d,\"twice\":%d}");
    }

    @Test
    void eachPostsABodyForEveryRecordOfATopic() throws Exception {
        broker.send(in, "{\"id\":1}", "{\"id\":\"a\\\"b\"}", "{\"id\":9007199254740993}");
        String pipe = fill(
                "cat /dev/kafka/local/IN | each { order -> http post URL/new_orders \"{\\\"order_id\\\": #{$order.id}}\" }");
        for (int run = 0; run < 2; run++) {
            try (Child child = new Child(folder, "-e", pipe, "--kafka", broker.address, "--until-end")) {
                assertThat(child.finish(0)).isEmpty();
            }
        }
        assertThat(server.bodies())
                .containsExactlyInAnyOrder(
                        "{\"order_id\": 1}", "{\"order_id\": \"a\\\"b\"}", "{\"order_id\": 9007199254740993}");
        assertThat(server.requests)
                .allSatisfy(request -> assertThat(request.method() + " " + request.target() + " "
                                + request.headers().get("Content-Type"))
                        .isEqualTo("POST /new_orders [application/json]"));
    }

    @Test
    void theCommandKeepsTheOrderAndTheLimitThoughMostRecordsAreFilteredOut() throws Exception {
        server.doubleOnceTogether(16);
        try (Child child = pipe("grep 77 | enrich { r -> http --concurrency 16 \"URL/#{$r.n}\" }", 20_000)) {
            List<String> expected = doubled(20_000).stream()
                    .filter(line -> line.matches("[^,]*77.*"))
                    .toList();
            assertThat(child.finish(0).lines().toList()).isEqualTo(expected);
            assertThat(server.requests).hasSameSizeAs(expected);
        }
        assertThat(server.connections).hasSize(16);
    }

    @Test
    void theCommandStopsAtAFailureAndMakesFewCallsPastIt() throws Exception {
        server.behaviour = request ->
                request.reply(request.number() == 100 ? 404 : 200, "{\"twice\":" + 2 * request.number() + "}");
        try (Child child = pipe("cat | enrich { r -> http --concurrency 8 \"URL/#{$r.n}\" }", 50_000)) {
            assertThat(child.finish(1).lines().toList()).isEqualTo(doubled(100));
            assertThat(child.messages()).startsWith("in.jsonl:101: step \"enrich-2\": GET to ");
        }
        assertThat(server.requests).hasSizeBetween(101, 108);
    }

    @Test
    void callsOverlapAfterFinalCountsToo() throws Exception {
        server.doubleOnceTogether(16);
        Files.writeString(
                folder.resolve("p.yaml"),
                fill("[{type: count, configuration: {by: value.n}}, " + ENRICH.replace("value.n", "key") + "]"));
        Files.write(folder.resolve("in.jsonl"), numbers(1200, "{\"n\":%d}"));
        try (Child child = new Child(folder, "p.yaml", "--input", "in.jsonl")) {
            assertThat(child.finish(0).lines().toList())
                    .isEqualTo(numbers(1200, "{\"key\":%d,\"value\":{\"count\":1,\"twice\":%d}}"));
        }
    }

    @Test
    void aRateLimitCostsNoRecord() throws Exception {
        Map<Long, Integer> perMoment = new ConcurrentHashMap<>();
        server.behaviour = request -> request.reply(
                perMoment.merge(request.millis() / 200, 1, Integer::sum) > 5 ? 429 : 200,
                "{\"twice\":" + 2 * request.number() + "}");
        try (Child child = pipe("cat | enrich { r -> http \"URL/#{$r.n}\" }", 50)) {
            assertThat(child.finish(0).lines().toList()).isEqualTo(doubled(50));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a whole route", "transform:", "before a keyed step"})
    void aPollOverlapsItsCallsAndKeepsItsOrder(String way) throws Exception {
        server.doubleOnceTogether(16);
        broker.send(in, numbers(300, "{\"n\":%d}").toArray(String[]::new));
        String flow = ENRICH.replace("{type", "{input: IN, type");
        switch (way) {
            case "a whole route" -> startFile("[" + flow.replace("{input", "{output: OUT, input") + "]");
            case "transform:" -> {
                context.getRegistry().bind("steps", fill("[" + ENRICH + "]"));
                start(routes -> fromInput(routes).to("transform:bean:steps").to("transform-topic:" + out));
            }
            default ->
                startFile("{name: NAME, state: memory, pipeline: [" + flow
                        + ", {type: deduplicate, output: OUT, configuration: {fields: [twice]}}]}");
        }
        broker.awaitCommitted(name, 300);
        assertThat(broker.values(out)).isEqualTo(doubled(300));
        assertThat(server.requests).hasSize(300);
    }

    @Test
    void aRouteThatFiltersFirstHasNoCallMadeForWhatItFiltersOut() throws Exception {
        broker.send(in, numbers(20, "{\"n\":%d}").toArray(String[]::new));
        context.getRegistry().bind("steps", fill("[" + ENRICH + "]"));
        start(routes ->
                fromInput(routes).filter().language("el", "value.n % 10 == 0").to("transform:bean:steps"));
        broker.awaitCommitted(name, 20);
        assertThat(server.requests).extracting(Server.Request::number).containsExactly(0, 10);
    }

    @Test
    void anOffsetWaitsForItsCallAndAFailedCallIsADeadLetter() throws Exception {
        CountDownLatch answer = new CountDownLatch(1);
        server.behaviour = request -> {
            if (request.number() == 3) {
                answer.await();
            }
            request.reply(request.number() == 5 ? 400 : 200, "");
        };
        broker.send(in, numbers(10, "{\"n\":%d}").toArray(String[]::new));
        startFile(
                "{name: NAME, errors: {on-failure: dead-letter}, pipeline: [{type: each, input: IN, configuration: {url: 'URL/#{value.n}'}}]}");
        Child.soon().until(() -> server.requests.size() == 10);
        Thread.sleep(300);
        assertThat(broker.committed(name)).isLessThanOrEqualTo(3);
        answer.countDown();
        broker.awaitCommitted(name, 10);
        assertThat(broker.values(in + "-deadletter")).containsExactly("{\"n\":5}");
        assertThat(server.bodies()).containsExactlyInAnyOrderElementsOf(numbers(10, "{\"n\":%d}"));
    }

    @Test
    void eachKeepsTheOrderOfOneKey() throws Exception {
        Queue<Integer> answered = new ConcurrentLinkedQueue<>();
        server.behaviour = request -> {
            Thread.sleep(20 - request.number() % 20);
            answered.add(request.number());
            request.reply(200, "");
        };
        broker.send(IntStream.range(0, 100)
                .mapToObj(n -> new ProducerRecord<>(
                        in, 0, new byte[] {(byte) (n % 5)}, ("{\"n\":" + n + "}").getBytes(UTF_8))));
        startFile("[{type: each, input: IN, configuration: {url: 'URL/#{value.n}'}}]");
        broker.awaitCommitted(name, 100);
        assertThat(answered.stream().collect(Collectors.groupingBy(n -> n % 5)).values())
                .allSatisfy(ofKey -> assertThat(ofKey).hasSize(20).isSorted());
        assertThat(server.mostInFlight.get()).isGreaterThan(1);
    }

    @Test
    void callsAfterAJoinOverlapAndAFailureUndoesOnlyFromItsRecordOn() throws Exception {
        String right = broker.topic(1);
        String results = broker.topic(1);
        IntFunction<byte[]> key = n -> ("k" + n).getBytes(UTF_8);
        broker.send(
                IntStream.range(0, 400).mapToObj(n -> new ProducerRecord<>(right, key.apply(n), "{}".getBytes(UTF_8))));
        server.doubleOnceTogether(16);
        Server.Behaviour sound = server.behaviour;
        server.behaviour = request -> {
            if (request.number() == 300 && request.attempt() == 1) {
                request.reply(400, "");
            } else {
                sound.answer(request);
            }
        };
        Files.writeString(
                folder.resolve("p.yaml"),
                named("[{type: join, input: IN, configuration: {with: " + right + "}}, "
                        + ENRICH.replace("{type", "{output: " + results + ", type") + "]"));
        List<Integer> exitCodes = List.of(0, 1, 0);
        for (int run = 0; run < exitCodes.size(); run++) {
            try (Child child = new Child(folder, "p.yaml", "--kafka", broker.address, "--until-end")) {
                child.finish(exitCodes.get(run));
                assertThat(child.messages().contains("partition 0, offset 300: step \"enrich-2\""))
                        .as(child.messages())
                        .isEqualTo(run == 1);
            }
            assertThat(broker.values(results))
                    .isEqualTo(doubled(List.of(0, 300, 400).get(run)));
            if (run == 0) {
                broker.send(IntStream.range(0, 400)
                        .mapToObj(
                                n -> new ProducerRecord<>(in, 0, key.apply(n), ("{\"n\":" + n + "}").getBytes(UTF_8))));
            }
        }
    }
}
