package io.github.cameltransform.template;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each Kamelet, in each way to call one. */
class KameletsTest extends TemplateTestSupport {
    static final String DOCUMENT = """
            {"type": "csv", "settings": {"output_columns": [
              {"name": "n", "datatype": {"type": "int32", "source": {"from_input_index": 0}}}]}}""";

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void computesOneField(Form form) throws Exception {
        start(
                form,
                "compute",
                Map.of(
                        "field",
                        "value.b",
                        "expression",
                        "RAW(value.a + 1)",
                        "type",
                        "STRING",
                        "when",
                        "RAW(value.a % 2 == 1 && value.c != 'x&y')"));
        send("{\"a\":1,\"p\":19.90}", "{\"a\":2}", "{\"a\":1,\"c\":\"x&y\"}");
        assertThat(bodies("out"))
                .containsExactly("{\"a\":1,\"p\":19.90,\"b\":\"2\"}", "{\"a\":2}", "{\"a\":1,\"c\":\"x&y\"}");
    }

    @ParameterizedTest
    @EnumSource
    void computesAListOfFields(Form form) throws Exception {
        Path fields = Files.writeString(folder.resolve("my fields.yaml"), """
                - {name: value.b, expression: "value.a+1"}
                - {name: value.c, expression: "(value.b%256 == 2)&&true"}
                """);
        start(form, "compute", Map.of("fields", "file:" + fields));
        send("{\"a\":1}");
        assertThat(bodies("out")).containsExactly("{\"a\":1,\"b\":2,\"c\":true}");
    }

    @ParameterizedTest
    @EnumSource
    void filters(Form form) throws Exception {
        context.getPropertiesComponent().addInitialProperty("limit", "250");
        start(form, "filter", Map.of("condition", "value.total > {{limit}}", "language", ""));
        send("{\"total\":250}", "{\"total\":250.9}");
        assertThat(bodies("out")).containsExactly("{\"total\":250.9}");
    }

    @ParameterizedTest
    @EnumSource
    void dropsFields(Form form) throws Exception {
        start(form, "drop-fields", Map.of("fields", "value['x,y'], card.number"));
        send("{\"card\":{\"number\":1,\"kind\":2},\"x,y\":3,\"x\":4}");
        assertThat(bodies("out")).containsExactly("{\"card\":{\"kind\":2},\"x\":4}");
    }

    @ParameterizedTest
    @EnumSource
    void deduplicatesAcrossARestart(Form form) throws Exception {
        Map<String, String> properties =
                Map.of("fields", "#bean:paths", "state", folder.toString(), "timeToLive", "1d");
        bean("paths", "[order, line]");
        start(form, "deduplicate", properties);
        send("{\"order\":1,\"line\":1}", "{\"order\":1,\"line\":1,\"again\":true}");
        assertThat(bodies("out")).containsExactly("{\"order\":1,\"line\":1}");
        assertThat(folder.resolve("state.db")).exists();

        renew();
        bean("paths", "[order, line]");
        start(form, "deduplicate", properties);
        send("{\"order\":1,\"line\":1}", "{\"order\":1,\"line\":2}");
        assertThat(bodies("out")).containsExactly("{\"order\":1,\"line\":2}");
    }

    @ParameterizedTest
    @EnumSource
    void aggregatesAcrossARestartUnderAnotherId(Form form) throws Exception {
        start(
                form,
                "aggregate",
                Map.of(
                        "by",
                        "value.till",
                        "field",
                        "sum",
                        "function",
                        "sum",
                        "expression",
                        "value.n",
                        "size",
                        "2",
                        "state",
                        folder.toString(),
                        "output",
                        "mock:results"));
        send("{\"till\":1,\"n\":0.10}", "{\"till\":2,\"n\":5}", "{\"till\":1,\"n\":0.2}");
        assertThat(bodies("results")).containsExactly("{\"sum\":0.30}");
        assertThat(bodies("out")).isEmpty();

        renew();
        bean("sums", "- {name: sum, function: sum, expression: value.n}");
        start(routes -> routes.from("direct:in")
                .to(
                        "kamelet:transform-aggregate-action?by=value.till&fields=#bean:sums&size=2&output=mock:results&state="
                                + folder));
        send("{\"till\":2,\"n\":6}");
        assertThat(bodies("results")).containsExactly("{\"sum\":11}");
    }

