package io.github.cameltransform.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.route.CamelFacilities;
import io.github.cameltransform.route.CamelHost;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.settings.YamlSettings;
import io.github.cameltransform.step.Tally;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YamlPipelineTest {
    private static Pipeline load(byte[] yaml, Map<String, String> given) throws IOException {
        SourceFile file = YamlSettings.decode("orders.yaml", new ByteArrayInputStream(yaml));
        CamelContext context = new DefaultCamelContext();
        return YamlPipeline.load(
                file,
                new Parameters(Map.of(), given, new CamelHost(context, null), new Secrets()),
                new CamelFacilities(context, ""));
    }

    private static Pipeline load(String yaml) throws IOException {
        return load(yaml.getBytes(UTF_8), Map.of());
    }

    private static String run(Pipeline pipeline, String json) {
        TransformRecord record = new TransformRecord(RecordParts.ofValue(Json.parse(json), null));
        return Json.text(pipeline.flows().get(0).chain(Tally.NONE).apply(record).value());
    }

    @Test
    void reportsAllFaultsAtOnce() {
        assertThatThrownBy(() -> load("""
                parameters: {limit: 250000}
                pipeline:
                  - name: tidy
                    type: compute
                    when: value.a
                    configuration:
                      fields:
                        - name: value.city
                          expression: "${limit} > 1 ? \\"🚀\\" : fn:upercase(value.city)"
                          type: INT23
                        - name: value.n
                          expresion: "1"
                  - type: filter
                    configuration:
                      condition: >
                        value.a > 1 and
                        vlaue.b
                """)).hasMessage("""
                orders.yaml:5:5: when is in the wrong place (step "tidy") [unknown-key]
                  5 |     when: value.a
                    |     ^^^^ move it under configuration
                orders.yaml:9:47: unknown function fn:upercase (step "tidy", field value.city) [unknown-function]
                  9 |           expression: "${limit} > 1 ? \\"🚀\\" : fn:upercase(value.city)"
                    |                                               ^^^^^^^^^^^ did you mean fn:uppercase?
                orders.yaml:10:17: unknown type INT23 (step "tidy") [unknown-type]
                  10 |           type: INT23
                     |                 ^^^^^ did you mean INT32?
                orders.yaml:12:11: unknown key expresion (step "tidy") [unknown-key]
                  12 |           expresion: "1"
                     |           ^^^^^^^^^ did you mean expression?
                orders.yaml:17:9: unknown name vlaue (step "filter-2") [unknown-name]
                  17 |         vlaue.b
                     |         ^^^^^ did you mean value?""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            ``                                                         ~ pipeline is required
            []                                                         ~ pipeline is an empty list
            just text                                                  ~ must be a mapping
            [{type: drop, type: drop}]                                 ~ 1:15: type is given twice
            [{type: drop, configuration: {when: }}]                    ~ the expression is empty
            [{type: drop, configuration: {when: ! value.done}}]        ~ YAML reads ! as a tag
            [{type: drop, configuration: {when: [1]}}]                 ~ when must be text
            [{type: drop, configuration: {language: jaba}}]            ~ did you mean java?
            [{type: drop, configuration: {when: "${value.a} > 1"}}]    ~ leave out ${ }
            [{type: drop, configuration: {when: "${value.a > 1}"}}]    ~ write an expression bare
            [{type: drop, errors: {retries: -1}}]                      ~ 0 or more
            [{type: drop, errors: {on-failure: deadletter}}]           ~ did you mean dead-letter?
            {topics: [{name: a, creation-mode: create}], pipeline: [{type: drop}]} ~ unknown creation-mode create
            {topics: [{name: a, partition: 2}], pipeline: [{type: drop}]} ~ did you mean partitions
            {topics: [{name: a}, {name: a}], pipeline: [{type: drop}]} ~ declared twice
            [{type: drop, output: ../x}]                               ~ neither a topic name nor an endpoint URI
            [{type: select, configuration: {fields: a}}]               ~ fields must be a list
            [{type: select, configuration: {fields: [a..b]}}]          ~ not a field path
            [{type: compute, configuration: {fields: [{name: value.d, expression: 2023-02-30, type: DATE}]}}] ~ this is not a DATE
            &a [*a]                                                    ~ over-limit
            {a: b                                                      ~ this is not YAML
            """)
    void refusesWithTheCause(String yaml, String message) {
        assertThatThrownBy(() -> load(yaml)).isInstanceOf(LoadException.class).hasMessageContaining(message);
    }

    @Test
    void acceptsLangStreamsDeploymentKeysAndAnchors() throws IOException {
        Pipeline pipeline = load("""
                module: m
                id: p
                resources: {parallelism: 2}
                topics: [{name: in, creation-mode: create-if-not-exists}]
                pipeline:
                  - &step {id: a, type: flatten, resources: {size: 1}, configuration: {composable: true}}
                  - {<<: *step, id: b}
                """);
        assertThat(pipeline.flows().get(0).stages()).extracting(Stage::name).containsExactly("a", "b");
    }

    @Test
    void readsAFileHoweverItWasSaved() throws IOException {
        String yaml = "- type: compute\r\n  configuration:\r\n    fields: [{name: value.é, expression: 1}]\r\n";
        for (byte[] saved : List.of(("\uFEFF" + yaml).getBytes(UTF_8), yaml.getBytes(StandardCharsets.UTF_16))) {
            assertThat(run(load(saved, Map.of()), "{}")).isEqualTo("{\"é\":1}");
        }
        assertThatThrownBy(() -> load(yaml.getBytes(ISO_8859_1), Map.of())).hasMessage("it is not UTF-8 text");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            ${p} + 1         ~ 41               ~ 42
            '${p}!'          ~ O'Brien \\ "x"   ~ "O'Brien \\\\ \\"x\\"!"
            [${p}]           ~ 0 or true        ~ ["0 or true"]
            [${p}]           ~ 007              ~ ["007"]
            '${p}'           ~ ${other}         ~ "${other}"
            '${'${'}${p}}'   ~ x                ~ "${x}"
            value.${p}       ~ a                ~ 5
            ${p}             ~ 2024-03-09       ~ "2024-03-09"
            """)
    void aParameterStaysData(String expression, String parameter, String result) throws IOException {
        String yaml = "- {type: compute, configuration: {fields: [{name: value, expression: \"" + expression + "\"}]}}";
        assertThat(run(load(yaml.getBytes(UTF_8), Map.of("p", parameter)), "{\"a\":5}"))
                .isEqualTo(result);
    }

    @Test
    void aParameterMayBeAListOrNested() throws IOException {
        byte[] yaml = """
                parameters: {hidden: [a], globals: {rates: {eur: 2}}}
                pipeline:
                  - {type: drop-fields, configuration: {fields: "${hidden}"}}
                  - {type: compute, configuration: {fields: [{name: value.r, expression: "${globals.rates}['eur']"}]}}
                """.getBytes(UTF_8);
        assertThat(run(load(yaml, Map.of()), "{\"a\":1,\"b\":2}")).isEqualTo("{\"b\":2,\"r\":2}");
        assertThat(run(load(yaml, Map.of("hidden", "[a, b]", "globals.rates.eur", "3")), "{\"a\":1,\"b\":2}"))
                .isEqualTo("{\"r\":3}");
        assertThatThrownBy(() -> load(yaml, Map.of("hiden", "[b]"))).hasMessageContaining("did you mean hidden?");
    }

    @Test
    void aParameterKeepsTheTypeOfItsDefaultAndMayBeAWholeCondition() throws IOException {
        byte[] yaml = """
                parameters: {version: "1", only: "true"}
                pipeline: [{type: compute, configuration: {when: "${only}", fields: [{name: value, expression: "${version}"}]}}]
                """.getBytes(UTF_8);
        Pipeline pipeline = load(yaml, Map.of("version", "1.10", "only", "value > 1"));
        assertThat(List.of(run(pipeline, "1"), run(pipeline, "2"))).containsExactly("1", "\"1.10\"");
    }
}
