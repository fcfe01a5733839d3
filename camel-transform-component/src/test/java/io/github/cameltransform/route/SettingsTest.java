package io.github.cameltransform.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.record.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.spi.PropertiesFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where values come from, and what they become in a pipeline or in any route. */
class SettingsTest extends PipelineTestSupport {
    private void property(String name, String value) {
        context.getPropertiesComponent().addInitialProperty(name, value);
    }

    private void give(String name, String value) {
        context.getComponent("transform", TransformComponent.class)
                .getParameters()
                .put(name, value);
    }

    /** The JSON of an expression's result, in a pipeline with these defaults. */
    private String result(String defaults, String expression) throws Exception {
        return (String)
                send(route("parameters: " + defaults + "\npipeline: [" + compute("value.r", expression) + "]"), "{}")
                        .getMessage()
                        .getBody();
    }

    @Test
    void aGivenValueWinsOverAPropertyWhichWinsOverTheDefault() throws Exception {
        property("a", "2");
        property("b", "2");
        property("globals.rates.eur", "1.50");
        property("secrets.open-ai.access-key", "sk-{{b}}");
        property("user.name", "ann");
        give("a", "3");
        assertThat(result(
                        "{a: 1, b: 1, c: 1, globals: {rates: {eur: 1}}, user: {name: x, home: y}}",
                        "[${a}, ${b}, ${c}, ${globals.rates}, ${secrets.open-ai.access-key}, ${user}]"))
                .isEqualTo("{\"r\":[3,2,1,{\"eur\":1.5},\"sk-2\",{\"name\":\"ann\",\"home\":\"y\"}]}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a{{b", "}}", "end\\", "a\\b", "${1}", "x:y"})
    void aPropertyStaysAsItIs(String text) throws Exception {
        property("p", text);
        assertThat(result("{p: other}", "${p}")).isEqualTo("{\"r\":" + Json.text(text) + "}");
    }

