package io.github.cameltransform.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

class TestCommandTest extends CommandTestSupport {
    private static final String DOUBLING = """
            - {name: real, type: drop, configuration: {when: value.test}}
            - {name: twice, type: compute, configuration: {fields: [{name: value.n, expression: value.n * 2}]}}
            """;

    private Result test(String pipeline, String cases, String... options) throws IOException {
        file("p.yaml", pipeline);
        file("p.test.yaml", cases);
        Result result = command(
                "",
                Stream.concat(Stream.of("test", folder.toString()), Stream.of(options))
                        .toArray(String[]::new));
        return new Result(result.exit(), result.output().replace(folder + File.separator, ""), result.messages());
    }

    private void assertPasses(String pipeline, String cases) throws IOException {
        Result result = test(pipeline, cases);
        assertThat(result.exit()).as("%s%s", result.output(), result.messages()).isZero();
        assertThat(result.output()).containsPattern("\n[1-9]\\d* passed, 0 failed\n");
    }

    @Test
    void everyExampleWithAPipelineFileHasCasesThatPass() {
        Result result = command("", "test", "../examples");

        assertThat(result.exit()).as(result.output()).isZero();
        for (File example : new File("../examples").listFiles()) {
            // These two have their steps in Java and in manifests.
            if (!Set.of("java-dsl", "camel-k").contains(example.getName())) {
                assertThat(result.output()).contains(example.getPath() + File.separator);
            }
        }
    }

    @Test
    void saysHowResultsDiffer() throws IOException {
        Result result = test(DOUBLING, """
                - name: passes, whatever the order of members and the digits of a number
                  given: {key: k, value: {n: 1.25, id: 9007199254740993, zip: 007, text: "${x}"}}
                  expect: {value: {text: "${x}", zip: "007", id: 9007199254740993, n: 2.50}}
                - name: fields
                  given: {key: k, value: {n: 1, id: 9007199254740993, extra: null, list: [1, 2, 3]}}
                  expect: {key: null, value: {n: "2", id: 9007199254740992, gone: true, list: [2, 3]}}
                - name: one is lost
                  given:
                    - value: {n: 1}
                    - value: {n: 2, test: true}
                    - value: {n: 3}
                  expect: [{value: {n: 2}}, {value: {n: 4}}, {value: {n: 6}}]
                - name: one too many
                  given: [{value: {n: 1}}, {value: {n: x}}]
                  expect: []
                - name: another failure
                  given: [{value: {n: x}}]
                  failures: [{step: real}]
                """);

        assertThat(result).isEqualTo(new Result(1, """
                p.test.yaml
                  ok     passes, whatever the order of members and the digits of a number
                  FAILED fields (line 4)
                    result 1 differs
                      value.n: expected "2", but is 2
                      value.id: expected 9007199254740992, but is 9007199254740993
                      value.gone: expected true, but is missing
                      value.list[0]: not expected, but is 1
                      value.extra: not expected, but is null
                      key: not expected, but is "k"
                  FAILED one is lost (line 7)
                    result 2 is missing: {"value":{"n":4}}
                    step "real" dropped the record at line 10
                  FAILED one too many (line 13)
                    the record at line 14 failed: step "twice", field value.n: text of 1 character is not a number [bad-conversion]
                    result 1 is not expected: {"n":2}
                  FAILED another failure (line 16)
                    the record at line 17 failed: step "twice", field value.n: text of 1 character is not a number [bad-conversion]
                      expected step "real"
                1 passed, 4 failed
                """, ""));
    }

    @Test
    void theClockIsFixedInEveryLanguage() throws IOException {
        assertPasses("""
                - type: compute
                  configuration:
                    fields:
                      - {name: value.el, expression: "fn:now()"}
                      - {name: value.setting, expression: "${time:dateTimeToMilliseconds(time:now())}"}
                      - {name: value.sql, language: spark-sql, expression: "concat(current_timestamp(), ' ', current_date())"}
                      - {name: value.js, language: js, expression: "[Date.now(), new Date().toISOString(), new Date(0) instanceof Date].join()"}
                - type: columns
                  configuration:
                    output_columns:
                      - {name: el, datatype: {type: int64}}
                      - {name: setting, datatype: {type: int64}}
                      - {name: sql, datatype: {type: string}}
                      - {name: js, datatype: {type: string}}
                      - {name: at, datatype: {type: datetime, format: "2006", virtual: true, script: "new Date()"}}
                - type: aggregate
                  configuration:
                    script: |
                      function getGroupKey(message) { return 'all'; }
                      function canRelease(group) { return true; }
                      function aggregate(group) { return {Body: {...group[0].Body, released: Date.now()}}; }
                """, """
                - now: 1970-01-02T01:00:00+01:00
                  given: {value: {}}
                  expect:
                    value: {el: 86400000, setting: 86400000, sql: 1970-01-02 00:00:00 1970-01-02, released: 86400000,
                      js: "86400000,1970-01-02T00:00:00.000Z,true", at: 1970-01-02T00:00:00Z}
                """);
        assertThat(Long.parseLong(command("{}", "eval", "fn:now()").output().strip()))
                .isGreaterThan(1_000_000_000_000L);
    }