    @Test
    void aggregatesByScript() throws Exception {
        bean("script", """
                function getGroupKey(msg) { return `${msg.Body.n % 2}`; }
                function canRelease(list) { return list.length === 2&&true; }
                function aggregate(list) { return {Body: {sum: list[0].Body.n + list[1].Body.n}}; }
                """);
        start(
                Form.PIPE,
                "aggregate",
                Map.of("script", "#bean:script", "state", "memory", "output", "mock:results", "recordId", "value.n"));
        send("{\"n\":1}", "{\"n\":1}", "{\"n\":2}", "{\"n\":3}");
        assertThat(bodies("results")).containsExactly("{\"sum\":4}");
    }

    @ParameterizedTest
    @EnumSource
    void typesColumns(Form form) throws Exception {
        bean("document", DOCUMENT);
        start(form, "columns", Map.of("document", "#bean:document", "output", "mock:rows", "deadLetters", "mock:dead"));
        send("1\nx\n2\n");
        assertThat(bodies("rows")).containsExactly("{\"n\":1}", "{\"n\":2}");
        assertThat(bodies("dead")).containsExactly("x");
        assertThat(bodies("out")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void runsAPipeline(Form form) throws Exception {
        Path file = Files.writeString(folder.resolve("tidy.yaml"), """
                parameters: {limit: 1, mark: none}
                pipeline:
                  - {type: filter, configuration: {condition: "value.n > ${limit}"}}
                  - {type: compute, configuration: {fields: [{name: value.mark, expression: "${mark}"}]}}
                """);
        start(form, "pipeline", Map.of("pipeline", "file:" + file, "parameters", "RAW({limit: 5, mark: a+b})"));
        send("{\"n\":5}", "{\"n\":6}");
        assertThat(bodies("out")).containsExactly("{\"n\":6,\"mark\":\"a+b\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            aggregate-action?state=memory&field=n&function=count          | must be provided: output
            columns-action?document=#bean:text                            | must be provided: output
            columns-action?document=#bean:text&output=                    | output is required
            columns-action?document=#bean:text&output=mock:rows           | this is not a transform document
            deduplicate-action?fields=id                                  | must be provided: state
            filter-action?condition=true&langauge=js                      | did you mean language?
            filter-action?condition=fn:upercase(value.a)                  | transform-filter-action condition:1:1: unknown function fn:upercase
            filter-action?condition=true&onFailure=dead-letter            | add deadLetters
            filter-action?condition=true&onFailure=skip&deadLetters=dead  | deadLetters goes with onFailure dead-letter only
            filter-action?condition=true&onFailure=skp                    | did you mean skip?
            compute-action?fields=#bean:text                              | bean:text:1:10: unknown type
            compute-action?fields=value.a                                 | fields must name a resource or a bean
            compute-action?fields=classpath:none.yaml                     | cannot read the fields classpath:none.yaml
            compute-action?expression=1                                   | field is required
            compute-action?field=value.a&expression=1&fields=#bean:text   | give either fields, or one field
            drop-fields-action?fields=[a, b]                              | without brackets around them
            pipeline-action?pipeline=#bean:text&parameters={limt: 1}      | the pipeline has no parameter limt
            pipeline-action?pipeline=#bean:text&parameter.limit=1         | there is no property parameter.limit
            """)
    void refusesAtTheStart(String use, String message) {
        bean("text", "- {type: drop}");
        assertThat(refusal(() -> start(routes -> routes.from("direct:in").to("kamelet:transform-" + use))))
                .contains(message);
    }
}