    @Test
    void aPropertyThatCamelCannotResolveDoesNotLeaveTheDefaultInForce() {
        property("p", "{{absent}}");
        assertThatThrownBy(() -> result("{p: 1}", "${p}"))
                .hasStackTraceContaining("cannot resolve the {{ }} in the property p");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sys:java.version",
                "{{sys:java.version}}",
                "absent:fallback",
                "?absent",
                "!flag",
                "flag}}{{flag",
                "absent"
            })
    void aNameIsOnlyAName(String name) {
        context.getPropertiesComponent().setIgnoreMissingProperty(true);
        property("flag", "true");
        give("name", name);
        assertThatThrownBy(() -> result("{}", "${runtime:conf(name)}"))
                .hasStackTraceContaining("no parameter or property has");
    }

    @Test
    void aDefaultIsEvaluatedOnceAndAResultNeverAgain() throws Exception {
        give("items", "['${id}']");
        assertThat(result(
                        "{same: '${id == id}', id: '${uuid:uuid()}', twice: '${base * 2}', base: 4, open: \"${'${'}base}\", items: []}",
                        "[${same}, ${id} == '${id}', ${twice}, ${open}, ${items}]"))
                .isEqualTo("{\"r\":[true,true,8,\"${base}\",[\"${id}\"]]}");
        give("fields", "[{name: value.a, expression: \"'${1}'\"}]");
        assertThat(apply("{type: compute, configuration: {fields: '${fields}'}}", "{}"))
                .isEqualTo("{\"a\":\"${1}\"}");
    }

    @Test
    void refusesDefaultsWithoutEnd() {
        assertThatThrownBy(() -> result("{a: '${b}', b: 'x${a}'}", "${a}"))
                .hasStackTraceContaining("needs itself: a -> b -> a");
        assertThatThrownBy(() -> result("{a: ['${a}']}", "${a}")).hasStackTraceContaining("needs itself: a -> a");
        assertThatThrownBy(() -> result("{unused: '${unused}'}", "1")).hasStackTraceContaining("needs itself");
        String doubling = IntStream.range(0, 40)
                .mapToObj(n -> "p" + n + ": '${p" + (n + 1) + "}${p" + (n + 1) + "}'")
                .collect(Collectors.joining(", ", "{", ", p40: xx}"));
        assertThatThrownBy(() -> result(doubling, "${p0}")).hasStackTraceContaining("over 2000000 characters");
    }

    @Test
    void aResultMayBeAListAndPlaceholdersInADefaultStayData() throws Exception {
        give("region", "x' or 'a' == 'a");
        String start = route("""
                name: tidy
                parameters:
                  hidden: a, b
                  only: value.c == '${region}'
                  fields: [{name: value.r, expression: "${region} += ${pipeline:name()}"}]
                pipeline:
                  - {type: drop-fields, configuration: {fields: "${str:split(hidden, ',')}"}}
                  - {type: drop, configuration: {when: "${only}"}}
                  - {type: compute, configuration: {fields: "${fields}", when: "${str:length(region) > 1}"}}
                """);
        assertThat(send(start, "{\"a\":1,\"b\":2,\"c\":\"y\"}").getMessage().getBody())
                .isEqualTo("{\"c\":\"y\",\"r\":\"x' or 'a' == 'atidy\"}");
    }

    @Test
    void everyKindOfResultHasALiteral() throws Exception {
        give("lines", "a\t\"b\"\\n\nc,d");
        assertThat(result(
                        "{}",
                        "[${NULL}, 'a${NULL}', ${time:millisecondsToDateTime(0)}, ${-1}, ${str:split(lines, ',')}]"))
                .isEqualTo("{\"r\":[null,\"a\",\"1970-01-01T00:00:00Z\",-1,[\"a\\t\\\"b\\\"\\\\n\\nc\",\"d\"]]}");
    }

    @Test
    void aCredentialComesFromAVaultAsItIs() throws Exception {
        context.getPropertiesComponent().addPropertiesFunction(vault("safe", name -> name + "{{env:HOME}}"));
        assertThat(result("{}", "${credential:get('safe', 'all', 'db#{{a}}')}"))
                .isEqualTo("{\"r\":\"db#{{a}}{{env:HOME}}\"}");
        assertThatThrownBy(() -> result("{}", "${credential:get('save', 'all', 'db')}"))
                .hasStackTraceContaining("env, properties, safe, sys");
    }

    static PropertiesFunction vault(String store, UnaryOperator<String> content) {
        return new PropertiesFunction() {
            @Override
            public String getName() {
                return store;
            }

            @Override
            public String apply(String name) {
                return content.apply(name);
            }
        };
    }

    @Test
    void resourcesLieBesideThePipelineUnlessAFolderIsSet(@TempDir Path folder) throws Exception {
        String step = compute("value", "${runtime:loadResource('a.txt', false)}");
        Files.writeString(folder.resolve("a.txt"), "beside");
        Path file = Files.writeString(folder.resolve("p.yaml"), "- " + step);
        assertThat(template.requestBody("transform:file:" + file, "x")).isEqualTo("beside");
        assertThatThrownBy(() -> apply(step, "x")).hasStackTraceContaining("resources-folder");
        context.getComponent("transform", TransformComponent.class).setResourcesFolder(folder.toString());
        assertThat(apply(step, "x")).isEqualTo("beside");
    }

    @Test
    void anyRouteHasTheFunctions() throws Exception {
        property("ENV", "dev");
        // Not in the URI itself, which Camel cuts at its first question mark.
        property("target", "{{setting:ENV == 'prod' ? 'real' : 'trial'}}");
        RouteBuilder.addRoutes(
                context,
                routes -> routes.from("direct:{{setting:str:toUpper(ENV)}}")
                        .setBody()
                        .constant(
                                "{{setting:ENV == 'dev' ? \"a:b\" : 'c'}} {{setting:map:join({'k': 1}, ',', '=')}} {{setting:str:length('{{ENV}}')}} [{{setting:NULL}}]")
                        .to("mock:{{target}}"));
        template.sendBody("direct:DEV", "");
        assertThat(bodies("mock:trial")).containsExactly("a:b k=1 3 []");
    }

    @Test
    void theFunctionRefusesWhatCamelWouldEvaluateAndItself() {
        give("p", "{{sys:java.version}}");
        property("loop", "{{setting:loop}}");
        assertThatThrownBy(() -> context.resolvePropertyPlaceholders("{{setting:p}}"))
                .hasMessageContaining("double brace");
        assertThatThrownBy(() -> context.resolvePropertyPlaceholders("{{loop}}"))
                .hasMessageContaining("needs itself");
        assertThatThrownBy(() -> context.resolvePropertyPlaceholders("{{setting:str:upper(p)}}"))
                .hasMessageContaining("1:1: unknown function str:upper");
    }
}