    @Test
    void aWaitLetsGroupsAndKeysExpireAndEachCaseStartsAfresh() throws IOException {
        String pipeline = """
                - {type: deduplicate, configuration: {fields: [n], ttl: 1h}}
                - {type: aggregate, configuration: {by: "'all'", timeout: 10m, fields: [{name: all, function: collect, expression: value.n}]}}
                """;
        assertPasses(pipeline, """
                - given: &day [{value: {n: 1}}, {wait: 9m}, {value: {n: 1}}, {value: {n: 2}}, {wait: 2h}, {value: {n: 1}}]
                  expect: {value: {all: [1, 2]}}
                - given: *day
                  flush: true
                  expect: [{value: {all: [1, 2]}}, {value: {all: [1]}}]
                """);
        assertThat(test(pipeline, "[{given: {value: {n: 1}}, expect: {key: all}}]")
                        .output())
                .contains("step \"aggregate-2\": 1 group still open; flush: true or a wait releases open groups");
    }

    @Test
    void callsGetCannedRepliesAndAreCompared() throws IOException {
        String pipeline = """
                - {type: enrich, configuration: {url: "http://127.0.0.1:1/a/#{value.id}?x=1", headers: {X-Id: "#{value.id}"}}}
                - {type: enrich, configuration: {endpoint: "sql:select 1?password=hidden", into: value.row}}
                """;
        assertPasses(pipeline, """
                replies:
                  - {url: "/a/x y?x=1", body: {found: 1.10}}
                  - {url: "http://127.0.0.1:1/a/broken*", text: "<html>"}
                  - {url: "sql:*", body: [1]}
                cases:
                  - given: {value: {id: x y}}
                    replies: {status: 429, times: 3}
                    expect: {value: {id: x y, found: 1.10, row: [1]}}
                    calls: [{}, {}, {}, {method: get, url: "/a/x%20y?x=1", headers: {x-id: x y}}, {url: "sql:select 1", body: {id: x y, found: 1.1}}]
                  - given: {value: {id: broken}}
                    failures: {code: bad-reply}
                """);
        assertThat(test(
                                pipeline,
                                "[{given: {value: {id: 1}}, replies: {url: 'sql:*'}, expect: {value: {id: 1}}, calls: {headers: {X-Id: 2}}}]")
                        .output())
                .isEqualTo("""
                p.test.yaml
                  FAILED case 1 (line 1)
                    no reply is given for GET http://127.0.0.1:1/a/1?x=1
                    call 1 differs
                      headers['X-Id']: expected "2", but is "1"
                    call 2 is not expected: sql:select 1
                0 passed, 1 failed
                """);
    }

    @Test
    void ignoresWhatDiffersFromRunToRun() throws IOException {
        String pipeline = "[{type: compute, configuration: {fields: [{name: value.id, expression: 'fn:uuid()'}]}}]";
        assertPasses(
                pipeline,
                "[{ignore: [value.id, value.list.at], given: {value: {list: [{at: 1, n: 1}]}}, expect: {value: {list: [{n: 1}]}}}]");
        assertThat(test(pipeline, "[{ignore: [value.id], given: {value: {idle: 1}}, expect: {value: {}}}]")
                        .exit())
                .isEqualTo(1);
    }

    @Test
    void recordsCrossTopicsAsBytesAndGoWhereTheyAreDispatched() throws IOException {
        String pipeline = """
                - {type: dispatch, input: in, output: rest, configuration: {routes: [{when: value.big, destination: big}]}}
                - {type: compute, input: big, output: out, configuration: {fields: [{name: value.from, expression: topicName}]}}
                """;
        assertPasses(pipeline, """
                - given: [{value: {big: true}}, {value: {}}, {topicName: big, value: {}}]
                  expect:
                    - {destinationTopic: out, value: {big: true, from: big}}
                    - {destinationTopic: rest, value: {}}
                    - {destinationTopic: out, value: {from: big}}
                """);
        assertThat(test(pipeline, "[{given: {topicName: bug, value: 1}, expect: []}]")
                        .output())
                .contains("does not read the topic bug", "did you mean big?");
    }

    @Test
    void aFailedRecordLeavesNoTraceInState() throws IOException {
        assertPasses(
                """
                - {type: deduplicate, configuration: {fields: [id]}}
                - {type: compute, configuration: {fields: [{name: value.n, expression: value.n + 1}]}}
                """,
                "[{given: [{value: {id: 1, n: x}}, {value: {id: 1, n: 1}}], expect: {value: {id: 1, n: 2}}, failures: {field: value.n}}]");
    }

