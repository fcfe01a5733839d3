package io.github.cameltransform.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Three instances of the command on six partitions, while one is killed, one is added and one loses its folder. */
@Tag("slow")
@Timeout(value = 8, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StreamsCrashIT extends StreamsTestSupport {
    private static final int PARTITIONS = 6;
    private static final int GROUPS = 120;
    private static final int ROUND = 600;

    private final Map<String, Child> instances = new HashMap<>();
    private String right;
    private int sent;

    /** A flow for each kind. Gives their output topics. */
    private Map<String, String> write(String file) throws Exception {
        Map<String, String> steps = new TreeMap<>(Map.of(
                "aggregate",
                        "type: aggregate, configuration: {by: value.g, size: 7, fields: [{name: all, function: collect, expression: value.n}, {name: sum, function: sum, expression: value.n}]}",
                "count", "type: count, configuration: {by: value.g}",
                "deduplicate", "type: deduplicate, configuration: {fields: [g, batch], keep-order: false}",
                "join", "type: join, configuration: {with: " + right + ", window: 200ms, grace: 1s}"));
        Map<String, String> outputs = new LinkedHashMap<>();
        StringJoiner flows = new StringJoiner(", ", "{name: " + Broker.name("many") + ", pipeline: [", "]}");
        for (String kind : steps.keySet()) {
            outputs.put(kind, broker.topic(PARTITIONS));
            flows.add("{input: IN, output: " + outputs.get(kind) + ", " + steps.get(kind) + "}");
        }
        Files.writeString(folder.resolve(file), fill(flows.toString()));
        return outputs;
    }

    /** Each group stays in one partition of either input. */
    private void feed() throws Exception {
        broker.send(IntStream.range(sent, sent + ROUND).boxed().flatMap(n -> {
            int group = n % GROUPS;
            String value = "{\"n\":%d,\"g\":%d,\"batch\":%d}".formatted(n, group, n / (3 * GROUPS));
            return Stream.of(
                    record(in, group % PARTITIONS, n, "k" + group, value),
                    record(right, group / 2 % PARTITIONS, n, "k" + group, "{\"r\":" + n + "}"));
        }));
        sent += ROUND;
    }

    private Child command(String file, String state, String... more) throws IOException {
        return toKill(
                folder,
                Stream.concat(Stream.of(file, "--engine", "kafka-streams", "--state", state), Stream.of(more))
                        .toList());
    }

    private void start(String instance) throws IOException {
        instances.put(instance, command("many.yaml", instance));
    }

    /** Keeps records flowing until each flow has so many instances at work, and has written more. */
    private void awaitWorking(int count, Map<String, String> outputs) throws Exception {
        String group = Files.readString(folder.resolve("many.yaml")).replaceFirst("(?s)\\{name: (\\w+),.*", "$1");
        List<String> groups = List.of(group, group + "-" + in + "-2", group + "-" + in + "-3", group + "-" + in + "-4");
        Child.soon()
                .pollInterval(Duration.ofMillis(300))
                .atMost(Duration.ofMinutes(3))
                .until(() -> {
                    feed();
                    for (Child child : instances.values()) {
                        assertThat(child.process.isAlive()).as(child.messages()).isTrue();
                    }
                    return broker.groups().containsAll(groups)
                            && broker.admin.describeConsumerGroups(groups).all().get().values().stream()
                                    .allMatch(found -> found.members().size() == count
                                            && found.members().stream()
                                                    .noneMatch(member -> member.assignment()
                                                            .topicPartitions()
                                                            .isEmpty()));
                });
        for (String topic : outputs.values()) {
            long before = broker.size(topic);
            Child.soon().pollInterval(Duration.ofMillis(300)).until(() -> {
                feed();
                return broker.size(topic) > before;
            });
        }
        feed();
    }

    @Test
    void aBrokerThatRestartsChangesNoResult() throws Exception {
        try (Broker own = new Broker()) {
            String input = own.topic(4);
            String output = own.topic(4);
            Files.writeString(
                    folder.resolve("p.yaml"),
                    "{name: restart, pipeline: [{type: count, input: %s, output: %s, configuration: {by: value.n %% 100}}]}"
                            .formatted(input, output));
            try (Child child = new Child(folder, "p.yaml", "--kafka", own.address, "--engine", "kafka-streams")) {
                own.sendNumbers(input, 0, 100_000);
                Child.soon().until(() -> own.size(output) > 1000);
                own.kill();
                own.start();
                own.sendNumbers(input, 100_000, 120_000);
                Child.soon()
                        .atMost(Duration.ofMinutes(3))
                        .pollInterval(Duration.ofSeconds(1))
                        .until(() ->
                                !child.process.isAlive() || own.read(output).size() >= 120_000);
                child.terminate();
            }

            List<String> results = own.read(output).stream()
                    .map(record -> text(record.key()) + " " + text(record.value()))
                    .toList();
            assertThat(results.size()).isEqualTo(120_000);
            assertThat(Set.copyOf(results)
                            .equals(IntStream.range(0, 120_000)
                                    .mapToObj(n -> n % 100 + " {\"count\":" + (n / 100 + 1) + "}")
                                    .collect(Collectors.toSet())))
                    .isTrue();
        }
    }

    @Test
    void theResultsAreThoseOfOneUndisturbedInstance() throws Exception {
        in = broker.topic(PARTITIONS);
        right = broker.topic(PARTITIONS);
        Map<String, String> disturbed = write("many.yaml");
        Map<String, String> undisturbed = write("one.yaml");
        try {
            for (String instance : List.of("a", "b", "c")) {
                start(instance);
            }
            awaitWorking(3, disturbed);
            instances.remove("a").close();
            awaitWorking(2, disturbed);
            start("d");
            awaitWorking(3, disturbed);
            instances.remove("b").close();
            org.assertj.core.util.Files.delete(folder.resolve("b").toFile());
            start("b");
            awaitWorking(3, disturbed);
            for (Child child : instances.values()) {
                child.terminate();
            }
        } finally {
            instances.values().forEach(Child::close);
        }
        try (Child rest = command("many.yaml", "c", "--until-end");
                Child whole = command("one.yaml", "one", "--until-end")) {
            rest.finish(0);
            whole.finish(0);
        }

        disturbed.forEach((kind, topic) -> {
            List<String> results = contents(topic).stream().sorted().toList();
            assertThat(results.size())
                    .as(kind)
                    .isEqualTo(
                            switch (kind) {
                                case "aggregate" -> sent / GROUPS / 7 * GROUPS;
                                case "count" -> sent;
                                case "deduplicate" -> (sent / GROUPS + 2) / 3 * GROUPS;
                                default -> 3 * sent - 2 * GROUPS;
                            });
            assertThat(results.equals(
                            contents(undisturbed.get(kind)).stream().sorted().toList()))
                    .as(kind)
                    .isTrue();
        });
    }
}
