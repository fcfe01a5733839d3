package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Joins, and pipes, on a real broker. */
@Tag("long")
class JoinIT extends TopicTestSupport {
    private static final long MINUTE = 60_000;

    /** Recent, as the broker deletes by a record's own time. */
    private final long start = System.currentTimeMillis() - 24 * 60 * MINUTE;

    @TempDir
    Path folder;

    private String right;

    @BeforeEach
    void createRightTopic() throws Exception {
        right = broker.topic(2);
    }

    @Override
    String fill(String text) {
        return super.fill(text).replace("RIGHT", right);
    }

    private ProducerRecord<byte[], byte[]> record(String topic, int partition, String key, long time, String value) {
        return new ProducerRecord<>(
                topic,
                partition,
                start + time,
                key.getBytes(UTF_8),
                value.getBytes(UTF_8),
                headers("raw", "\u00ff\u0000"));
    }

    private Child pipe(String pipe, String... more) throws IOException {
        return toKill(folder, List.of("-e", fill(pipe)), more);
    }

    @Test
    void aRecordStaysUntilEveryPartitionOfTheOtherInputHasPassedIt() throws Exception {
        broker.send(Stream.of(record(in, 0, "a", 0, "{\"l\":1}"), record(right, 0, "other", 60 * MINUTE, "{}")));
        startFile(
                "{name: NAME, state: memory, pipeline: [{type: join, input: IN, output: OUT, configuration: {with: RIGHT}}]}");
        broker.awaitCommitted(name, 2);
        Thread.sleep(500);
        broker.send(Stream.of(
                record(right, 1, "a", 5 * MINUTE, "{\"r\":1}"), record(right, 1, "other", 60 * MINUTE, "{}")));
        broker.awaitCommitted(name, 4);
        ConsumerRecord<byte[], byte[]> result = broker.read(out).get(0);
        assertThat(text(result.key()) + text(result.value()) + (result.timestamp() - start))
                .isEqualTo("a{\"l\":1,\"r\":1}300000");
        assertThat(headers(result)).contains("raw=\u00ff\u0000");
        // Now both have passed it. A record that comes this late finds nothing, once the expiry has had its turn.
        AtomicInteger sent = new AtomicInteger(4);
        Child.soon().until(() -> {
            long before = broker.size(out);
            broker.send(Stream.of(record(right, 1, "a", 0, "{\"r\":2}"), record(right, 1, "other", 60 * MINUTE, "{}")));
            broker.awaitCommitted(name, sent.addAndGet(2));
            return broker.size(out) == before;
        });
    }

    @Test
    void behindTransformTheRouteMustReadBothTopics() throws Exception {
        context.getRegistry()
                .bind("steps", fill("cat /dev/kafka/local/IN | join /dev/kafka/local/RIGHT > /dev/kafka/local/OUT"));
        broker.send(Stream.of(record(in, 0, "a", 0, "{\"l\":1}"), record(right, 0, "a", 0, "{\"r\":1}")));
        start(routes -> {
            fromInput(routes).to("transform:bean:steps?state=memory&hash=1");
            routes.from(fill("transform-topic:IN,RIGHT"))
                    .routeId(name + "-both")
                    .to("transform:bean:steps?state=memory");
        });
        assertThat(awaitFailure()).contains("a join needs its route to read both inputs: add " + right);
        broker.awaitCommitted(name + "-both", 2);
        assertThat(broker.values(out)).containsExactly("{\"l\":1,\"r\":1}");
    }

    @Test
    void aPipeThatOnlyLooksLeavesNothingBehind() throws Exception {
        broker.send(Stream.of(
                record(in, 0, "a", 0, "{\"l\":1}"),
                record(in, 0, "a", 0, "{\"l\":2}"),
                record(right, 0, "a", 0, "{\"r\":1}")));
        var groups = Set.copyOf(broker.groups());
        try (Child child = pipe(
                "cat /dev/kafka/local/IN | join /dev/kafka/local/RIGHT | wc; grep [.l > 1] /dev/kafka/local/IN | wc -b l",
                "--until-end")) {
            assertThat(child.finish(0))
                    .isEqualTo("{\"key\":\"a\",\"value\":{\"count\":2}}\n{\"key\":2,\"value\":{\"count\":1}}\n");
        }
        try (Child child = pipe("cat /dev/kafka/local/IN | wc | cut count", "--no-envelope")) {
            BufferedReader lines = child.process.inputReader(UTF_8);
            assertThat(lines.readLine() + lines.readLine()).isEqualTo("{\"count\":1}{\"count\":2}");
            broker.send(Stream.of(record(in, 3, "a", 0, "{}")));
            assertThat(lines.readLine()).isEqualTo("{\"count\":3}");
            child.terminate();
        }
        assertThat(groups).containsAll(broker.groups());
        assertThat(folder.resolve(".camel-transform")).doesNotExist();
    }