    @Test
    void findsPipesAndDocumentsByName() throws IOException {
        file("hello.pipe", "echo hello");
        file("hello.test.yaml", "[{expect: {value: hello}}]");
        file("rows.json", """
                {"type": "csv", "settings": {"compression": "gzip", "output_columns": [{"name": "n", "datatype": {"type": "int8", "source": {"from_input_index": 0}}}]}}
                """);
        file(
                "rows.test.yml",
                "[{given: {value: \"1\\nx\\n3\"}, expect: [{value: {n: 1}}, {value: {n: 3}}], failures: {field: n}}]");

        assertThat(command("", "test", path("hello.pipe"), path("rows.json")).output())
                .endsWith("2 passed, 0 failed\n");
    }

    @Test
    void reportsEveryFaultOfATestFile() throws IOException {
        Result result = test(DOUBLING, """
                - given: {n: 1}
                  expct: []
                - now: tomorrow
                  ignore: [id]
                  given: {value: 1, eventTime: noon}
                  failures: {code: bad-conversoin}
                - given: {value: 1}
                """);

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.output())
                .contains(
                        "p.test.yaml:1:10: this says nothing of a record",
                        "did you mean expect?",
                        "p.test.yaml:3:8: now must be a time",
                        "did you mean value.id?",
                        "eventTime must be whole epoch millis",
                        "did you mean bad-conversion?",
                        "p.test.yaml:7:3: expect is required",
                        "0 passed, 0 failed, 1 could not run");
    }

    @Test
    void nothingToRunIsAWrongCall() throws IOException {
        assertThat(command("", "test", folder.toString()))
                .matches(result ->
                        result.exit() == 2 && result.messages().startsWith("there is no file named NAME.test.yaml"));
        assertThat(command("", "test", file("a.yaml", DOUBLING)))
                .isEqualTo(new Result(2, "", "a.yaml has no tests: they go in a.test.yaml beside it\n"));
        assertThat(test(DOUBLING, "[{name: one, given: {value: {}}, expect: []}]", "--only", "two")
                        .exit())
                .isEqualTo(2);
        assertThat(test(DOUBLING, "[{name: one, expect: []}]").output()).contains("the case gives no record");
    }

    @Test
    void writesAJUnitReportInWhichTextStaysText() throws Exception {
        Result result = test(DOUBLING, """
                - {name: "a <b> & \\"c\\" \\x01", given: {value: {n: 1}}, expect: {value: {n: 2}}}
                - {name: wrong, given: {value: {n: 1, t: "]]></failure>\\e"}}, expect: {value: {n: 2}}}
                - {name: broken, pipeline: absent.yaml, given: {value: 1}, expect: []}
                """, "--junit", path("reports/junit.xml"));

        Document report = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("reports/junit.xml").toFile());
        String summary = XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        "concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors, '|', //testcase[1]/@name, '|', //testcase[2]/failure, '|', //testcase[3]/error/@message)",
                        report);
        assertThat(result.exit()).isEqualTo(2);
        assertThat(summary.replace(folder + File.separator, ""))
                .isEqualTo(
                        "311|a <b> & \"c\" \\u0001|result 1 differs\n  value.t: not expected, but is \"]]></failure>\\u001b\"|cannot read absent.yaml: no such file or folder");
    }

    @Test
    void agreesWithRunOnRandomPipelines() throws IOException {
        List<String> steps = List.of(
                "{type: filter, configuration: {condition: value.n != 3}}",
                "{type: compute, configuration: {when: value.n > 1, fields: [{name: value.n, expression: value.n * 2}]}}",
                "{type: deduplicate, configuration: {fields: [n, g]}}",
                "{type: deduplicate, configuration: {when: value.g == 1, fields: [n]}}",
                "{type: dispatch, configuration: {routes: [{when: value.n == 4, destination: four}]}}",
                "{type: aggregate, configuration: {by: value.g, size: 3, fields: [{name: n, function: sum, expression: value.n}]}}",
                "{type: count, configuration: {by: value.n}}");
        Random random = new Random(4);
        for (int round = 0; round < 25; round++) {
            List<String> shuffled = new ArrayList<>(steps);
            Collections.shuffle(shuffled, random);
            String pipeline = shuffled.subList(0, 1 + random.nextInt(4)).toString();
            String input = random.ints(30, 0, 6)
                    .mapToObj(n -> "{\"n\":%d,\"g\":%d}\n".formatted(n, random.nextInt(3)))
                    .collect(Collectors.joining());
            file("in.jsonl", input);
            assertThat(run(pipeline, input, "--flush", "--output", path("out.jsonl"), "--errors", path("errors.jsonl"))
                            .exit())
                    .as(pipeline)
                    .isZero();

            assertPasses(
                    pipeline,
                    "[{flush: true, given: {file: in.jsonl}, expect: {file: out.jsonl}, failures: %s}]"
                            .formatted(Collections.nCopies(
                                    Files.readAllLines(folder.resolve("errors.jsonl"))
                                            .size(),
                                    "{}")));
        }
    }

    @Test
    void deadLettersGoOnToTheStepsThatReadThem() throws IOException {
        String pipeline = """
    errors: {on-failure: dead-letter}
    pipeline:
      - {type: compute, input: in, output: out, configuration: {fields: [{name: value.n, expression: value.n * 2}]}}
      - {type: compute, input: in-deadletter, output: mended, configuration: {fields: [{name: value.why, expression: properties.CamelTransformErrorCode}]}}
    """;
        assertPasses(
                pipeline,
                "[{given: {value: {n: x}}, failures: {on-failure: dead-letter}, expect: {destinationTopic: mended, value: {n: x, why: bad-conversion}}}]");
        assertThat(test(pipeline, "[{given: {value: {n: x}}, failures: {on-failure: skip}}]")
                        .output())
                .contains("expected on-failure skip; the policy is dead-letter");
    }

    @Test
    void aBodyIsComparedAsJsonAndAReplyThatMissesItsCallFails() throws IOException {
        String pipeline = "[{type: each, configuration: {url: 'http://127.0.0.1:1/x'}}]";
        assertPasses(pipeline, "[{given: [{value: hi}, {value: null}], calls: [{body: hi}, {body: null}]}]");
        assertThat(test(pipeline, "[{given: {value: 1}, replies: {url: /y, status: 500}, expect: {value: 1}}]")
                        .output())
                .contains(
                        "no reply is given for POST http://127.0.0.1:1/x",
                        "no call fits the reply for /y",
                        "steps that end in each give no result");
    }

    @Test
    void anIgnoredFieldThatIsExpectedMustBeThere() throws IOException {
        assertPasses("[{type: flatten}]", "[{ignore: value.id, given: {value: {id: 1}}, expect: {value: {id: any}}}]");
        assertThat(test("[{type: flatten}]", "[{ignore: value.id, given: {value: {}}, expect: {value: {id: any}}}]")
                        .output())
                .contains("value.id: expected \"any\", but is missing");
    }

    @Test
    void takesParametersAsAPipelineWritesThemAndCredentialsFromAFile() throws IOException {
        Result result = test("""
    - type: each
      configuration:
        url: "http://127.0.0.1:1/${globals.path}"
        headers: {A: "${secrets.api}", B: "${credential:get('properties', 'all', 'login')}"}
    """, """
    - parameters: {globals: {path: x}, secrets: {api: sesame}}
      given: {value: !!str 12}
      calls: {url: /x, body: "12", headers: {A: sesame, B: someone}}
    """, "--properties", file("test.properties", "login=someone"));

        assertThat(result.exit()).as(result.output()).isZero();
    }

    @Test
    void eachEnvelopeInAFileChoosesItsInput() throws IOException {
        file("both.jsonl", """
    {"topicName":"left","key":1,"value":{"a":1}}
    {"topicName":"right","key":1,"value":{"b":1}}
    """);
        assertPasses(
                "[{type: join, input: left, output: out, configuration: {with: right}}]",
                "[{given: {file: both.jsonl, envelope: true}, expect: {value: {a: 1, b: 1}}}]");
    }

    @Test
    void comparesFilesByTheirContentAndNumbersTheResults() throws IOException {
        file("in.csv", "title\nn;t\n1;a\n2;b\n3;c\n");
        file("out.jsonl", "{\"n\":2,\"t\":\"a\"}\n{\"t\":\"b\",\"n\":4.0}\n{\"n\":6,\"t\":\"c\u200b\"}");

        assertThat(test(DOUBLING, """
    - {given: {file: in.csv, delimiter: ";", skip-lines: 1}, expect: {file: out.jsonl}}
    - {given: {file: "a\\0"}, expect: []}
    """).output())
                .contains(
                        "(line 1)\n    result 3 differs\n      value.t: expected \"c\\u200b\", but is \"c\"\n  ERROR",
                        "this is no name of a file");
    }

    @Test
    void aGroupThatTimesOutIsNotTakenForTheLastRecord() throws IOException {
        assertThat(test(
                                "[{type: aggregate, configuration: {timeout: 1m, fields: [{name: n, function: count}]}}, {type: drop}]",
                                "[{given: [{key: k, value: 1}, {wait: 2m}], expect: {key: k}}]")
                        .output())
                .contains("dropped a record that a wait released");
    }
}
