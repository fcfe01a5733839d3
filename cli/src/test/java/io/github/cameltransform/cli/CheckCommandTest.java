package io.github.cameltransform.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CheckCommandTest extends CommandTestSupport {
    private static final String SOUND = "- {type: filter, configuration: {condition: 'value.total > ${limit}'}}\n";

    private Result check(String... arguments) {
        return command(
                "", Stream.concat(Stream.of("check"), Stream.of(arguments)).toArray(String[]::new));
    }

    /** Without the quoted lines. */
    private static List<String> headings(Result result) {
        return result.messages().lines().filter(line -> !line.startsWith("  ")).toList();
    }

    @Test
    void saysNothingOfSoundFiles() throws IOException {
        String pipeline = file("p.yaml", SOUND);
        assertThat(check(pipeline, "--param", "limit=3")).isEqualTo(new Result(0, "", ""));
        assertThat(check(pipeline, "--param", "limit=3", "--format", "json")).isEqualTo(new Result(0, "[]\n", ""));
        assertThat(check("-e", "cat /dev/kafka/local/a | wc")).isEqualTo(new Result(0, "", ""));
    }

    @Test
    void goesOnAfterEachFileInEveryNotation() throws IOException {
        Result result = check(
                file("a.yaml", "- {type: fliter}\n"),
                path("absent.yaml"),
                file("a.test.yaml", "- given: {}\n"),
                file("b.pipe", "cut\n"),
                file("c.json", "{\"settings\": {\"output_columns\": [{\"name\": \"a\"}]}}"));
        assertThat(result).isEqualTo(new Result(2, "", """
                a.yaml:1:10: unknown step fliter (step "fliter-1") [unknown-step]
                  1 | - {type: fliter}
                    |          ^^^^^^ did you mean filter?
                cannot read absent.yaml: no such file or folder
                note: a.test.yaml is skipped, as it holds cases for camel-transform test
                b.pipe:1:1: cut lacks an argument [bad-argument]
                  1 | cut
                    | ^^^ write cut .field .other.field
                c.json:1:34: datatype is required [missing-option]
                  1 | {"settings": {"output_columns": [{"name": "a"}]}}
                    |                                  ^
                """));
    }

    @Test
    void findsTheFaultsOfRoutesTogetherWithThoseOfSteps() throws IOException {
        Result result = check(file("p.yaml", """
                errors: {on-failure: dead-letter}
                topics: [{name: out, schema: {type: protobuf}}]
                pipeline:
                  - {type: filter, input: "direct:in", configuration: {condition: "valu"}}
                  - {type: join, configuration: {with: other}}
                  - {type: each, configuration: {endpoint: "http://localhost", body: "{"}}
                  - {type: drop, output: "kafka:out?brokrs=x"}
                """));
        assertThat(result.exit()).isEqualTo(2);
        assertThat(headings(result))
                .containsExactly(
                        "p.yaml:1:22: dead letters have nowhere to go, as the input is not a topic [missing-option]",
                        "p.yaml:2:37: records with this schema cannot be read or written [bad-topic]",
                        "p.yaml:4:28: a join needs a topic as its left input [bad-endpoint]",
                        "p.yaml:4:68: unknown name valu (step \"filter-1\") [unknown-name]",
                        "p.yaml:6:45: give an HTTP address as url (step \"each-3\") [bad-endpoint]",
                        "p.yaml:6:71: this is not JSON (step \"each-3\") [bad-json]",
                        "p.yaml:7:27: camel-kafka refuses the options of the topic out: the endpoint has no option brokrs [bad-endpoint]");
    }

    @Test
    void aMalformedStatementHidesNoOtherAndBringsNoFaultUponThem() throws IOException {
        Result result = check("--param", "only=1", file("p.pipe", """
                let least =
                cat /dev/kafka/local/a | grep [ .x = $only ]
                cat /dev/kafka/local/a | grpe x | grep [ .x > $least ]
                cat /dev/kafka/local/a | join
                """));
        assertThat(headings(result))
                .containsExactly(
                        "p.pipe:1:12: unexpected end of the line [syntax]",
                        "p.pipe:2:36: unexpected = [syntax]",
                        "p.pipe:3:26: unknown command grpe [unknown-command]",
                        "p.pipe:4:26: join lacks an argument [bad-argument]");
    }

    @Test
    void whatOnlyAnApplicationMayHaveIsAWarning() throws IOException {
        String pipeline = file("p.yaml", """
                - {type: filter, input: "jms:in", configuration: {language: jq, condition: .a}}
                - {type: each, configuration: {endpoint: "kafak:a"}, output: "file:out?filter=#mine"}
                """);
        Result result = check(pipeline);
        assertThat(headings(result))
                .containsExactly(
                        "p.yaml:1:26: warning: the command has no component jms, so this endpoint is not checked [unchecked-endpoint]",
                        "p.yaml:1:76: warning: the command has no language jq, so this expression is not checked (step \"filter-1\") [unchecked-language]",
                        "p.yaml:2:43: warning: the command has no component kafak, so this endpoint is not checked [unchecked-endpoint]",
                        "p.yaml:2:63: warning: the command has no bean mine, so this endpoint is not checked [unchecked-endpoint]");
        assertThat(result.messages()).contains("did you mean kafka?");
        assertThat(result.exit()).isZero();
        assertThat(check(pipeline, "--strict").exit()).isEqualTo(2);
    }

    @Test
    void aParameterIsAtFaultOnlyIfNoFileUsesIt() throws IOException {
        String uses = file("a.yaml", SOUND);
        String other = file("b.pipe", "cut .idd");
        assertThat(check(other, uses, "--param", "limit=3")).isEqualTo(new Result(0, "", ""));
        assertThat(check(other, uses, "--param", "limit=3", "--input", file("s.jsonl", "{\"id\":1,\"total\":5}"))
                        .messages())
                .startsWith("b.pipe:1:6: warning: no sample record has value.idd here");
        assertThat(check(other, uses, "--param", "limit=3", "--param", "limti=4"))
                .isEqualTo(new Result(2, "", """
                parameters:1:1: none of the pipelines has a parameter limti [unknown-parameter]
                  1 | limti
                    | ^^^^^ did you mean limit?
                """));
    }

    @Test
    void writesJsonToStandardOutput() throws IOException {
        Result result = check("--format", "json", "-e", "cut .a | grpe x");
        assertThat(result).isEqualTo(new Result(2, """
                [
                  {"file":"pipe","line":1,"column":10,"end":{"line":1,"column":14},"severity":"error","code":"unknown-command",\
                "message":"unknown command grpe","hint":"did you mean grep?","context":""}
                ]
                """, ""));
        assertThat(check("--format", "json", "absent.yaml").output())
                .contains(
                        "{\"file\":\"absent.yaml\",\"line\":null,\"column\":null,\"end\":null,\"severity\":\"error\",\"code\":\"unreadable-file\"");
    }

    @Test
    void showsNoSecretInEitherFormat() throws IOException {
        String pipeline = file("p.yaml", """
                - {type: drop, input: "direct:a?x=${apiToken}", output: "direct:b?password=written-secret"}
                - {type: drop, input: "log:${password}?x=1", output: "kafka:c?sslKeyPasword=1&clientSecret=RAW(raw-secret)"}
                """);
        for (String format : List.of("text", "json")) {
            Result result = check(
                    pipeline,
                    "--format",
                    format,
                    "--param",
                    "apiToken=given\"secret",
                    "--properties",
                    file("s.properties", "password=stored-secret"));
            assertThat(result.output() + result.messages())
                    .contains("bad-endpoint")
                    .doesNotContain("given", "written", "stored", "raw-");
        }
    }

    @Test
    void callsNoServerAndCreatesNothing() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String pipeline = file("p.yaml", """
                    state: ${folder}/state
                    errors: {on-failure: dead-letter, destination: "file:${folder}/failed"}
                    pipeline:
                      - {type: each, input: "file:${folder}/in", configuration: {url: "http://127.0.0.1:${port}/"}}
                      - {type: each, configuration: {endpoint: "file:${folder}/calls"}}
                      - {type: count, output: "kafka:out?brokers=127.0.0.1:${port}"}
                    """.replace("${folder}", folder.toString())
                    .replace("${port}", String.valueOf(server.getLocalPort())));
            assertThat(check(pipeline, "--input", file("s.jsonl", "{}\n"))).isEqualTo(new Result(0, "", ""));
            server.setSoTimeout(50);
            assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("p.yaml", "s.jsonl");
    }

    @Test
    void refusesWrongCalls() throws IOException {
        assertThat(check(file("own.pipe", "echo a"), "--input", file("s.jsonl", "{}")))
                .isEqualTo(new Result(2, "", "own makes records of its own, so --input has nothing to stand in for\n"));
        assertThat(check()).isEqualTo(new Result(2, "", "give pipeline files, or a pipe with -e 'PIPE'\n"));
        assertThat(check("-e", "wc", "--envelope"))
                .isEqualTo(new Result(
                        2, "", "--envelope and the format options are for a sample; give it with --input\n"));
        assertThat(check("-e", "wc", "--input", path("absent.jsonl")))
                .isEqualTo(new Result(2, "", "cannot read absent.jsonl: no such file\n"));
        assertThat(check(file("p.pipe", "wc"), "--topics", folder.toString()))
                .isEqualTo(new Result(2, "", "p starts from no topic, so give its sample with --input\n"));
    }

    @Test
    void refusesTextWhereKafkaNeedsANumber() throws IOException {
        String pipeline = "[{type: drop, input: 'kafka:a?maxPollRecords=%s&pollTimeoutMs=2s', output: b}]";

        assertThat(command("", "check", file("p.yaml", pipeline.formatted("xy")))
                        .messages())
                .contains("maxPollRecords must be a number");
        assertThat(command("", "check", file("p.yaml", pipeline.formatted("10")))
                        .exit())
                .isZero();
    }

    @Test
    void refusesLangStreamsOlderPlaceholders() throws IOException {
        Result result = command(
                "",
                "check",
                file(
                        "p.yaml",
                        "[{type: flatten, configuration: {delimiter: '{{ globals.x }}', when: \"key == '{{{secrets.a.b}}}'\"}}]"));

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.messages()).contains("write ${globals.x}", "write ${secrets.a.b}");
    }
}