    @Test
    void countsThatComeAtTheEndStillFindTheirPartners() throws Exception {
        sendNumbers(in, 4, "l", 0, 4000);
        sendNumbers(right, 2, "r", 0, 4000);
        try (Child child = pipe(
                "cat /dev/kafka/local/IN | wc | join /dev/kafka/local/RIGHT",
                "--until-end",
                "--kafka-option",
                "max.poll.records=100")) {
            assertThat(child.finish(0).lines()).hasSize(4000).allMatch(line -> line.contains("{\"count\":8,\"r\":"));
        }
    }

    @Test
    void aLookThatIsCutShortGivesNoFinalCounts() throws Exception {
        broker.send(in, "{}", "{broken", "{}");
        try (Child child = pipe("cat /dev/kafka/local/IN | wc -b a", "--until-end")) {
            assertThat(child.finish(1)).isEmpty();
        }
    }

    @Test
    void aPairThatFailsIsReportedWithItsKeyAndWhereItWasCompleted() throws Exception {
        broker.send(Stream.of(record(in, 0, "a", 0, "{\"l\":1}"), record(right, 0, "a", 0, "{\"r\":1}")));
        try (Child child = pipe(
                "cat /dev/kafka/local/IN | join /dev/kafka/local/RIGHT | enrich { p -> echo text }",
                "--until-end",
                "--errors",
                "errors.jsonl")) {
            child.finish(0);
        }
        assertThat(folder.resolve("errors.jsonl"))
                .content()
                .contains("\"partition\":0,\"offset\":0,\"key\":\"a\",", "\"record\":{\"l\":1,\"r\":1}");
    }

    @Test
    void echoWritesToATopicThatItCreates() throws Exception {
        try (Child child = pipe(
                "echo a '{\"n\":1}' > /dev/kafka/local/NAME; echo b >> /dev/kafka/local/NAME; cat /dev/kafka/local/NAME",
                "--until-end")) {
            assertThat(child.finish(0).lines()).containsExactlyInAnyOrder("\"a\"", "{\"n\":1}", "\"b\"");
        }
    }

    /** Record n has the key n % 500 and the time n seconds, so it has the partners n - 500, n and n + 500 within 10 minutes. */
    private void sendNumbers(String topic, int partitions, String field, int from, int to) throws Exception {
        broker.send(IntStream.range(from, to)
                .mapToObj(
                        n -> record(topic, n % partitions, "k" + n % 500, n * 1000L, "{\"" + field + "\":" + n + "}")));
    }

    private void killAtRandomMoments(int kills) throws Exception {
        String counts = broker.topic(4);
        String pipe =
                "cat /dev/kafka/local/IN | join /dev/kafka/local/RIGHT --window 10m > /dev/kafka/local/OUT; cat /dev/kafka/local/IN | wc > /dev/kafka/local/"
                        + counts;
        Random random = new Random(kills);
        int share = 8000;
        int count = share * (kills + 1);
        for (int kill = 0; kill < kills; kill++) {
            // The inputs take turns to be hours ahead.
            sendNumbers(in, 4, "l", kill * share, (kill + 1) * share);
            if (kill % 2 == 0) {
                sendNumbers(right, 2, "r", kill * share, Math.min(count, (kill + 2) * share));
            }
            long joined = broker.size(out);
            long counted = broker.size(counts);
            try (Child child = pipe(pipe)) {
                Child.soon()
                        .until(() ->
                                broker.size(out) > joined || broker.size(counts) > counted || !child.process.isAlive());
                Thread.sleep(random.nextInt(1500));
                assertThat(child.process.isAlive()).as(child.messages()).isTrue();
            }
        }
        sendNumbers(in, 4, "l", kills * share, count);
        try (Child child = pipe(pipe, "--until-end")) {
            child.finish(0);
        }
        Set<String> pairs = new HashSet<>();
        Set<String> updates = new HashSet<>();
        for (int n = 0; n < count; n++) {
            for (int partner = n < 500 ? n : n - 500; partner <= n + 500 && partner < count; partner += 500) {
                pairs.add("k" + n % 500 + " {\"l\":" + n + ",\"r\":" + partner + "}");
            }
            updates.add("k" + n % 500 + " {\"count\":" + (n / 500 + 1) + "}");
        }
        broker.assertHasResults(out, pairs);
        broker.assertHasResults(counts, updates);
    }

    @Test
    void killingItChangesNoResult() throws Exception {
        killAtRandomMoments(1);
    }

    @Test
    @Tag("slow")
    void killingItAgainAndAgainChangesNoResult() throws Exception {
        killAtRandomMoments(5);
    }
}
