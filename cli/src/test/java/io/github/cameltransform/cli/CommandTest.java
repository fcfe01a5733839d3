package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandTest extends CommandTestSupport {
    private static final String DOUBLE = """
            - name: twice
              type: compute
              input: numbers
              output: doubled
              configuration: {fields: [{name: value.n, expression: value.n * 2}]}
            - {type: drop, configuration: {when: value.n == 0}}
            """;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void keepsOrderAndCountsAcrossManyBlocks(boolean fuse) throws IOException {
        String padding = "x".repeat(100);
        IntFunction<String> line = number -> "{\"n\":" + number + ",\"p\":\"" + padding + "\"}\n";
        String input = IntStream.range(0, 20_000).mapToObj(line).collect(Collectors.joining());
        String expected = IntStream.range(1, 20_000)
                .map(number -> number * 2)
                .mapToObj(line)
                .collect(Collectors.joining());
        String pipeline = "fuse: " + fuse + "\npipeline:\n" + DOUBLE;
        assertThat(run(pipeline, input))
                .isEqualTo(new Result(0, expected, "read 20000, written 19999, filtered 1, failed 0\n"));
        assertThat(run(pipeline, input + "{\"n\":\"many\"}\n" + input)).isEqualTo(new Result(1, expected, """
                        standard input:20001: step "twice", field value.n: text of 4 characters is not a number [bad-conversion]
                        read 20001, written 19999, filtered 1, failed 1
                        """));
    }

    private static final String PAIRS = """
            - type: aggregate
              configuration: {by: value.k, size: 2, fields: [{name: n, function: sum, expression: value.n}]}
            """;

    @Test
    void reportsOpenGroupsOrFlushesThemAndLeavesNoFiles() throws IOException {
        String input = "{\"k\":1,\"n\":1}\n{\"k\":\"1\",\"n\":2}\n{\"k\":1,\"n\":3}\n";
        String pipeline = "state: " + path("unused") + "\npipeline:\n" + PAIRS;
        assertThat(run(pipeline, input)).isEqualTo(new Result(0, "{\"key\":1,\"value\":{\"n\":4}}\n", """
                step "aggregate-1": 1 group still open and not written, and not saved; --flush or flush-at-end: true releases open groups
                read 3, written 1, filtered 0, failed 0, merged 2
                """));
        assertThat(run(pipeline, input, "--flush", "--no-envelope"))
                .isEqualTo(
                        new Result(0, "{\"n\":4}\n{\"n\":2}\n", "read 3, written 2, filtered 0, failed 0, merged 1\n"));
        assertThat(folder.toFile().list()).containsExactly("p.yaml");
    }

    @Test
    void carriesStateFromOneFileToTheNextButNotFromARunThatFailed() throws IOException {
        Function<String, Result> day = lines -> {
            try {
                return run(PAIRS, "", "--input", file("day.jsonl", lines), "--state", path("state"), "--no-envelope");
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        };
        assertThat(day.apply("{\"n\":1}").messages())
                .contains("1 group still open and not written, but saved in state");
        assertThat(day.apply("{\"n\":2}\n{\"n\":[]}").exit()).isEqualTo(1);
        assertThat(day.apply("{\"n\":2}").output()).isEqualTo("{\"n\":3}\n");
    }

    @Test
    void savesWhatStandardInputGaveBeforeARecordFailed() throws IOException {
        String[] options = {"--state", path("state"), "--no-envelope"};
        run(PAIRS, "{\"n\":100}", options);
        assertThat(run(PAIRS, "{\"n\":2}\n{\"n\":5}\n{\"n\":[]}\n{\"n\":1000}\n", options))
                .matches(result -> result.exit() == 1
                        && result.output().equals("{\"n\":102}\n")
                        && result.messages().startsWith("standard input:3: "));
        assertThat(run(PAIRS, "{\"n\":7}", options).output()).isEqualTo("{\"n\":12}\n");
    }

    @Test
    void opensStateOfFormat1() throws Exception {
        Path stored = Path.of("src/test/resources/format-1");
        try (var database = DriverManager.getConnection("jdbc:sqlite:" + path("state.db"));
                var statement = database.createStatement()) {
            for (String sql : Files.readAllLines(stored.resolve("state.sql"))) {
                statement.execute(sql);
            }
        }
        assertThat(command(
                                "{\"n\":9}\n{\"n\":10}",
                                "run",
                                stored.resolve("pipeline.yaml").toString(),
                                "--state",
                                folder.toString())
                        .output())
                .isEqualTo("{\"key\":\"all\",\"value\":[[3,1],[10,2],[21,3],[36,4],[55,5]]}\n");
    }

    @Test
    void writesTheFinalCountsInOrderOfFirstAppearance() throws IOException {
        String pipeline =
                "[{type: count, configuration: {by: value}}, {type: filter, configuration: {condition: value.count > 1}}]";
        assertThat(run(pipeline, "\"z\"\n\"m\"\nnull\n\"z\"\nnull\n\"z\""))
                .isEqualTo(new Result(
                        0,
                        "{\"key\":\"z\",\"value\":{\"count\":3}}\n{\"value\":{\"count\":2}}\n",
                        "read 6, written 2, filtered 1, failed 0, merged 3\n"));
    }

    @Test
    void aReleasedGroupThatFailsGoesToTheErrors() throws IOException {
        Result result = run(
                PAIRS + "- {type: cast, configuration: {schema-type: INT32}}",
                "{\"n\":1}\n{\"n\":2}",
                "--errors",
                path("bad.jsonl"));
        assertThat(result.messages()).isEqualTo("read 2, written 0, filtered 0, failed 1, merged 1\n");
        assertThat(folder.resolve("bad.jsonl")).content().contains("\"line\":2", "\"record\":{\"n\":3}");
    }

    @Test
    void keepsFailedRecordsAsTheyArrived() throws IOException {
        Path input = folder.resolve("in.jsonl");
        Files.write(input, "{\"n\": \"x\", \"p\":1.50}\n{\"n\":\n\n{\"n\":\"é\"}\n{\"n\":4}".getBytes(ISO_8859_1));
        assertThat(run(DOUBLE, "", "--input", input.toString(), "--errors", path("bad.jsonl")))
                .isEqualTo(new Result(0, "{\"n\":8}\n", "read 4, written 1, filtered 0, failed 3\n"));
        assertThat(Files.readAllLines(folder.resolve("bad.jsonl")))
                .extracting(line -> line.substring(line.indexOf("\"line\"")))
                .containsExactly(
                        "\"line\":1,\"step\":\"twice\",\"field\":\"value.n\",\"code\":\"bad-conversion\",\"reason\":\"text of 1 character is not a number\",\"record\":{\"n\": \"x\", \"p\":1.50}}",
                        "\"line\":2,\"code\":\"broken-json\",\"reason\":\"broken JSON at byte 6: it ends where a value is due\",\"text\":\"{\\\"n\\\":\"}",
                        "\"line\":4,\"code\":\"broken-json\",\"reason\":\"broken JSON at byte 7: the text is not UTF-8\",\"base64\":\"eyJuIjoi6SJ9\"}");
    }

    @Test
    void followsThePipelinesPolicy() throws IOException {
        String input = "{\"n\":[]}\n{\"n\":1}\n";
        Result skipped = run("errors: {on-failure: skip, retries: 2}\npipeline:\n" + DOUBLE, input);
        assertThat(skipped.exit()).isZero();
        assertThat(skipped.messages()).contains("standard input:1: skipped: ", "written 1, filtered 0, failed 1");

        Result nowhere = run("errors: {on-failure: dead-letter}\npipeline:\n" + DOUBLE, input);
        assertThat(nowhere.exit()).isEqualTo(2);
        assertThat(nowhere.messages()).contains("p.yaml:1:22: dead letters have nowhere to go", "--errors");

        String toFolder = "errors: {on-failure: dead-letter, destination: 'file:%s?fileName=dead.json'}\npipeline:\n";
        assertThat(run(toFolder.formatted(folder) + DOUBLE, input).exit()).isZero();
        assertThat(folder.resolve("dead.json")).hasContent("{\"n\":[]}");
        assertThat(run(toFolder.formatted(path("dead.json")) + DOUBLE, input))
                .matches(result -> result.exit() == 1 && result.messages().contains("not sent"));
    }

    @Test
    void readsPrettyPrintedAndCompressedJson() throws IOException {
        try (OutputStream compressed = new GZIPOutputStream(Files.newOutputStream(folder.resolve("in.json.gz")))) {
            compressed.write("[\n  {\n    \"n\": 1,\n    \"t\": \"a \\\" b\"\n  },\n  {\"n\": 2}\n]\n".getBytes(UTF_8));
        }
        assertThat(run(DOUBLE, "", "--input", path("in.json.gz"), "--output", path("out.jsonl.gz"))
                        .exit())
                .isZero();
        assertThat(command("", "eval", "value", "--input", path("out.jsonl.gz")).output())
                .isEqualTo("{\"n\":2,\"t\":\"a \\\" b\"}\n{\"n\": 4}\n");

        byte[] whole = Files.readAllBytes(folder.resolve("out.jsonl.gz"));
        Files.write(folder.resolve("cut.jsonl.gz"), Arrays.copyOf(whole, whole.length - 5));
        assertThat(run(DOUBLE, "", "--input", path("cut.jsonl.gz")))
                .matches(result -> result.exit() == 1 && result.messages().contains("cut.jsonl.gz"));
    }

    @Test
    void inJsonLinesAnArrayIsOneRecordAndAStringIsText() {
        assertThat(command("[1,2]\n\"{\\\"a\\\":1}\"\nnull\n", "eval", "fn:length(value)")
                        .output())
                .isEqualTo("2\n7\n0\n");
    }

    @Test
    void writesEnvelopesWhenResultsWouldBeInvisible() throws IOException {
        String keyed = "- {type: compute, configuration: {fields: [{name: messageKey, expression: value.n}]}}";
        assertThat(run(keyed, "{\"n\":1}").output()).isEqualTo("{\"key\":\"1\",\"value\":{\"n\":1}}\n");
        assertThat(run(keyed, "{\"n\":1}", "--no-envelope").output()).isEqualTo("{\"n\":1}\n");
        String envelope = "{\"key\":1.50,\"properties\":{\"p\":\"q\"},\"topicName\":\"t\",\"eventTime\":5}\n";
        assertThat(run("- type: flatten", envelope, "--envelope").output()).isEqualTo(envelope);
        assertThat(run(keyed, "{\"n\":1}", "--envelope").messages()).contains("field n: the line is not an envelope");
    }

    @Test
    void topicsAreFiles() throws IOException {
        file("in.jsonl", "{\"n\":1}\n{\"n\":50}\n{\"n\":\"x\"}\n{\"n\":2}\n");
        file("out.jsonl", "{\"value\":0}");
        Result result = run("""
                errors: {on-failure: dead-letter}
                pipeline:
                  - {type: dispatch, input: in, output: small, configuration: {routes: [{when: value.n > 9, destination: big}]}}
                  - {type: compute, output: out, configuration: {fields: [{name: value, expression: value.n}]}}
                """, "", "--topics", folder.toString());
        assertThat(result.exit()).isZero();
        assertThat(folder.resolve("big.jsonl"))
                .hasContent("{\"value\":{\"n\":50},\"topicName\":\"in\",\"destinationTopic\":\"big\"}");
        assertThat(folder.resolve("out.jsonl"))
                .hasContent(
                        "{\"value\":0}\n{\"value\":1,\"topicName\":\"small\"}\n{\"value\":2,\"topicName\":\"small\"}");
        assertThat(folder.resolve("in-deadletter.jsonl")).content().contains("{\"value\":{\"n\":\"x\"}", "in.jsonl:3");
    }

    @Test
    void neverDestroysAFile() throws IOException {
        String input = file("numbers.jsonl", "{\"n\":1}\n");
        String existing = file("out.jsonl", "precious");
        Path link = Files.createSymbolicLink(folder.resolve("link.jsonl"), Path.of(input));
        List<Result> refused = List.of(
                run("- type: dorp", "", "--input", input, "--output", existing),
                run(DOUBLE, "", "--input", path("absent.jsonl"), "--output", existing),
                run(DOUBLE, "", "--input", input, "--output", existing, "--errors", path("no/folder")),
                run(DOUBLE, "", "--input", input, "--output", existing, "--errors", existing),
                run(DOUBLE, "", "--input", input, "--output", existing, "--param", "typo=1"),
                run(DOUBLE, "", "--input", input, "--output", link.toString()),
                run(DOUBLE, "", "--input", input, "--errors", input),
                run(DOUBLE, "", "--input", input, "--output", path("p.yaml")));
        assertThat(refused)
                .allMatch(result -> result.exit() == 2 && !result.messages().contains("\tat "));
        String loop = "- {type: dispatch, input: numbers, configuration: {routes: [{destination: numbers}]}}";
        assertThat(run(loop, "", "--topics", folder.toString()).messages()).contains("it is also the input");
        assertThat(run(DOUBLE, "", "--input", file("fake.gz", "not gzip"), "--output", existing)
                        .exit())
                .isEqualTo(1);
        assertThat(Path.of(input)).hasContent("{\"n\":1}");
        assertThat(Path.of(existing)).hasContent("precious");
    }

    @Test
    void evalPrintsOneResultARecord() {
        assertThat(command("{\"key\":2}\n", "eval", "-key * ${n}", "--envelope", "--param", "n=4")
                        .output())
                .isEqualTo("-8\n");
        assertThat(command("{\"a\":1}\n", "eval", "--language", "java", "bodyAs(Map).keySet()")
                        .output())
                .isEqualTo("[\"a\"]\n");
        Result wrong = command("", "eval", "--language", "java", "nothing + 1");
        assertThat(wrong.exit()).isEqualTo(2);
        assertThat(wrong.messages()).startsWith("expression:1:1: java refuses this: cannot find symbol");
    }

    @Test
    void aWrongCallExitsWithTwo() {
        assertThat(List.of(
                        command(""),
                        command("", "run"),
                        command("", "run", path("absent.yaml")),
                        command("", "eval", "1", "--inptu", "x")))
                .allMatch(result -> result.exit() == 2 && result.output().isEmpty());
    }

    @Test
    void aLaterFlowReadsWhatThisRunSentIt() throws IOException {
        file("in.jsonl", "{\"n\":1}\n");
        String pipeline = """
                - {type: dispatch, input: in, configuration: {routes: [{destination: side}]}}
                - {type: compute, input: side, configuration: {fields: [{name: value, expression: value.n + 1}]}}
                """;
        for (int round = 0; round < 2; round++) {
            assertThat(run(pipeline, "", "--topics", folder.toString()).output())
                    .isEqualTo("{\"value\":2,\"topicName\":\"side\"}\n");
        }
    }
}
