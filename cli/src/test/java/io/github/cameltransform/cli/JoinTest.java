package io.github.cameltransform.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.group.RecordBytes;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformRecord;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JoinTest extends CommandTestSupport {
    private static final String JOIN = "cat /dev/kafka/c/left | join /dev/kafka/c/right";

    private record Event(int key, int number, Long time) {
        String line(String field) {
            return "{\"key\":\"k" + key + "\",\"value\":{\"" + field + "\":" + number + "}"
                    + (time == null ? "" : ",\"eventTime\":" + time) + "}\n";
        }

        boolean matches(Event other, long window) {
            return key == other.key && (time == null || other.time == null || Math.abs(time - other.time) <= window);
        }
    }

    private Result join(String pipe, String... options) {
        return pipe(
                pipe,
                "",
                Stream.concat(
                                Stream.of("--topics", folder.toString(), "--envelope", "--no-envelope"),
                                Stream.of(options))
                        .toArray(String[]::new));
    }

    private List<Event> write(String topic, String field, Random random) throws IOException {
        List<Event> events = IntStream.range(0, 300)
                .mapToObj(n ->
                        new Event(random.nextInt(8), n, random.nextInt(40) == 0 ? null : random.nextLong(400) - 200))
                .toList();
        file(topic + ".jsonl", events.stream().map(event -> event.line(field)).collect(Collectors.joining()));
        return events;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 50})
    void givesEveryPairInTheWindowWhateverTheOrder(int window) throws IOException {
        Random random = new Random(window);
        List<Event> left = write("left", "l", random);
        List<Event> right = write("right", "r", random);
        List<String> expected = left.stream()
                .flatMap(first -> right.stream()
                        .filter(second -> first.matches(second, window))
                        .map(second -> "{\"l\":" + first.number + ",\"r\":" + second.number + "}"))
                .sorted()
                .toList();
        Result result = join(JOIN + " --window " + window + "ms --grace 1ms");
        assertThat(result.output().lines().sorted().toList())
                .hasSizeGreaterThan(300)
                .isEqualTo(expected);
        assertThat(result.messages()).startsWith("read 600, written " + expected.size() + ",");
    }

    @Test
    void keepsEveryFieldAndTheLeftRecordsParts() throws IOException {
        file(
                "left.jsonl",
                "{\"key\":{\"b\":1,\"a\":2},\"value\":{\"id\":1.50,\"right_id\":2},\"properties\":{\"trace\":\"t\"},\"eventTime\":5}\n");
        file(
                "right.jsonl",
                "{\"key\":{\"a\":2,\"b\":1},\"value\":{\"id\":3,\"right_right_id\":4},\"properties\":{\"other\":\"o\"},\"eventTime\":9}\n");
        assertThat(pipe(JOIN, "", "--topics", folder.toString(), "--envelope").output())
                .isEqualTo("""
                {"key":{"b":1,"a":2},"value":{"id":1.50,"right_id":2,"right_right_right_id":3,"right_right_id":4},\
                "properties":{"trace":"t"},"topicName":"left","eventTime":9}
                """);
    }

    @Test
    void stepsBeforeAJoinAreForItsLeftInputOnlyAndJoinsChain() throws IOException {
        file("left.jsonl", new Event(1, 1, 0L).line("l") + new Event(1, 2, 0L).line("l"));
        file("right.jsonl", new Event(1, 3, 0L).line("r"));
        assertThat(
                        join("grep [.l == 2] /dev/kafka/c/left | join /dev/kafka/c/right | join /dev/kafka/c/left | cut r left_l")
                                .output())
                .isEqualTo("{\"r\":3,\"left_l\":1}\n{\"r\":3,\"left_l\":2}\n");
    }

    @Test
    void aFailureNamesTheInputThatItIsFrom() throws IOException {
        file("left.jsonl", new Event(1, 1, 0L).line("l"));
        file("right.jsonl", "{\"key\":\"k1\",\"value\":\"text\"}\n" + new Event(1, 3, 0L).line("r"));
        assertThat(join(JOIN).messages())
                .startsWith("right.jsonl:1: step \"join-2\", field value: text of 4 characters has no fields");
        assertThat(join(JOIN, "--errors", path("errors.jsonl")).output()).isEqualTo("{\"l\":1,\"r\":3}\n");
        assertThat(join(JOIN, "--output", path("right.jsonl")).messages()).contains("it is also the input");
        assertThat(pipe(JOIN, "", "--topics", folder.toString()).messages())
                .contains("a join needs keys", "give --envelope");
    }

    @Test
    void aStateKeepsRecordsUntilTheOtherInputHasPassedThem() throws IOException {
        String yaml = "[{type: join, input: left, configuration: {with: right, window: 1s, grace: 1s}}]";
        String[] options = {"--topics", folder.toString(), "--envelope", "--no-envelope", "--state", path("state")};
        file(
                "left.jsonl",
                new Event(1, 1, 999L).line("l") + new Event(1, 2, 1000L).line("l") + new Event(1, 3, null).line("l"));
        file("right.jsonl", new Event(2, 0, 3000L).line("r"));
        assertThat(run(yaml, "", options).output()).isEmpty();
        file("left.jsonl", "");
        file("right.jsonl", new Event(1, 9, null).line("r"));
        assertThat(run(yaml, "", options).output()).isEqualTo("{\"l\":2,\"r\":9}\n{\"l\":3,\"r\":9}\n");
    }

    @Test
    void aRecordTooDeepToKeepFailsItself() {
        Struct deep = (Struct) Json.parse("{\"a\":" + "[".repeat(999) + "]".repeat(999) + "}");
        assertThatThrownBy(() -> RecordBytes.of(null, new TransformRecord(RecordParts.ofValue(deep, null))))
                .hasMessageContaining("[over-limit]");
    }

    @Test
    void theRightInputIsItsTopicEvenIfTheLeftOneIsWrittenInThePipe() throws IOException {
        file("right.jsonl", new Event(1, 3, 0L).line("r"));
        assertThat(join("echo '{\"g\":\"k1\"}' | wc -b g | join /dev/kafka/c/right")
                        .output())
                .isEqualTo("{\"count\":1,\"r\":3}\n");
    }
}
