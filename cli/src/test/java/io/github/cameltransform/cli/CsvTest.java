package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** CSV with a header line, in and out of any pipeline. */
class CsvTest extends CommandTestSupport {
    private static final String TOTAL = """
        - {type: compute, configuration: {fields: [{name: value.total, expression: "value.price * 2", type: INT32}]}}
        - {type: select, configuration: {fields: [id, total]}}
        """;
    private static final String PASS = "- {type: filter, configuration: {condition: 'true'}}";
    private static final String TOTALS = "{\"id\":\"007\",\"total\":8}\n{\"id\":\"b\",\"total\":10}\n";

    private Result csv(String pipeline, String text, String... options) throws IOException {
        return run(
                pipeline,
                "",
                Stream.concat(Stream.of("--input", file("in.csv", text)), Stream.of(options))
                        .toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,price\n007,4\nb,5\n",
                "\uFEFF\"id\",price\r\n007,4\r\nb,5",
                "id,price\r007,4\rb,5\r",
                "\n  \nid,price\n\n007,4\n\nb,5\n\n",
                " ID ,\u00A0Price\n007,4\nb,5\n",
                "id, \"price\"\n\"007\",4\nb,5\n",
                "id,price,,\n007,4,,\nb,5\n",
                "id,price\n007,4,\nb,5,\n",
                ",\nid,price\n007,4\n,\nb,5\n",
                "price, id\n4, \"007\"\n5, b\n"
            })
    void aFileAsPeopleSaveItGivesTheSameResult(String text) throws IOException {
        assertThat(csv(TOTAL, text).output()).isEqualTo(TOTALS);
    }

    @Test
    void anotherDelimiterOrATitleIsNamedAndHasAnOption() throws IOException {
        String semicolons = "id;price\n007;4\nb;5\n";
        String titled = "Prices \"new\n\nid,price\n007,4\nb,5\n";

        assertThat(csv(TOTAL, semicolons).messages()).startsWith("in.csv:1: ").contains("give --delimiter ';'");
        assertThat(csv(TOTAL, "Prices\n" + semicolons).messages()).contains("--delimiter", "--skip-lines");
        assertThat(csv(TOTAL, "\"id\";\"price\"\n").messages()).contains("';' follows", "--delimiter");
        assertThat(csv(TOTAL, semicolons, "--delimiter", ";").output()).isEqualTo(TOTALS);
        assertThat(csv(TOTAL, semicolons.replace(';', '\t'), "--delimiter", "tab")
                        .output())
                .isEqualTo(TOTALS);
        assertThat(run(TOTAL, semicolons.replace(';', '\t'), "--input-format", "tsv")
                        .output())
                .isEqualTo(TOTALS);
        assertThat(csv(TOTAL, titled))
                .matches(result -> result.exit() == 1
                        && result.output().isEmpty()
                        && result.messages().contains("--skip-lines"));
        assertThat(csv(TOTAL, titled, "--skip-lines", "1").output()).isEqualTo(TOTALS);
    }

