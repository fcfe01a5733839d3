package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Settings through the command. What depends on the environment or on the log takes a process of its own. */
class SettingsCommandTest {
    @TempDir
    Path folder;

    private record Result(int exit, String output, String messages) {}

    private String file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content).toString();
    }

    private static Result command(String... arguments) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        // Without an input: a command that reads it fails.
        int exit = CamelTransform.run(arguments, new Console(null, output, new PrintStream(messages, true, UTF_8), ""));
        return new Result(exit, output.toString(UTF_8), messages.toString(UTF_8));
    }

    private Result process(Map<String, String> environment, String option, String... arguments) throws Exception {
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                option,
                "-cp",
                System.getProperty("java.class.path"),
                CamelTransform.class.getName()));
        line.addAll(List.of(arguments));
        Path messages = folder.resolve("messages");
        ProcessBuilder builder = new ProcessBuilder(line).redirectError(messages.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), output, Files.readString(messages));
    }

    @Test
    void aLaterStepDoesNotQuoteASecretThatAnEarlierOneWrote() throws IOException {
        String pipeline = file("p.yaml", """
                - {type: compute, configuration: {fields: [{name: properties.auth, expression: "${secrets.login}"}]}}
                - {type: filter, language: js, configuration: {condition: "throw new Error('bad ' + properties.auth); return 1"}}
                """);
        Path errors = folder.resolve("errors.jsonl");
        command(
                "run",
                pipeline,
                "--input",
                file("in.jsonl", "{}"),
                "--errors",
                errors.toString(),
                "--param",
                "secrets.login=Quartz77");
        assertThat(errors).content().contains("bad ******").doesNotContain("Quartz77");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            --param regions=eu,us             ~ regions must be a list, as its default is
            --param limit=                    ~ the value given for limit is empty
            --param password:Quartz77         ~ password:******
            --param secrets.a=open Quartz77   ~ Unmatched argument
            --param limit=1                   ~ for Camel's own ${ }, write ${'${'}
            """)
    void aWrongCallNamesItsCauseAndNoPassword(String options, String message) throws IOException {
        String pipeline = file("p.yaml", """
                parameters: {regions: [eu], limit: 250}
                pipeline: [{type: drop, output: "ftp://bob:Quartz77@localhost/${date:now:yyyy}"}]
                """);
        Result result = command(Stream.concat(Stream.of("run", pipeline), Stream.of(options.split(" ", -1)))
                .toArray(String[]::new));
        assertThat(result.exit).isEqualTo(2);
        assertThat(result.messages).contains(message).doesNotContain("Quartz77");
    }

    @Test
    void aQuoteInAValueIsJustACharacter() throws Exception {
        assertThat(process(
                        Map.of(),
                        "-Xshare:auto",
                        "eval",
                        "--language",
                        "settings",
                        "${a}${b}",
                        "--param",
                        "a=x\"y",
                        "--param",
                        "b=\"p=q\""))
                .isEqualTo(new Result(0, "x\"y\"p=q\"\n", ""));
    }

    @Test
    void aBooleanMayHaveCapitalsAsInYaml() throws IOException {
        String pipeline = file("p.yaml", """
                parameters: {debug: False}
                pipeline: [{type: compute, configuration: {when: "${debug} == false", fields: [{name: value, expression: "[${debug}, '${debug}']"}]}}]
                """);
        assertThat(command("run", pipeline, "--input", file("in.jsonl", "{}")).output)
                .isEqualTo("[false,\"False\"]\n");
    }

    @Test
    void printsATemplateAndReadsNoInput() throws IOException {
        String first = file("a.properties", "\uFEFFhost=db\r\nsecrets.db.login = grün  \r\nport=1\r\n");
        String second = file("b.properties", "port=5432");
        file("motto.txt", "onward\n");
        assertThat(command(
                        "eval",
                        "--language",
                        "settings",
                        "${host}:${port + n}/${secrets.db.login}/${runtime:loadResource('motto.txt', false)}",
                        "--param",
                        "n=1",
                        "--properties",
                        first,
                        "--properties",
                        second,
                        "--resources",
                        folder.toString()))
                .isEqualTo(new Result(0, "db:5433/grün/onward\n", ""));
    }

    @Test
    void aWrongTemplateOrCallExitsWithTwo() {
        assertThat(command("eval", "--language", "settings", "a${str:toUper(b)}"))
                .isEqualTo(new Result(2, "", """
                template:1:4: unknown function str:toUper [unknown-function]
                  1 | a${str:toUper(b)}
                    |    ^^^^^^^^^^ did you mean str:toUpper?
                """));
        for (String option : List.of("--input", "--properties", "--resources")) {
            assertThat(command(
                                    "eval",
                                    "--language",
                                    "settings",
                                    "a",
                                    option,
                                    folder.resolve("absent").toString())
                            .exit)
                    .isEqualTo(2);
        }
    }

    @Test
    void aMistypedCallDoesNotShowASecret() throws IOException {
        String pipeline = file("p.yaml", "parameters: {secrets: {a: b}}\npipeline: [{type: drop}]");
        for (Result result : List.of(
                command("run", pipeline, "--parm", "password=Zebra+Quartz"),
                command("run", pipeline, "--parm=password=Zebra+Quartz"),
                command("run", pipeline, "--param", "pasword-token=Zebra+Quartz"),
                command("run", pipeline, "--param", "secrets={a: Zebra: Quartz}"))) {
            assertThat(result.exit).isEqualTo(2);
            assertThat(result.messages).isNotEmpty().doesNotContain("Zebra", "Quartz");
        }
    }

    @Test
    void theEnvironmentReplacesNothingByChance() throws Exception {
        String pipeline = file("p.yaml", """
                parameters: {user: a, path: a, zone: a, limit: a, globals: {rate: a}, db: {host: a, port: a}}
                pipeline:
                  - type: compute
                    configuration:
                      fields:
                        - name: value
                          expression: "'${user} ${path} ${zone} ${limit} ${globals.rate} ${db.host} ${db.port} ${region} ${USER} ${secrets.open-ai.key}'"
                """);
        Map<String, String> environment = Stream.of(
                        "USER", "PATH", "ZONE", "GLOBALS_RATE", "DB_HOST", "DB_PORT", "REGION", "SECRETS_OPEN_AI_KEY")
                .collect(Collectors.toMap(name -> name, name -> "env"));
        assertThat(process(
                                environment,
                                "-Dlimit=system",
                                "run",
                                pipeline,
                                "--input",
                                file("in.jsonl", "1"),
                                "--properties",
                                file("p.properties", "zone=file\ndb.port=file"))
                        .output)
                .isEqualTo("\"a a file system env a env env env env\"\n");
        assertThat(process(environment, "-Da=b", "eval", "--language", "settings", "${user}").messages)
                .contains("the parameter user has no value");
    }

    @Test
    void theLogDoesNotShowASecretAtAnyLevel() throws Exception {
        String pipeline = file("p.yaml", """
                errors: {on-failure: dead-letter, destination: "file:${dead}?fileName=${secrets.file}"}
                pipeline: [{type: compute, configuration: {fields: [{name: value.a, expression: "${password} * 2"}]}}]
                """);
        Result result = process(
                Map.of(),
                "-Dorg.slf4j.simpleLogger.log.org.apache.camel=trace",
                "run",
                pipeline,
                "--input",
                file("in.jsonl", "{}"),
                "--param",
                "dead=" + folder,
                "--properties",
                file("p.properties", "password=Zebra&1\nsecrets.file=Quartz+&%41"));
        assertThat(result.exit).isZero();
        assertThat(folder.resolve("Quartz+&%41")).hasContent("{}");
        assertThat(result.messages).contains("TRACE", "******").doesNotContain("Zebra", "Quartz");
    }
}
