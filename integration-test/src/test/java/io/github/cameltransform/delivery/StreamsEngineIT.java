package io.github.cameltransform.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.route.Transform;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class StreamsEngineIT extends StreamsTestSupport {
    private static final String SUM =
            "{type: aggregate, %s output: OUT, configuration: {by: value.n %% %d, size: 3, fields: [{name: sum, function: sum, expression: value.n}]}}";

    private void send(int... numbers) throws Exception {
        broker.send(in, IntStream.of(numbers).mapToObj(n -> "{\"n\":" + n + "}").toArray(String[]::new));
    }

    private Set<String> ownTopics() throws Exception {
        return broker.admin.listTopics().names().get().stream()
                .filter(topic -> topic.startsWith(name + "-"))
                .collect(Collectors.toSet());
    }

    @Test
    @Tag("slow")
    void anUnrelatedEditKeepsTheStateAndAChangedStepIsRefused() throws Exception {
        send(2, 4);
        runOnStreams("pipeline: [" + SUM.formatted("input: IN,", 2) + "]");
        Set<String> topics = ownTopics();
        assertThat(topics)
                .hasSize(2)
                .allMatch(topic -> topic.matches(name + "-aggregate-\\w{12}-(repartition|changelog)"));

        send(6, 6);
        runOnStreams("pipeline: [{type: deduplicate, input: IN, configuration: {fields: [n]}}, "
                + SUM.formatted("name: renamed,", 2) + "]");
        assertThat(broker.values(out)).containsExactly("{\"sum\":12}");
        assertThat(ownTopics()).hasSize(4).containsAll(topics);

        String fingerprint = topics.iterator().next().replaceAll(name + "-|-[a-z]+$", "");
        String changed = "pipeline: [{type: deduplicate, input: IN, configuration: {fields: [n]}}, "
                + SUM.formatted("", 5) + "]";
        assertThatThrownBy(() -> runOnStreams(changed)).hasStackTraceContaining("discard-state: [" + fingerprint + "]");
        runOnStreams("discard-state: [" + fingerprint + "]\n" + changed);
    }

    @Test
    void aFailedRecordStopsItAfterThoseBeforeIt() throws Exception {
        broker.send(in, "{\"n\":1}", "{\"n\":2}", "{\"n\":\"x\"}", "{\"n\":4}");
        String pipeline = """
                name: NAME
                state: memory
                pipeline:
                  - {type: compute, input: IN, configuration: {fields: [{name: value.n, expression: value.n + 1}]}}
                  - {type: deduplicate, output: OUT, configuration: {fields: [n]}}
                """;

        assertThat(runToEnd("kafka-streams", pipeline))
                .isEqualTo(
                        "topic " + in
                                + ", partition 0, offset 2: step \"compute-1\", field value.n: text of 1 character is not a number [bad-conversion]");
        assertThat(broker.values(out)).containsExactlyInAnyOrder("{\"n\":2}", "{\"n\":3}");

        assertThat(runToEnd("kafka-streams", "errors: {on-failure: skip}\n" + pipeline))
                .isEmpty();
        assertThat(broker.values(out)).containsExactlyInAnyOrder("{\"n\":2}", "{\"n\":3}", "{\"n\":5}");
    }

    @Test
    void itRunsFromTheContextsStartToItsStopAndReleasesIdleGroups() throws Exception {
        startFile("""
                engine: kafka-streams
                state: memory
                pipeline:
                  - {type: deduplicate, input: IN, configuration: {fields: [n], ttl: 300ms}}
                  - {type: aggregate, output: OUT, configuration: {by: "'all'", timeout: 600ms, fields: [{name: all, function: collect, expression: value.n}]}}
                """);
        for (int round = 1; round <= 2; round++) {
            send(1, 1);
            int results = round;
            Child.soon().until(() -> broker.values(out).size() == results);
        }
        assertThat(broker.values(out)).containsOnly("{\"all\":[1]}");

        context.stop();
        assertThat(broker.admin
                        .describeConsumerGroups(List.of(name))
                        .all()
                        .get()
                        .get(name)
                        .members())
                .isEmpty();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().contains(name + "-"));
    }

    @Test
    @Tag("slow")
    void aJoinLetsGoOfRecordsOnceEveryPartitionOfTheOtherInputHasPassed() throws Exception {
        String right = broker.topic(2);
        startFile(
                "{name: NAME, engine: kafka-streams, state: memory, pipeline: [{type: join, input: IN, output: OUT, configuration: {with: "
                        + right + ", window: 1s, grace: 1s}}]}");
        broker.send(Stream.of(record(in, 0, 1000, "a", "{\"l\":1}"), record(right, 0, 900_000, "z", "{}")));
        String changelog = ownTopics().iterator().next().replace("repartition", "changelog");
        Child.soon()
                .ignoreExceptions()
                .until(() -> broker.read(changelog).stream()
                        .anyMatch(change -> String.valueOf(text(change.value())).contains(right + "\":900000")));
        Thread.sleep(600);

        broker.send(Stream.of(record(right, 1, 1000, "a", "{\"r\":1}"), record(right, 1, 900_000, "z", "{}")));
        Child.soon()
                .until(() -> broker.read(changelog).stream()
                        .anyMatch(change ->
                                change.value() == null && text(change.key()).endsWith("1 \"a\"")));
        broker.send(Stream.of(record(right, 1, 1000, "a", "{\"r\":2}"), record(in, 0, 900_000, "z", "{}")));

        Child.soon().until(() -> broker.values(out).size() >= 3);
        assertThat(broker.values(out)).containsExactlyInAnyOrder("{\"l\":1,\"r\":1}", "{}", "{}");
    }

    @Test
    @Tag("slow")
    void aScriptThatKeepsDataHasOnePartition() throws Exception {
        broker.sendNumbers(in, 0, 40);
        String script = """
                pipeline:
                  - type: aggregate
                    input: IN
                    output: OUT
                    configuration:
                      script: |
                        %s
                        const getGroupKey = message => message.Body.n, canRelease = list => true;
                        function aggregate(list) { return {Body: %s}; }
                """;
        runOnStreams(script.formatted("let serial = 0;", "++serial"));

        assertThat(broker.values(out).stream().map(Integer::valueOf))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.rangeClosed(1, 40).boxed().toList());
        assertThat(ownTopics()).allMatch(topic -> broker.ends(topic).size() == 1);

        assertThat(runToEnd(
                        "kafka-streams",
                        "name: NAME-hidden\nstate: memory\n"
                                + script.formatted("", "Object.assign(aggregate, {seen: list.length}).seen")))
                .contains("Keep it in a top-level variable");
    }

    @Test
    void neitherEngineGoesOnFromTheOthersOffsetsWithoutItsState() throws Exception {
        send(1);
        String count = "state: " + folder + "\npipeline: [{type: count, input: IN, output: OUT}]";
        assertThat(runToEnd("camel", "name: NAME-a\n" + count)).isEmpty();
        assertThatThrownBy(() -> runToEnd("kafka-streams", "name: NAME-a\n" + count))
                .hasStackTraceContaining("Kafka Streams cannot take over");

        assertThat(runToEnd("kafka-streams", "name: NAME-b\n" + count)).isEmpty();
        send(2);
        assertThat(runToEnd("camel", "name: NAME-b\n" + count.replace(folder.toString(), "memory")))
                .contains("has been read by Kafka Streams");
    }

    @Test
    void aRecordThatFailsBehindALaterStepCanComeAgainButNotOneWhoseGroupFails() throws Exception {
        String failed = broker.topic(1);
        String pipeline = """
            errors: {on-failure: dead-letter, destination: %s}
            pipeline:
              - {type: deduplicate, input: IN, configuration: {fields: [id], keep-order: false}}
              - {type: deduplicate, configuration: {fields: [id, kind]}}
              - {type: aggregate, configuration: {by: value.id, size: 1, fields: [{name: n, function: sum, expression: value.n}]}}
              - {type: compute, output: OUT, configuration: {when: key == 2, fields: [{name: value.n, expression: "'x' * 1"}]}}
            """.formatted(failed);
        broker.send(in, "{\"id\":1,\"n\":\"bad\"}", "{\"id\":2,\"n\":2}", "{\"id\":3,\"n\":3}");
        runOnStreams(pipeline);
        broker.send(in, "{\"id\":1,\"n\":1}", "{\"id\":2,\"n\":2}", "{\"id\":3,\"n\":3}");
        runOnStreams(pipeline);

        assertThat(broker.values(out)).containsExactlyInAnyOrder("{\"n\":1}", "{\"n\":3}");
        assertThat(broker.values(failed)).containsExactlyInAnyOrder("{\"id\":1,\"n\":\"bad\"}", "{\"n\":2}");
    }

    @Test
    @Tag("slow")
    void idleGroupsWhoseCallsOutlastATransactionAreEachReleasedOnce() throws Exception {
        in = broker.topic(1);
        broker.send(
                in, IntStream.range(0, 300).mapToObj(n -> "{\"n\":" + n + "}").toArray(String[]::new));
        try (Server server = new Server()) {
            server.behaviour = request -> {
                Thread.sleep(50);
                request.reply(204, "");
            };
            startFile("""
                engine: kafka-streams
                state: memory
                topics: [{name: OUT, options: {producer.transaction.timeout.ms: 4000}}]
                pipeline:
                  - {type: aggregate, input: IN, configuration: {by: value.n, timeout: 1s, fields: [{name: n, function: count}]}}
                  - {type: each, output: OUT, configuration: {url: "%s/#{key}", body: "#{value}"}}
                """.formatted(server.url));

            Child.soon().until(() -> broker.values(out).size() == 300);
            assertThat(server.requests).hasSize(300);
        }
    }

    @Test
    void noTombstoneOvertakesItsRecord() throws Exception {
        broker.send(IntStream.range(0, 200)
                .mapToObj(n -> record(in, n / 2 % 4, 1, "k" + n / 2, n % 2 == 0 ? "{\"id\":" + n + "}" : null)));
        runOnStreams("pipeline: [{type: deduplicate, input: IN, output: OUT, configuration: {fields: [id]}}]");

        Map<String, String> latest = new HashMap<>();
        broker.read(out).forEach(record -> latest.put(text(record.key()), text(record.value())));
        assertThat(latest.values()).hasSize(100).containsOnlyNulls();
    }

    @Test
    @Tag("slow")
    void aRecordThatIsTooLargeIsNamedWithWhereItWaits() throws Exception {
        out = broker.topic(Broker.name("small"), 1, Map.of("max.message.bytes", "2000"));
        broker.send(in, "{\"n\":1}", "{\"n\":\"" + "x".repeat(3000) + "\"}");

        assertThat(
                        runToEnd(
                                "kafka-streams",
                                "name: NAME\nstate: memory\npipeline: [{type: deduplicate, input: IN, output: OUT, configuration: {fields: [n]}}]"))
                .contains(
                        "topic " + in + ", partition 0, offset 1 (",
                        "-repartition, partition 0",
                        "its max.message.bytes is 2000");
        assertThat(broker.values(out)).containsExactly("{\"n\":1}");
    }

    @Test
    void aGroupThatStartsAtTheEndIsThroughAtOnce() throws Exception {
        send(1);
        runOnStreams(
                "topics: [{name: IN, options: {consumer.auto.offset.reset: latest}}]\npipeline: [{type: count, input: IN, output: OUT}]");

        assertThat(broker.values(out)).isEmpty();
    }

    @Test
    void whatItCannotRunIsRefusedAtLoad() {
        assertThatThrownBy(() -> runOnStreams("""
                errors: {on-failure: dead-letter, destination: "log:failed"}
                pipeline:
                  - {type: drop, input: "direct:a", output: "log:a"}
                  - {type: drop, input: "kafka:a.*?topicIsPattern=true"}
                """))
                .hasStackTraceContaining("the input is no topic")
                .hasStackTraceContaining("the output is no topic")
                .hasStackTraceContaining("the output is missing")
                .hasStackTraceContaining("destination is no topic")
                .hasStackTraceContaining("no topicIsPattern");
        assertThatThrownBy(() -> Transform.pipeline("called")
                        .onKafkaStreams()
                        .step(Transform.drop())
                        .processor(context))
                .hasMessageContaining("no route can call it");
    }

    @Test
    void theCommandTakesTheEngineAsAnOption() throws Exception {
        send(2, 4, 6, 1);
        Files.writeString(folder.resolve("p.yaml"), named("[" + SUM.formatted("input: IN,", 2) + "]"));

        try (Child child =
                new Child(folder, "p.yaml", "--kafka", broker.address, "--engine", "kafka-streams", "--until-end")) {
            assertThat(child.finish(0)).isEmpty();
            assertThat(child.messages()).endsWith("\nread 4, written 1, filtered 0, failed 0, merged 3\n");
        }
        assertThat(broker.values(out)).containsExactly("{\"sum\":12}");
    }
}
