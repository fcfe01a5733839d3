package io.github.cameltransform.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckSampleTest extends CommandTestSupport {
    private static final String ORDERS = """
            {"id":1,"kind":"sale","total":5,"note":null,"none":[],"user-agent":"x","customer":{"name":"A"},"items":[{"sku":"a","count":1}]}
            {"id":2,"kind":"sale","total":7,"rare":1,"customer":null,"items":[]}
            """;
    private static final Pattern FINDING =
            Pattern.compile("(?m)^\\S+ (?:warning|note): (.*?) \\(step .*\\n(.*)\\n(.*?)(\\^+) ?(.*)$");

    private Result check(String name, String pipeline, String sample, String... options) throws IOException {
        return command(
                "",
                Stream.concat(
                                Stream.of("check", file(name, pipeline), "--input", file("s.jsonl", sample)),
                                Stream.of(options))
                        .toArray(String[]::new));
    }

    /** For a missing field, the text above the carets and the near name. For anything else, the message. */
    private static List<String> findings(Result result) {
        assertThat(result.exit()).as(result.messages()).isZero();
        List<String> findings = FINDING.matcher(result.messages())
                .results()
                .map(found -> found.group(1).startsWith("no sample record has ")
                        ? found.group(2)
                                        .substring(
                                                found.group(3).length(),
                                                found.group(3).length()
                                                        + found.group(4).length())
                                + found.group(5).replaceFirst("did you mean (.*)\\?", " -> $1")
                        : found.group(1))
                .toList();
        assertThat(result.messages().lines()).hasSize(3 * findings.size());
        return findings;
    }

    private List<String> findings(String pipeline) throws IOException {
        return findings(check("p.yaml", pipeline, ORDERS));
    }

    private List<String> inExpression(String language, String expression) throws IOException {
        return findings("""
                - type: compute
                  configuration:
                    fields:
                      - name: value.result
                        language: %s
                        expression: >-
                          %s
                """.formatted(language, expression));
    }

    @Test
    void pointsAtTheNameThatNoRecordHas() throws IOException {
        String pipeline = "- {type: filter, configuration: {condition: empty value.customer.nmae}}\n";
        assertThat(check("p.yaml", pipeline, ORDERS)).isEqualTo(new Result(0, "", """
                p.yaml:1:66: warning: no sample record has value.customer.nmae here (step "filter-1") [unknown-field]
                  1 | - {type: filter, configuration: {condition: empty value.customer.nmae}}
                    |                                                                  ^^^^ did you mean name?
                """));
        assertThat(check("p.yaml", pipeline, ORDERS, "--strict").exit()).isEqualTo(2);
    }

    @Test
    void followsThePathsOfEl() throws IOException {
        assertThat(
                        inExpression(
                                "el",
                                "[value.Total, value['user-agnt'], value.items[0].skuu, value.items[value.id].cuont, value.far.away]"))
                .containsExactly("Total -> total", "user-agnt -> user-agent", "skuu -> sku", "cuont -> count", "far");
        assertThat(inExpression("el", "fn:filter(value.items, 'record.cont > value.idd || record.count > 0')"))
                .containsExactly("cont -> count", "idd -> id");
        assertThat(
                        inExpression(
                                "el",
                                "[value.rare, value.note, value.note.x, value.none[0].x, value.items[7].sku, value[value.kind], fn:length(fn:str(value.kind.bytes))]"))
                .isEmpty();
    }

    @Test
    void followsTheColumnsOfSparkSqlInAnyCase() throws IOException {
        assertThat(
                        inExpression(
                                "spark-sql",
                                "concat(ID, Customer.Nmae, `user-agnt`, size(filter(items, x -> x.count > totl)), size(items.SKU), size(items.sk))"))
                .containsExactly("Nmae -> name", "user-agnt -> user-agent", "totl -> total", "sk -> sku");
    }

    @Test
    void saysNothingOfScripts() throws IOException {
        assertThat(inExpression("simple", "${body[totl]}")).isEmpty();
    }

    @Test
    void seesEachRecordAsItGetsThere() throws IOException {
        assertThat(findings("""
                - type: compute
                  configuration:
                    fields:
                      - {name: value.net, expression: value.total + value.gross}
                      - {name: value.gross, expression: value.net * 2}
                - {type: drop-fields, configuration: {fields: [total]}}
                - {type: flatten}
                - {type: filter, configuration: {condition: "[value.gross, value.total, value.customer_name] != null"}}
                """)).containsExactly("gross", "total");
    }

    @Test
    void checksTheOptionsThatNameFields() throws IOException {
        assertThat(findings("""
                - {type: drop-fields, configuration: {fields: [items.sku, value.customer.nam, nowhere]}}
                - {type: deduplicate, configuration: {fields: [id, value.kidn]}}
                - {type: each, configuration: {url: "http://localhost/#{value.id}", body: '[#{value.rar}]'}}
                - {type: select, configuration: {fields: [id, kind, total, custmer]}}
                - {type: select, configuration: {language: spark-sql, fields: [KIND, totl, "idd AS id"]}}
                - type: aggregate
                  configuration:
                    by: value.kin
                    until-result: value.amount > 9 || value.amont > 9
                    fields: [{name: amount, function: sum, expression: value.di}]
                - {type: count, configuration: {by: value.amounts}}
                """))
                .containsExactly(
                        "nam -> name",
                        "nowhere",
                        "kidn -> kind",
                        "rar -> rare",
                        "custmer -> customer",
                        "totl -> total",
                        "idd -> id",
                        "kin -> kind",
                        "amont -> amount",
                        "di -> id",
                        "amounts -> amount");
    }

    @Test
    void checksPipesButNotTheRepliesInTheirBlocks() throws IOException {
        assertThat(findings(check("p.pipe", """
                grep [ .totl > 1 || .id > 0 ]
                | enrich { r -> echo "{\\"made\\": #{$r.idd}}" | cut .made .other }
                | cut .made .kind customer.nme
                | wc -b .knd
                """, ORDERS)))
                .containsExactly("totl -> total", "idd -> id", "nme -> name", "knd -> kind");
    }

    @Test
    void checksTheSourcesOfColumns() throws IOException {
        assertThat(findings(check("p.json", """
                {"type": "json", "settings": {
                  "format_details": {"flattening": {"active": true, "map_flattening_strategy": {"left": "_"}}},
                  "output_columns": [
                    {"name": "idd", "datatype": {"type": "string"}},
                    {"name": "customer_name", "datatype": {"type": "string"}},
                    {"name": "a", "datatype": {"type": "string", "source": {"from_input_field": "knd"}}},
                    {"name": "b", "datatype": {"type": "string", "source": {"from_json_pointers": ["/old", "/items/0/sku"]}}},
                    {"name": "c", "datatype": {"type": "string", "source": {"from_json_pointers": ["/items/0/skuu"]}}},
                    {"name": "d", "datatype": {"type": "string", "virtual": true, "default": "x"}},
                    {"name": "rest", "datatype": {"type": "string", "catch_all": true}}]}}
                """, ORDERS))).containsExactly("idd -> id", "knd -> kind", "skuu -> sku");
    }

    @Test
    void aNameInTheSampleCannotSteerTheTerminal() throws IOException {
        assertThat(findings(check("p.pipe", "cut .total", "{\"tot\\u001bal\":1}")))
                .containsExactly("total -> tot\\u001bal");
    }

    @Test
    void aHeaderOfCsvMatchesInAnyCase() throws IOException {
        assertThat(findings(check(
                        "p.pipe",
                        "cut .name .prise",
                        "Name;Price\na;1\n",
                        "--input-format",
                        "csv",
                        "--delimiter",
                        ";")))
                .containsExactly("prise -> Price");
    }

    @Test
    void speaksOfKeysAndPropertiesOnlyWithEnvelopes() throws IOException {
        String pipeline = """
                - {type: filter, configuration: {condition: "[key.id, key.di, properties.trace.id, properties.lng] != null"}}
                - {type: each, configuration: {url: "http://localhost/#{key.id}"}}
                - {type: merge-key-value}
                - {type: select, configuration: {fields: [id]}}
                """;
        assertThat(findings(check("p.yaml", pipeline, "{\"a\":1}")))
                .containsExactly(
                        "a sample has keys and properties only with --envelope, so the fields of later steps are not checked");
        assertThat(findings(check(
                        "p.yaml",
                        pipeline,
                        "{\"key\":{\"id\":1},\"value\":{},\"properties\":{\"trace.id\":\"x\",\"lang\":\"en\"}}",
                        "--envelope")))
                .containsExactly("di -> id", "lng -> lang");
    }

    @Test
    void saysNothingAfterAnUnknownReply() throws IOException {
        assertThat(findings("""
                - {type: enrich, output: rich, configuration: {url: "http://localhost/?a=#{value.idd + 1}"}}
                - {type: compute, configuration: {fields: [{name: value.a, expression: value.totals, optional: false}]}}
                """))
                .containsExactly("the reply is unknown, so the fields of later steps are not checked", "idd -> id");
    }

    @ParameterizedTest
    @ValueSource(strings = {"into: value.shop", "fields: [shop.city, shop.zip]"})
    void checksWhatAReplyCannotHaveSet(String option) throws IOException {
        assertThat(findings("""
                - {type: enrich, configuration: {url: "http://localhost/", %s}}
                - {type: filter, configuration: {condition: "value.shop.city == 'Oslo' || value.id == 1 || value.totl > 0"}}
                - type: compute
                  configuration:
                    fields:
                      - {name: value.payer, expression: "fn:coalesce(value.shop, value.customer)"}
                      - {name: value.zip, expression: value.payer.zip + value.rare + value.customer.nme}
                - {type: flatten}
                - {type: compute, configuration: {fields: [{name: value.a, expression: value.shop_zip, optional: false}]}}
                """.formatted(option)))
                .containsExactly(
                        "the reply is unknown, so in later steps the fields that come from it are not checked",
                        "totl -> total",
                        "nme -> name");
    }

    @Test
    void aFieldThatFailsHidesNoSlipInALaterOne() throws IOException {
        assertThat(findings("""
                - type: compute
                  configuration:
                    fields:
                      - {name: value.a, expression: value.kind * 2}
                      - {name: value.b, expression: value.a.x + value.totl}
                """)).hasSize(2).endsWith("totl -> total");
    }

    @Test
    void followsTheVariablesOfLambdas() throws IOException {
        assertThat(
                        inExpression(
                                "spark-sql",
                                "concat(size(filter(items, (x, i) -> x.cont > i AND exists(array(customer), x -> x.name = 'A'))), aggregate(items, 0L, (sum, x) -> sum + x.COUNT + x.skuu))"))
                .containsExactly("cont -> count", "skuu -> sku");
    }

    @Test
    void checksTheColumnsThatAScriptNames() throws IOException {
        assertThat(findings(check("p.json", """
                {"settings": {"output_columns": [
                  {"name": "total", "datatype": {"type": "int32"}},
                  {"name": "a", "datatype": {"type": "bool", "script": "row.hasOwnProperty('id') || row['totl'] > row.total || row.kind"}}]}}
                """, ORDERS))).containsExactly("totl -> total", "kind");
    }

    @Test
    void explainsTheUsualSlipsOfACall() throws IOException {
        assertThat(inExpression("spark-sql", "value.total"))
                .containsExactly("valuethis path starts inside the value, so leave out value.");
        assertThat(check("p.pipe", "cut .total", "{\"key\":1,\"value\":{\"total\":1}}")
                        .messages())
                .contains("^ if the lines are envelopes, give --envelope");
        assertThat(command("", "check", path("p.pipe"), path("s.jsonl")))
                .isEqualTo(new Result(2, "", "s.jsonl holds records, not a pipeline; give a sample after --input\n"));
    }

    @Test
    void pointsOutOnlyNearNamesWhereNoRecordGets() throws IOException {
        assertThat(findings("""
                - {type: filter, configuration: {condition: value.totl > 1}}
                - {type: compute, configuration: {fields: [{name: value.ids, expression: value.idd + value.far}]}}
                - {type: select, configuration: {fields: [ids, customer.nme]}}
                - {type: flatten}
                - {type: select, configuration: {fields: [totals]}}
                """))
                .containsExactly(
                        "totl -> total",
                        "no sample record gets this far, so from here on only near names are pointed out",
                        "idd -> id",
                        "nme -> name");
    }

    @Test
    void aStepThatNoRecordMeetsStillMakesItsFields() throws IOException {
        assertThat(findings("""
                - type: compute
                  configuration:
                    when: value.kind == 'refund'
                    fields:
                      - {name: value.refund, expression: value.reason += value.totl}
                      - {name: value.customer, expression: value.payee}
                - {type: select, configuration: {fields: [refund, customer.bank, refnud]}}
                """))
                .containsExactly(
                        "when holds for no sample record, so in this step only near names are pointed out",
                        "totl -> total",
                        "refnud");
    }

    @Test
    void namesAColumnWithoutAName() throws IOException {
        assertThat(check("p.json", """
                {"settings": {"output_columns": [{"datatype": {"type": "epoch"}}]}}
                """, ORDERS).messages()).contains("epoch needs a format (step \"p\", a column)");
    }

    @Test
    void summarisesFailuresByStepAndCause() throws IOException {
        Result result = check(
                "p.yaml",
                "- {type: compute, configuration: {fields: [{name: value.b, expression: value.a * 2}]}}",
                """
                {"a":1}
                {"a":"one"}
                {"a":"three"}
                {"a":
                """);
        assertThat(result.messages().lines().filter(line -> line.startsWith("p.yaml")))
                .containsExactly(
                        "p.yaml:1:10: warning: 2 sample records fail here, the first from s.jsonl:2: text of 3 characters is not a number (in value.a) (step \"compute-1\", field value.b) [bad-conversion]",
                        "p.yaml:1:10: warning: 1 sample record fails here, from s.jsonl:4: broken JSON at byte 6: it ends where a value is due (step \"compute-1\") [broken-json]");
        assertThat(result.exit()).isZero();
    }

    @Test
    void takesSeveralInputsFromTopicFiles() throws IOException {
        file("books.jsonl", "{\"key\":1,\"value\":{\"title\":\"A\"},\"eventTime\":1}\n");
        file("loans.jsonl", "{\"key\":1,\"value\":{\"reader\":\"B\"},\"eventTime\":1}\n");
        String pipe = """
                cat /dev/kafka/local/books | join /dev/kafka/local/loans > /dev/kafka/local/both
                cat /dev/kafka/local/both | cut .title .reader .raeder
                """;
        assertThat(findings(command("", "check", file("p.pipe", pipe), "--topics", folder.toString(), "--envelope")))
                .containsExactly("raeder -> reader");
        assertThat(folder.toFile().list()).hasSize(3);
    }
}