    @Test
    void aMalformedRowFailsAloneWithItsLine() throws IOException {
        Result result = csv(TOTAL, "id,price\n\"0\n\",1,2\n\"a\"b,1\nshort\nb,5\n\"open,1\n");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.output()).isEqualTo("{\"id\":\"b\",\"total\":10}\n");
        assertThat(result.messages().lines())
                .containsExactly(
                        "in.csv:2: the row has 3 fields, but the header on line 1 has 2; if that line is a title, give --skip-lines [bad-row]",
                        "in.csv:4: the quotes of field 1 are not closed, or text follows them [bad-row]",
                        "in.csv:5: the row has 1 field, but the header on line 1 has 2 [bad-row]",
                        "in.csv:7: the quotes of field 1 are not closed, or text follows them [bad-row]",
                        "read 5, written 1, filtered 0, failed 4");
    }

    @Test
    void refusesWhatItWouldMisread() throws IOException {
        assertThat(csv(PASS, "a,b,a\n1,2,3\n").messages())
                .startsWith("in.csv:1: fields 1 and 3 of the header have the same name");
        Files.writeString(folder.resolve("old.csv"), "city\nZürich\n", ISO_8859_1);
        assertThat(run(PASS, "", "--input", path("old.csv")).messages()).startsWith("old.csv:2: the row is not UTF-8");
        assertThat(csv(TOTAL, "Price,PRICE\n1,2\n").messages()).contains("several other letter cases");
        assertThat(run(PASS, "1", "--delimiter", ";").exit()).isEqualTo(2);
    }

    @Test
    void anEditTakesThePlaceOfTheColumnInAnotherLetterCase() throws IOException {
        assertThat(csv(
                                "- {type: compute, configuration: {fields: [{name: value.city, expression: 'fn:uppercase(value.city)'}]}}\n- {type: drop-fields, configuration: {fields: [card]}}",
                                "City,CARD,N\noslo,1234,5\n")
                        .output())
                .isEqualTo("{\"city\":\"OSLO\",\"N\":\"5\"}\n");
        assertThat(csv(
                                "- {type: select, language: spark-sql, configuration: {fields: ['upper(CITY) AS c']}}",
                                "City,N\noslo,5\n")
                        .output())
                .isEqualTo("{\"c\":\"OSLO\"}\n");
    }

    @Test
    void allSpellingsMeanOneFieldAndItCanBeRenamed() throws IOException {
        String set =
                "- {type: compute, configuration: {%s fields: [{name: value.%s, expression: 'value.Card + 1'}]}}\n";
        String drop = "- {type: drop-fields, configuration: {fields: [%s]}}";

        assertThat(csv(set.formatted("", "Card") + drop.formatted("card"), "Card,n\n1,2")
                        .output())
                .isEqualTo("{\"n\":\"2\"}\n");
        assertThat(csv(set.formatted("", "card") + set.formatted("", "CARD") + drop.formatted("Card"), "Card,n\n1,2")
                        .output())
                .isEqualTo("{\"card\":3,\"n\":\"2\"}\n");
        assertThat(csv(set.formatted("when: value.card > 1,", "card"), "Card\n1\n2", "--output-format", "csv")
                        .output())
                .isEqualTo("Card\n1\n3\n");
    }

    @Test
    void pipesAndGroupsTakeItsNumbersAsNumbers() throws IOException {
        assertThat(pipe(
                                "grep [ .n > 50 && .ok == true ]",
                                "n,ok\n9,true\n100,TRUE\n100,false\n",
                                "--input-format",
                                "csv")
                        .output())
                .isEqualTo("{\"n\":\"100\",\"ok\":\"TRUE\"}\n");
        assertThat(csv(
                                "- {type: aggregate, configuration: {size: 3, fields: [{name: most, function: max, expression: value.n}]}}",
                                "id,n\na,9\nb,100\nc,\n",
                                "--no-envelope")
                        .output())
                .isEqualTo("{\"most\":100}\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "- {type: drop-fields, configuration: {fields: [id]}}\n"})
    void flatteningStillFindsANameInAnotherLetterCase(String before) throws IOException {
        String columns =
                "- {type: columns, configuration: {format_details: {flattening: {active: true, map_flattening_strategy: {left: .}}}, output_columns: [{name: price, datatype: {type: int8}}]}}";

        assertThat(csv(before + columns, "Id,Price\na,4").output()).isEqualTo("{\"price\":4}\n");
    }

    @Test
    void writesCsvInWhichTextStaysText() throws IOException {
        Result result = run(PASS, """
            {"=name":"=1+1","n":-19.90,"nested":{"a":[1]}}
            {"n":"-5","=name":" @SUM(A1)"}
            {"=name":"+47 22","n":"-1+1","nested":"x\\r=1","unset":null}
            """, "--output-format", "csv");

        assertThat(result.output())
                .isEqualTo(
                        "'=name,n,nested\n'=1+1,-19.90,\"{\"\"a\"\":[1]}\"\n' @SUM(A1),-5,\n'+47 22,'-1+1,\"x\r=1\"\n");
    }

    @Test
    void aFieldThatTheHeaderLacksFailsItsRecord() throws IOException {
        Result result = run(PASS, "{\"a\":1}\n{\"a\":2,\"b\":3}\n", "--output", path("out.tsv"));

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.messages()).startsWith("standard input:2: field b: the CSV header");
        assertThat(folder.resolve("out.tsv")).hasContent("a\n1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv.gz", "csv.bz2"})
    void aLargeFileKeepsOneHeaderAndItsOrder(String extension) throws IOException {
        String lines = IntStream.range(0, 60_000)
                .mapToObj(n -> "{\"n\":\"" + n + "\",\"text\":\"a,\\\"\\n\"}\n")
                .collect(Collectors.joining());

        run(PASS, lines, "--output", path("big." + extension));

        assertThat(run(PASS, "", "--input", path("big." + extension)).output()).isEqualTo(lines);
    }

    @Test
    void keyedStepsReadAndWriteCsv() throws IOException {
        assertThat(pipe("cat | wc -b .city", "city\nOslo\nOslo\n", "--input-format", "csv", "--output-format", "csv")
                        .output())
                .startsWith("key,value,properties,")
                .contains("\nOslo,");
    }
}
