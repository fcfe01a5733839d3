package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Struct;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PreviewTest extends CommandTestSupport {
    private Result preview(String pipeline, String input, String... options) throws IOException {
        return command(
                input,
                Stream.concat(Stream.of("preview", file("p.yaml", pipeline)), Stream.of(options))
                        .toArray(String[]::new));
    }

    @Test
    void showsWhatEachStepDoesAndTheFields() throws IOException {
        Result result = preview("""
                - {name: real, type: drop, configuration: {when: value.test}}
                - name: price
                  type: compute
                  configuration:
                    fields:
                      - {name: value.total, expression: value.price * 2}
                      - {name: value.day, expression: value.day, type: DATE}
                      - {name: "value['unit name']", expression: "'kg'"}
                      - {name: key, expression: value.id}
                - {type: drop-fields, configuration: {fields: [card.number, "tags[0]"]}}
                """, """
                {"id":1,"price":19.90,"day":"2030-01-02","card":{"number":"4111"},"tags":["a","b","c"]}
                {"id":2,"test":true}
                {"id":3,"price":"many"}
                {"id":
                """);

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.output()).isEqualTo("""
                record 1  standard input:1
                  {"id":1,"price":19.90,"day":"2030-01-02","card":{"number":"4111"},"tags":["a","b","c"]}
                  real: skipped, as its condition is false
                  price
                    ~ value.day: "2030-01-02" -> "2030-01-02" (text to date)
                    + value.total: 39.8
                    + value['unit name']: "kg"
                    + key: 1
                  drop-fields-3
                    - value.card.number: "4111"
                    - value.tags[0]: "a"
                  result: {"key":1,"value":{"id":1,"price":19.90,"day":"2030-01-02","card":{},"tags":["b","c"],"total":39.8,"unit name":"kg"}}

                record 2  standard input:2
                  {"id":2,"test":true}
                  real: dropped

                record 3  standard input:3
                  {"id":3,"price":"many"}
                  real: skipped, as its condition is false
                  price: failed
                    ! value.total: text of 4 characters is not a number (in value.price) [bad-conversion]

                record 4  standard input:4
                  record: failed
                    ! broken JSON at byte 7: it ends where a value is due [broken-json]

                fields before
                  el                 spark-sql    type                       example
                  value                           map
                  value.id           id           integer                    1
                  value.price        price        text or double, in 2 of 3  19.90
                  value.day          day          text, in 1 of 3            "2030-01-02"
                  value.card         card         map, in 1 of 3
                  value.card.number  card.number  text                       "4111"
                  value.tags         tags         list, in 1 of 3
                  value.tags[0]      tags[0]      text                       "a"
                  value.test         test         boolean, in 1 of 3         true

                fields after
                  el                  spark-sql    type     example
                  key                              integer  1
                  value                            map
                  value.id            id           integer  1
                  value.price         price        double   19.90
                  value.day           day          date     "2030-01-02"
                  value.card          card         map
                  value.tags          tags         list
                  value.tags[0]       tags[0]      text     "b"
                  value.total         total        double   39.8
                  value['unit name']  `unit name`  text     "kg"
                """);
    }

    @Test
    void everyPathThatItListsReadsItsField() throws IOException {
        String[] names = {
            "a",
            "b_1",
            "2019",
            "007",
            "1e5",
            "5d",
            "unit price",
            "a.b",
            "it's",
            "back`tick",
            "back\\slash",
            "\"",
            "empty",
            "div",
            "null",
            "NOT",
            "case",
            "select",
            "interval",
            "date",
            "current_date",
            "current_user",
            "long",
            "class",
            "bytes",
            "größe",
            "-",
            "*",
            "[0]",
            "#{x}",
            "${x}",
            "$x",
            ""
        };
        Random random = new Random(9);
        Map<String, Object> value = new LinkedHashMap<>();
        int leaves = 0;
        for (String name : names) {
            String inner = names[random.nextInt(names.length)];
            value.put(
                    name,
                    Struct.of(
                            random.nextBoolean()
                                    ? Map.of(name, Struct.of(Map.of(inner, ++leaves)))
                                    : Map.of(inner, List.of(Struct.of(Map.of(name, ++leaves))))));
        }
        String record = Json.text(Struct.of(value));

        List<String[]> rows = preview("[{type: drop}]", record)
                .output()
                .lines()
                .map(line -> line.strip().split(" {2,}"))
                .filter(cells -> cells.length == 4 && cells[2].equals("integer"))
                .toList();

        assertThat(rows).hasSize(leaves);
        for (String[] row : rows) {
            assertThat(command(record, "eval", row[0]))
                    .as(row[0])
                    .extracting(Result::output)
                    .isEqualTo(row[3] + "\n");
            assertThat(command(record, "eval", "--language", "spark-sql", row[1]))
                    .as(row[1])
                    .extracting(Result::output)
                    .isEqualTo(row[3] + "\n");
        }
    }

    @Test
    void offersNoSparkPathWhereTwoNamesDifferInCaseAlone() throws IOException {
        assertThat(preview("[{type: drop}]", "{\"id\":1,\"ID\":2,\"c\":{\"2019\":3}}")
                        .output())
                .containsPattern("value.id +integer")
                .containsPattern("value.ID +integer")
                .containsPattern("value.c\\['2019'] +c.2019 +integer");
    }

    @Test
    void takesAFewRecordsAndListsTheFieldsOfOneStep() throws IOException {
        String pipeline = """
                - {name: first, type: compute, configuration: {fields: [{name: value.b, expression: "1"}]}}
                - {name: second, type: select, configuration: {fields: [b]}}
                """;
        String input = "{\"a\":1}\n".repeat(100);

        assertThat(preview(pipeline, input).output()).contains("record 5 ").doesNotContain("record 6 ");
        assertThat(preview(pipeline, input, "-n", "1", "--step", "second").output())
                .doesNotContain("record 2 ")
                .containsPattern("(?s)before step \"second\".*value\\.a.*value\\.b.*after step \"second\"");
        assertThat(preview(pipeline, input, "--step", "secnod"))
                .matches(result -> result.exit() == 2 && result.messages().contains("did you mean second?"));
    }

    @Test
    void followsRecordsThroughTopicsAndKeyedStepsAndLeavesNoFile() throws IOException {
        Files.createDirectory(folder.resolve("topics"));
        file("topics/left.jsonl", "{\"key\":\"a\",\"value\":{\"n\":1}}\n".repeat(2));
        file(
                "topics/right.jsonl",
                "{\"key\":\"other\",\"value\":{}}\n".repeat(50) + "{\"key\":\"a\",\"value\":{\"m\":2}}\n");

        Result result = preview("""
                state: %s
                pipeline:
                  - {type: deduplicate, input: left, output: once, configuration: {fields: [n]}}
                  - {type: join, input: once, configuration: {with: right}}
                  - {type: aggregate, output: sums, configuration: {by: key, size: 9, fields: [{name: sum, function: sum, expression: value.m}]}}
                """.formatted(path("state")), "", "--topics", path("topics"), "--envelope");

        assertThat(result.output().replace(folder + "/", ""))
                .as(result.messages())
                .startsWith("""
                record 1  topics/left.jsonl:1
                  {"key":"a","value":{"n":1}}
                  deduplicate-1: no change
                  through once: {"key":"a","value":{"n":1}}
                  join-2: taken in
                  join-2: released
                    + {"key":"a","value":{"n":1,"m":2}}
                  aggregate-3: taken in

                record 2  topics/left.jsonl:2
                  {"key":"a","value":{"n":1}}
                  deduplicate-1: dropped

                at the end of the sample
                  aggregate-3: released
                    + {"key":"a","value":{"sum":2}}
                  to sums: {"key":"a","value":{"sum":2}}
                """);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("p.yaml", "topics");
        assertThat(folder.resolve("topics").toFile().list()).hasSize(2);
    }

    @Test
    void makesNoCallAndWritesToNoEndpoint() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            String origin = "http://127.0.0.1:" + server.getLocalPort();
            Result result = preview("""
                    errors: {on-failure: dead-letter, destination: "file:%2$s"}
                    pipeline:
                      - {type: enrich, configuration: {url: "%1$s/a/#{value.id}"}}
                      - {type: each, configuration: {endpoint: "file:%2$s"}}
                      - {type: each, output: "file:%2$s", configuration: {url: "%1$s/b", body: "#{value}"}}
                    """.formatted(origin, path("out")), "{\"id\":1}\n{}\n");

            assertThat(result.exit()).as(result.messages()).isZero();
            assertThat(result.output())
                    .contains(
                            "> GET " + origin + "/a/1 (not sent, so there is no reply)",
                            "> POST " + origin + "/b {\"id\":1} (not sent)",
                            "failed, and would be a dead letter");
            server.setSoTimeout(1);
            assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
            assertThat(folder.resolve("out")).doesNotExist();
        }
    }

    @Test
    void readsPipesAndTransformDocuments() throws IOException {
        String replies = file("replies.yaml", "- {url: /a/1, body: {b: 2}}");
        assertThat(command(
                                "",
                                "preview",
                                "--replies",
                                replies,
                                "-e",
                                "echo '{\"a\":1}' | enrich { r -> http \"http://127.0.0.1:1/a/#{$r.a}\" } | cut b")
                        .output())
                .contains("(canned reply 200)", "+ value.b: 2", "- value.a: 1", "result: {\"b\":2}");

        String document = file("d.json", """
                {"type": "csv", "settings": {"output_columns": [{"name": "n", "datatype": {"type": "int8", "source": {"from_input_index": 0}}}]}}
                """);
        assertThat(command("1\n2\n", "preview", document).output()).contains("- value: [\"2\"]\n    + value.n: 2");
        assertThat(command("{\"value\":\"1\\n2\\n3\"}", "preview", document, "--envelope", "-n", "2")
                        .output())
                .contains("standard input:1, row on line 2")
                .doesNotContain("record 3");
    }

    @Test
    void aRecordThatGoesInACircleFails() throws IOException {
        Result result = preview(
                "[{type: filter, input: a, output: b, configuration: {condition: 'true'}}, {type: drop, input: b, output: a, configuration: {when: 'false'}}]",
                "{}",
                "--html");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.output()).contains("the rest is not shown");
    }

    @Test
    void showsNoSecretNotEvenWhereAValueIsCut() throws IOException {
        String pipeline = """
                - type: compute
                  configuration:
                    fields:
                      - {name: value.long, expression: "value.pad += ${password}"}
                      - {name: value.short, expression: "${password}"}
                - {type: each, configuration: {url: "http://127.0.0.1:1/x?k=${password}", body: "#{value}"}}
                """;
        String input = "{\"pad\":\"" + "x".repeat(190) + "\"}";
        for (String form : List.of("--records=1", "--html")) {
            assertThat(preview(pipeline, input, "--param", "password=opensesame <&\"\"> now", form)
                            .output())
                    .contains("******")
                    .doesNotContain("opens");
        }
    }

    @Test
    void recordTextStaysText() throws Exception {
        String pipeline = "{name: '</title><i>', pipeline: [{name: '\"><u>', type: flatten}]}";
        String input = "{\"<b>\":{\"x\":\"</pre><script>alert(1)</script>&lt;\\u001b[2J\\u009b\\u202e\"}}";

        assertThat(preview(pipeline, input).output())
                .contains("\\u001b[2J\\u009b\\u202e")
                .doesNotContainPattern("[\\x1b\\x9b\\x{202e}]");
        assertThat(preview(pipeline, input, "--html", path("new/page.html"))).isEqualTo(new Result(0, "", ""));
        assertThat(folder.resolve("new/page.html"))
                .content(UTF_8)
                .contains(
                        "<svg",
                        "&lt;script&gt;alert(1)&lt;/script&gt;&amp;lt;",
                        "&quot;&gt;&lt;u&gt;",
                        "default-src 'none'")
                .doesNotContain("<script", "<b>", "<i>", "<u>", "http:", "https:", "src=", "@import");
    }

    @Test
    void aPageReplacesNothingButAnEarlierOne() throws IOException {
        String sample = file("sample", "{}");
        for (int round = 0; round < 2; round++) {
            assertThat(preview("[{type: drop}]", "{}", "--html", path("page")).exit())
                    .isZero();
        }

        Result result = preview("[{type: drop}]", "{}", "--html", sample);

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.messages())
                .isEqualTo("--html would write its report over sample; give the report a name of its own\n");
        assertThat(folder.resolve("sample")).hasContent("{}");
    }

    @Test
    void showsTheRecordsBeforeThePlaceWhereTheInputBreaksOff() throws IOException {
        Result result = preview("[{type: drop}]", "", "--input", file("cut.json", "[{\"a\":1},{\"a\":"));

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.output()).contains("record 1");
        assertThat(result.messages()).contains("broken JSON");
    }

    @Test
    void namesTheStepsWhoseInputHasNoSample() throws IOException {
        assertThat(preview("[{type: flatten, input: a, output: b}, {type: flatten, input: c, output: d}]", "{}")
                        .messages())
                .isEqualTo("no record gets to the step \"flatten-2\", which reads an input of its own\n");
    }

    @Test
    void findsOneChangeInALargeRecord() throws IOException {
        String members = IntStream.range(0, 2000)
                .mapToObj(id -> "\"k" + id + "\":{\"n\":1}")
                .collect(Collectors.joining(","));

        assertThat(preview(
                                "[{type: drop-fields, configuration: {fields: [one.k1500.n]}}]",
                                "{\"one\":{%s},\"same\":{%s}}".formatted(members, members))
                        .output())
                .contains("  drop-fields-1\n    - value.one.k1500.n: 1\n  result", "  and more\n");
    }
}
