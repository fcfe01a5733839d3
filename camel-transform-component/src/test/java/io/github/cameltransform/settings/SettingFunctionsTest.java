package io.github.cameltransform.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.FunctionReference;
import io.github.cameltransform.expression.Functions;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.route.CamelHost;
import io.github.cameltransform.settings.function.SettingFunctions;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The functions, their cases and their reference. Run with -Dupdate.docs to write the reference anew. */
class SettingFunctionsTest {
    private static final Path PAGE = Path.of("../docs/settings.md");
    private static final String MARK = "<!-- Generated from the @Fn declarations: mvn test -Dupdate.docs -->\n";
    private static final Functions OWN = SettingFunctions.declarations();

    private final DefaultCamelContext context = new DefaultCamelContext();
    private final TimeZone zone = TimeZone.getDefault();
    private final Locale locale = Locale.getDefault();
    private Path resources;

    @BeforeEach
    void runOnAnUnusualHost(@TempDir Path folder) throws IOException {
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        resources = Files.createDirectory(folder.resolve("resources"));
        Files.setPosixFilePermissions(
                Files.writeString(resources.resolve("login.txt"), "open sesame\n"),
                PosixFilePermissions.fromString("rw-------"));
        context.getCamelContextExtension().setName("shop");
        context.getPropertiesComponent().addInitialProperty("db.login", "open sesame");
    }

    @AfterEach
    void restoreTheHost() {
        TimeZone.setDefault(zone);
        Locale.setDefault(locale);
    }

    private Parameters parameters(Map<String, ?> given) {
        return new Parameters(Map.of(), given, new CamelHost(context, resources), new Secrets());
    }

    private String evaluate(String template, Map<String, ?> given) {
        return parameters(given).evaluate(SourceText.of("template", template));
    }

