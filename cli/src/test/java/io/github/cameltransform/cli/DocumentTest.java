package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.format.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hydrolix transform documents through the command. */
class DocumentTest extends CommandTestSupport {
    private static final String TWO_FIELDS = """
        {"name": "log", "type": "csv", "settings": {%s "output_columns": [
          {"name": "word", "position": 0, "datatype": {"type": "string"}},
          {"name": "n", "position": 1, "datatype": {"type": "uint8"}}]}}""";

    private Result document(String text, String input, String... options) throws IOException {
        return command(
                input,
                Stream.concat(Stream.of("run", file("t.json", text)), Stream.of(options))
                        .toArray(String[]::new));
    }

    /** Columns and rows are written with single quotes, and a script's own as backticks. */
    private Result json(String columns, String rows) throws IOException {
        return document(
                ("{'settings': {'output_columns': [" + columns + "]}}").replace('\'', '"'), rows.replace('\'', '"'));
    }

    private String value(String datatype, String given) throws IOException {
        Result result = json("{'name': 'v', 'datatype': {" + datatype + "}}", "{'v': " + given + "}");
        return result.exit() == 0
                ? result.output().strip().replaceAll("^\\{\"v\":|}$", "").replace('"', '\'')
                : "exit " + result.exit();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        'type': 'uint64' | '18446744073709551615' | 18446744073709551615
        'type': 'uint64' | 18446744073709551616 | exit 1
        'type': 'int64' | '-9223372036854775808' | -9223372036854775808
        'type': 'int8' | 1.2e2 | 120
        'type': 'int8' | '1e2' | exit 1
        'type': 'int8' | true | exit 1
        'type': 'int8' | 1e999999999 | exit 1
        'type': 'double' | 1e999 | exit 1
        'type': 'double' | 'NaN' | exit 1
        'type': 'bool' | 'FALSE' | false
        'type': 'boolean' | 'no' | true
        'type': 'string' | 19.90 | '19.90'
        'type': 'string' | '' | ''
        'type': 'string', 'default': 'x' | '' | 'x'
        'type': 'ip' | '::ffff:192.0.2.1' | '::ffff:192.0.2.1'
        'type': 'ip' | 'localhost' | exit 1
        'type': 'ip' | '192.0.2.01' | exit 1
        'type': 'ip' | '1:2:3:4:5:6:7' | exit 1
        'type': 'epoch', 'format': 'ms' | -1 | '1969-12-31T23:59:59Z'
        'type': 'epoch', 'format': 's' | 1e30 | exit 1
        'type': 'datetime', 'format': '1/2/06 3:04 PM' | '3/9/69 12:05 AM' | '1969-03-09T00:05:00Z'
        'type': 'datetime', 'format': '2006 002' | '2024 060' | '2024-02-29T00:00:00Z'
        'type': 'datetime', 'format': '15:04' | '7:30' | '0000-01-01T07:30:00Z'
        'type': 'datetime', 'format': 'yyyy-MM-dd' | 1 | exit 2
        'type': 'array' | [19.90, {'a': null}] | [19.90,{'a':null}]
        'type': 'array', 'elements': [{'type': 'int8'}] | '[1, 2]' | [1,2]
        'type': 'map', 'elements': [{'type': 'int8'}, {'type': 'bool'}] | {'01': 0, '1': 1} | exit 1
        'type': 'string', 'limits': {'max': 2, 'action': 'clamp'} | '🙂🙂🙂' | '🙂🙂'
        'type': 'double', 'limits': {'min': 0.5} | 0.25 | exit 1
        'type': 'bool', 'limits': {'min': 1} | 1 | exit 2
        'type': 'int8', 'default': 300 | 1 | exit 2
        'type': 'string', 'primary': true | 1 | exit 2
        'type': 'string', 'source': {'from_variable': 'x'} | 1 | exit 2
        'type': 'uint64', 'script': '2n ** 64n - 1n' | 1 | 18446744073709551615
        'type': 'uint64', 'script': '2 ** 63' | 1 | 9223372036854775808
        'type': 'datetime', 'format': '(?P<second>[[:digit:]]+),(?P<millisecond>.+)', 'resolution': 'ms' | '12,012999' | '0000-01-01T00:00:12.012Z'
        'type': 'double', 'script': '0 / 0' | 1 | exit 1
        'type': 'string', 'script': 'undefined' | 1 | null
        'type': 'string', 'script': '`${1 + 1}`' | 1 | '2'
        'type': 'datetime', 'format': '02.01.2006', 'script': '`09.03.2024`' | 1 | '2024-03-09T00:00:00Z'
        'type': 'array', 'elements': [{'type': 'epoch', 'format': 's'}], 'script': '[new Date(1500), 2]' | 1 | ['1970-01-01T00:00:01Z','1970-01-01T00:00:02Z']
        """)
    void convertsAValue(String datatype, String given, String expected) throws IOException {
        assertThat(value(datatype, given)).isEqualTo(expected);
    }

    @Test
    void aScriptSeesTypedValuesHoweverItReachesThem() throws IOException {
        Result result = json("""
            {'name': 'id', 'datatype': {'type': 'uint64', 'suppress': true}},
            {'name': 'none', 'datatype': {'type': 'epoch', 'format': 's', 'suppress': true}},
            {'name': 'deep', 'datatype': {'type': 'map', 'suppress': true, 'elements': [{'type': 'string'}, {'type': 'epoch', 'format': 'ms'}]}},
            {'name': 'next', 'datatype': {'type': 'uint64', 'script': 'row.id + 1n'}},
            {'name': 'seen', 'datatype': {'type': 'string', 'script': '[row[`no` + `ne`] === null, row.deep.at.getTime(), Object.keys(row).length].join()'}}""", "{'id': 9007199254740993, 'deep': {'at': 1234}}");

        assertThat(result.output())
                .as(result.messages())
                .isEqualTo("{\"next\":9007199254740994,\"seen\":\"true,1234,5\"}\n");
    }

    @Test
    void catchAllKeepsWhatNoColumnNames() throws IOException {
        Result result = json("""
            {'name': 'host', 'datatype': {'type': 'string', 'source': {'from_input_field': 'h'}}},
            {'name': 'secret', 'datatype': {'type': 'string', 'ignore': true}},
            {'name': 'rest', 'datatype': {'type': 'string', 'catch_all': true}}""", "{'h': 'a', 'secret': 1, 'host': 'b', 'rest': [1.50, 2]}");

        assertThat(result.output())
                .isEqualTo("{\"host\":\"a\",\"rest\":\"{\\\"host\\\":\\\"b\\\",\\\"rest\\\":\\\"[1.50,2]\\\"}\"}\n");
    }

    @Test
    void aRowThatDoesNotFitIsReportedAndTheRunGoesOn() throws IOException {
        assertThat(document(TWO_FIELDS.formatted(""), "a,1\nb,many\nc,3\n"))
                .isEqualTo(new Result(1, "{\"word\":\"a\",\"n\":1}\n{\"word\":\"c\",\"n\":3}\n", """
            standard input:2: step "log", field n: text of 4 characters is not a whole number, as uint8 needs [bad-conversion]
            read 3, written 2, filtered 0, failed 1
            """));
    }

    @Test
    void aChosenPolicyApplies() throws IOException {
        assertThat(document(TWO_FIELDS.formatted(""), "b,many\nc,3\n", "--errors", path("errors"))
                        .exit())
                .isZero();
        assertThat(folder.resolve("errors")).content().contains("\"line\":1", "\"field\":\"n\"", "\"text\":\"b,many\"");

        Result stopped = run(
                "{errors: {on-failure: fail}, pipeline: [{type: columns, configuration: {document: t.json}}]}",
                "b,many\nc,3\n");
        assertThat(stopped.exit()).isEqualTo(1);
        assertThat(stopped.output()).isEmpty();
    }

    @Test
    void anotherDelimiterIsNamedAndHasAnOption() throws IOException {
        String document = TWO_FIELDS.formatted("\"format_details\": {\"skip_head\": 1},");

        assertThat(document(document, "word;n\na;1\n").messages()).contains("one field with a ';'");
        assertThat(document(document, "Title\n\nword;n\r\na;1\r\n", "--delimiter", ";", "--skip-lines", "1")
                        .output())
                .isEqualTo("{\"word\":\"a\",\"n\":1}\n");
    }

    @Test
    void compressedInputThatIsCutOffIsAnErrorUnderAnyPolicy() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream stream = Compression.ZLIB.compress(bytes)) {
            stream.write("word,123\n".repeat(1000).getBytes(UTF_8));
        }
        Files.write(folder.resolve("cut"), Arrays.copyOf(bytes.toByteArray(), bytes.size() - 8));

        Result result = document(
                TWO_FIELDS.formatted("\"compression\": \"zip\","),
                "",
                "--input",
                path("cut"),
                "--errors",
                path("errors"));

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.messages()).contains("the zlib data is cut off");
        assertThat(result.output().lines()).containsOnly("{\"word\":\"word\",\"n\":123}");
    }

    @Test
    void theLinesOfATopicAreMessagesThatHoldRows() throws IOException {
        file("t.json", TWO_FIELDS.formatted(""));
        file("logs.jsonl", "{\"key\":\"k\",\"value\":\"a,1\\nb,x\\nc,3\"}\n");

        Result result = run(
                "{errors: {on-failure: dead-letter}, pipeline: [{type: columns, input: logs, configuration: {document: t.json}}]}",
                "",
                "--topics",
                folder.toString(),
                "--envelope");

        assertThat(result.output().lines())
                .hasSize(2)
                .allMatch(line -> line.startsWith("{\"key\":\"k\",\"value\":{\"word\""));
        assertThat(folder.resolve("logs-deadletter.jsonl")).content().startsWith("{\"key\":\"k\",\"value\":\"b,x\"");
    }

    @Test
    void nothingIsLostToAStrayQuoteACutLineOrAClashOfNames() throws IOException {
        assertThat(document(TWO_FIELDS.formatted("\"format_details\": {\"skip_head\": 1},"), "word,\"n\na,1\n")
                        .messages())
                .startsWith("standard input:1: a row that skip_head");
        assertThat(json("{'name': 'a', 'datatype': {'type': 'int8'}}", "{'a':1,'x':[1\n{'a':2}\n")
                        .output())
                .isEqualTo("{\"a\":2}\n");

        Result clash = document("""
        {"settings": {"format_details": {"flattening": {"active": true, "map_flattening_strategy": {"left": "."}}},
          "output_columns": [{"name": "a.b", "datatype": {"type": "int8"}}]}}""", "{\"a\":{\"b\":1},\"a.b\":2}\n{\"a\":{\"b\":3,\"c\":4},\"a.c\":5}");
        assertThat(clash.output()).isEqualTo("{\"a.b\":3}\n");
        assertThat(clash.messages()).contains("field a.b: flattening gives two values this name");
    }

    @Test
    void aDocumentThatAPipelineNamesIsNoOutput() throws IOException {
        String document = file("t.json", TWO_FIELDS.formatted(""));

        assertThat(run("[{type: columns, configuration: {document: t.json}}]", "", "--errors", document)
                        .exit())
                .isEqualTo(2);
        assertThat(Path.of(document)).isNotEmptyFile();
    }

    @Test
    void aBadFirehoseRecordCostsNoOther() throws IOException {
        String data = Base64.getEncoder().encodeToString("{\"v\":1}{\"v\":2}".getBytes(UTF_8));

        Result result = document(
                "{\"settings\": {\"format_details\": {\"subtype\": \"firehose\"}, \"output_columns\": [{\"name\": \"v\", \"datatype\": {\"type\": \"int8\"}}, {\"name\": \"requestId\", \"datatype\": {\"type\": \"string\"}}]}}",
                "{\"requestId\": \"r\", \"records\": [{\"data\": \"?\"}, {\"data\": \"" + data + "\"}]}\n{}");

        assertThat(result.output()).isEqualTo("{\"v\":1,\"requestId\":\"r\"}\n{\"v\":2,\"requestId\":\"r\"}\n");
        assertThat(result.messages()).contains("Firehose record 1: its data is not Base64", "input:2: ", "failed 2");
    }

    @Test
    void reportsEveryFaultOfADocumentWithItsPlace() throws IOException {
        Result result = document("""
            {"settings": {
              "sql_transform": "SELECT 1",
              "format_details": {"subtype": "cloudwatch"},
              "output_columns": [{"name": "n", "datatype": {"type": "unit8", "virtaul": true}}]}}""", "");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.messages())
                .contains(
                        "t.json:2:21: sql_transform is ClickHouse SQL",
                        "t.json:3:34: the subtype cloudwatch is not implemented",
                        "did you mean uint8?",
                        "did you mean virtual?");
        assertThat(document("{\"settings\": {\n\"output_columns\": [}", "").messages())
                .startsWith("t.json:2:20: this is not JSON")
                .hasLineCount(3);
    }
}