    @TestFactory
    Stream<DynamicTest> theCasesHold() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/cases/settings.jsonl")).stream()
                .map(line -> (Struct) Json.parse(line))
                .map(row -> dynamicTest((String) row.get("id"), () -> {
                    Supplier<String> result =
                            () -> evaluate((String) row.get("template"), (Struct) row.get("parameters"));
                    if (row.containsKey("error")) {
                        assertThatThrownBy(result::get).isInstanceOf(LoadException.class);
                    } else {
                        assertThat(result.get()).isEqualTo(row.get("expect"));
                    }
                }));
    }

    @TestFactory
    Stream<DynamicTest> everyFunctionHasExamplesThatHold() {
        Map<String, String> given = Map.of(
                "JOB_ID",
                "j-1",
                "JOB_NAME",
                "nightly",
                "JOB_USER",
                "batch",
                "JOB_START_TIME",
                "1709942400000",
                "batch.table",
                "sales");
        return OWN.all().stream()
                .map(function -> dynamicTest(function.name(), () -> {
                    assertThat(function.declaration().examples()).isNotEmpty();
                    for (Example example : function.declaration().examples()) {
                        Parameters parameters = parameters(given);
                        parameters.namePipeline("orders");
                        Faults faults = new Faults();
                        Object result = parameters.value(
                                new Setting.Scalar(SourceText.of("example", "${" + example.expression() + "}"), true),
                                faults);
                        faults.throwIfAny();
                        assertThat(Json.text(result)).isEqualTo(example.result());
                    }
                }));
    }

    @Test
    void thePageIsCurrent() throws IOException {
        String page = Files.readString(PAGE);
        String current = page.substring(0, page.indexOf(MARK))
                + MARK
                + FunctionReference.markdown(OWN).replace("\n## ", "\n### ");
        if (Boolean.getBoolean("update.docs")) {
            Files.writeString(PAGE, current);
        }
        assertThat(Files.readString(PAGE)).isEqualTo(current);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            ${'${'}a} #{1} \\${n}                               ~ ${a} #{1} \\3
            ${ {'a': {'b': 1}}.a }                              ~ {"b":1}
            ${n-1} ${n - 1} ${my-n-n} ${n-str:length('ab')}     ~ 2 2 7 1
            ${str:toUpper(secrets.open-ai.access-key)}          ~ SK-1
            ${version} ${str:concat(version, '!')} ${n > 0 ? version : 0} ${version > 1.05} ~ 1.10 1.10! 1.10 true
            ${str:length(id)} ${id + 1}                         ~ 3 8
            ${fn:uppercase('i')} ${fn:concat(n, version)}       ~ I 31.10
            ${fn:filter([{'a': 1}, {'a': 9}], 'record.a > my-n - 2')} ~ [{"a":9}]
            ${true ? 1 : absent}                                ~ 1
            ${base64:encodeString(NULL, NULL, 'UTF-8')}${list:join(NULL, ',')}${map:join(NULL, ',', '=')}! ~ !
            ${math:abs(-9223372036854775807 - 1)} ${math:round(0.49999999999999994)} ${math:ceil(3)} ~ 9223372036854775808 0 3.0
            ${time:timeZoneOffset('')} ${time:timeZoneOffset('GMT-02:00')} ~ 0 -7200000
            ${pipeline:id()} ${job:startTime() == time:now()}   ~ UNDEFINED true
            [${runtime:loadResource('absent.txt', false)}]      ~ []
            """)
    void gives(String template, String text) {
        assertThat(evaluate(
                        template,
                        Map.of(
                                "n",
                                3,
                                "my-n",
                                10,
                                "version",
                                "1.10",
                                "id",
                                "007",
                                "secrets.open-ai.access-key",
                                "sk-1")))
                .isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            a ${1 + 2                                           ~ 1:3: this ${ is not closed
            ${str:trim('a'}                                     ~ ends too early
            ${str:toUper('a')}                                  ~ did you mean str:toUpper?
            ${record:value('/id')}                              ~ 1:3: record:value reads record data, but ${ } is evaluated once, at load
            ${str:trim(value.city)}                             ~ 1:12: value.city is record data
            ${fn:filter([1], 'topicName == 1')}                 ~ topicName is record data
            ${ my-parameter }                                   ~ 1:4: the parameter my-parameter has no value
            ${1 / 0}                                            ~ division by zero
            ${base64:decodeString('!!', 'UTF-8')}               ~ not Base64
            ${base64:decodeString('_w', 'UTF-8')}               ~ not text in that charset
            ${base64:encodeString('€', false, 'ISO-8859-1')}    ~ the charset lacks
            ${str:replaceAll('a', 'a', '$2')}                   ~ names no group
            ${str:matches('a', '(')}                            ~ not a regular expression
            ${str:truncate('a', -1)}                            ~ negative
            ${time:extractDateFromString('30.02.2024', 'dd.MM.yyyy')} ~ not a date in that pattern
            ${time:timeZoneOffset('Mars/Base')}                 ~ time zone is unknown
            ${credential:get('vault', 'all', 'a')}              ~ there are env, properties, sys
            ${credential:get('properties', 'all', 'absent')}    ~ no credential of that name
            ${credential:getWithOptions('properties', 'all', 'db.login', 'version=2')} ~ takes no options but
            ${runtime:loadResource('../outside.txt', false)}    ~ cannot be absolute, or hold ..
            ${runtime:loadResource('a/../login.txt', false)}    ~ cannot be absolute, or hold ..
            ${runtime:loadResource(runtime:resourcesDirPath() += '/login.txt', false)} ~ cannot be absolute
            """)
    void refuses(String template, String message) {
        assertThatThrownBy(() -> evaluate(template, Map.of()))
                .isInstanceOf(LoadException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aResourceStaysInItsFolder() throws IOException {
        Path outside = Files.writeString(resources.resolveSibling("resources-other.txt"), "outside");
        Files.createSymbolicLink(resources.resolve("out"), outside);
        Files.createSymbolicLink(resources.resolve("up"), resources.getParent());
        Files.createSymbolicLink(resources.resolve("in"), resources.resolve("login.txt"));
        String load = "${runtime:loadResource(name, true)}";
        assertThat(evaluate(load, Map.of("name", "in"))).isEqualTo("open sesame");
        for (String name : List.of("out", "up/resources-other.txt")) {
            assertThatThrownBy(() -> evaluate(load, Map.of("name", name)))
                    .hasMessageContaining("leads out of the resources folder");
        }
        Files.setPosixFilePermissions(resources.resolve("login.txt"), PosixFilePermissions.fromString("rw-r-----"));
        assertThatThrownBy(() -> evaluate(load, Map.of("name", "in"))).hasMessageContaining("chmod 600");
    }

    @Test
    void aResourceIsReadHoweverItWasSaved() throws IOException {
        Supplier<String> load = () -> evaluate("${runtime:loadResource('a', false)}", Map.of());
        for (byte[] saved : List.of("\uFEFFgrün\r\n".getBytes(UTF_8), "grün".getBytes(Charset.forName("UTF-16")))) {
            Files.write(resources.resolve("a"), saved);
            assertThat(load.get()).isEqualTo("grün");
        }
        Files.write(resources.resolve("a"), "grün".getBytes(Charset.forName("ISO-8859-1")));
        assertThatThrownBy(load::get).hasMessageContaining("not UTF-8 text");
        Files.write(resources.resolve("a"), new byte[1_000_001]);
        assertThatThrownBy(load::get).hasMessageContaining("over 1000000 bytes");
    }

    @Test
    void anyTemplateGivesTextOrADiagnostic() {
        List<String> parts = List.of(
                "${",
                "${",
                "}",
                "}",
                "'",
                "\"",
                "\\",
                "(",
                ")",
                ",",
                " ",
                "-",
                ".",
                "a",
                "b-c",
                "1",
                "{",
                "[",
                "]",
                "?",
                ":",
                "é",
                "\n",
                "str:trim(",
                "math:abs(",
                "time:trimDate(",
                "NULL",
                "password",
                "#{");
        Random random = new Random(7);
        int evaluated = 0;
        for (int round = 0; round < 3000; round++) {
            String body = random.ints(1 + random.nextInt(6), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(Collectors.joining());
            Throwable failure = catchThrowable(
                    () -> evaluate("${" + body + "}", Map.of("a", "1.50", "b-c", "x", "password", "hunter2")));
            if (failure == null) {
                evaluated++;
            } else {
                assertThat(failure).as(body).isInstanceOf(LoadException.class).hasMessageNotContaining("hunter2");
            }
        }
        assertThat(evaluated).isGreaterThan(100);
    }
}
