package io.github.cameltransform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistributionIT {
    @TestFactory
    Stream<DynamicTest> everyExampleGivesItsExpectedOutput() {
        return Stream.of(Shell.PROJECT.resolve("examples").toFile().listFiles())
                .map(File::toPath)
                .filter(example -> Files.exists(example.resolve("expected.jsonl")))
                // Those with an inbox are applications, which ApplicationsIT builds and starts.
                .filter(example -> !Files.exists(example.resolve("inbox")))
                .map(example -> dynamicTest(example.getFileName().toString(), () -> {
                    String line = Files.readAllLines(example.resolve("README.md")).stream()
                            .filter(text -> text.startsWith("    ./"))
                            .findFirst()
                            .orElseThrow();
                    Shell result = Shell.run(Shell.PROJECT, line.replace("./camel-transform", Shell.COMMAND));
                    assertThat(result.exit()).as(result.messages()).isZero();
                    assertThat(result.output()).isEqualTo(Files.readString(example.resolve("expected.jsonl")));
                }));
    }

    @Test
    void theArchiveRunsAnywhereThroughALinkAndInAnyLocale(@TempDir Path folder) throws Exception {
        Shell result = Shell.run(folder, """
                mkdir 'my tools' && tar -xzf '%s.tar.gz' -C 'my tools' && ln -s 'my tools/camel-transform/bin/camel-transform' link
                echo '{"city":"Zürich"}' | LC_ALL=C ./link eval "value.city == 'Zürich'"
                echo '{"n":1}' | ./link eval --language java 'bodyAs(Map).size()'
                """.formatted(Shell.DISTRIBUTION));
        assertThat(result.output()).as(result.messages()).isEqualTo("true\n1\n");
    }

    @Test
    @Tag("slow")
    void theArchiveRunsOnAJreFromAReadOnlyFolder(@TempDir Path folder) throws Exception {
        Shell.run(folder, """
                        set -e
                        "$JAVA_HOME/bin/jlink" --add-modules java.se,jdk.unsupported --output 'my jre'
                        mkdir 'my tools' bin && tar -xzf '%s.tar.gz' -C 'my tools' && chmod -R a-w 'my tools'
                        ln -s '../my tools/camel-transform/bin/camel-transform' bin/link
                        """.formatted(Shell.DISTRIBUTION)).assertSucceeded();
        // Permissions bind root only once it has given up the right to override them.
        String run = "JAVA_HOME=\"$PWD/my jre\" $([ $(id -u) != 0 ] || echo setpriv --bounding-set=-dac_override)"
                + " bin/link run ";
        Path home = folder.resolve("my tools/camel-transform");
        String input = " --input 'my tools/camel-transform/example/orders.jsonl'";
        Files.writeString(folder.resolve("extensions.yaml"), """
                - {type: filter, configuration: {language: js, condition: value.quantity == 3}}
                - {type: filter, configuration: {language: spark-sql, condition: price > 1}}
                - {type: count, configuration: {by: value.status}}
                """);
        Files.writeString(folder.resolve("java.yaml"), "[{type: drop, configuration: {language: java, when: 1 > 2}}]");

        Shell orders = Shell.run(folder, run + "'my tools/camel-transform/example/orders.transform.yaml'" + input);
        Shell extensions = Shell.run(folder, run + "extensions.yaml --state state" + input);
        Shell java = Shell.run(folder, run + "java.yaml" + input);
        Shell.run(folder, "chmod -R u+w 'my tools'");

        assertThat(orders.assertSucceeded().output())
                .isEqualTo(Files.readString(home.resolve("example/expected.jsonl")));
        assertThat(orders.messages()).hasLineCount(1);
        assertThat(extensions.assertSucceeded().output()).hasLineCount(1).contains("paid");
        assertThat(java.exit()).isEqualTo(2);
        assertThat(java.messages()).contains("java.yaml:1:", "the language java needs a JDK");
        assertThat(home.resolve("lib")).isDirectoryNotContaining("glob:**.jsa*");
    }

    @Test
    void aDocumentWithoutScriptsStartsNoJavaScript(@TempDir Path folder) throws Exception {
        Files.writeString(
                folder.resolve("t.json"),
                "{\"settings\": {\"output_columns\": [{\"name\": \"n\", \"datatype\": {\"type\": \"int8\", \"script\": \"\"}}]}}");

        Shell result = Shell.run(
                folder,
                "echo '{\"n\":\"1\"}' | JAVA_OPTS=-Xlog:class+load:file=classes " + Shell.COMMAND + " run t.json");

        assertThat(result.output()).isEqualTo("{\"n\":1}\n");
        assertThat(folder.resolve("classes"))
                .content()
                .contains("cameltransform.column.Typing")
                .doesNotContain("graalvm", "truffle");
    }

    @Test
    void endsQuietlyWhenItsReaderHasHadEnough(@TempDir Path folder) throws Exception {
        assertThat(Shell.run(folder, "yes 1 2>/dev/null | " + Shell.COMMAND + " eval 'value + 1' | head -n 1"))
                .isEqualTo(new Shell(0, "2\n", ""));
    }

    @Test
    void tellsAClosedPipeFromAFullDiskInAnyLanguage(@TempDir Path folder) throws Exception {
        Files.writeString(
                folder.resolve("p.yaml"),
                "[{type: aggregate, configuration: {size: 2, fields: [{name: n, function: count}]}}]");
        Shell result = Shell.run(folder, """
            export LC_ALL=C.UTF-8 LANGUAGE=de
            yes 1 2>/dev/null | { %1$s run p.yaml --state state; echo "closed $?" >&2; } | head -n 1
            %1$s --version >/dev/full; echo "full $?" >&2
            """.formatted(Shell.COMMAND));
        assertThat(result.output()).hasLineCount(1);
        assertThat(result.messages()).matches("closed 0\ncannot write standard output: .*\nfull 1\n");
    }

    @Test
    void theReferenceStartsNoCamel(@TempDir Path folder) throws Exception {
        Shell result = Shell.run(folder, """
            set -e
            export JAVA_OPTS='-Xlog:class+load:file=classes-%%p'
            %1$s --version
            %1$s schema | cmp - '%2$s/pipeline.schema.json'
            for call in 'run --help' functions completion; do %1$s $call >/dev/null; done
            cat classes-* > classes
            """.formatted(Shell.COMMAND, Shell.DISTRIBUTION));
        assertThat(result.assertSucceeded().output())
                .matches("camel-transform \\d.*\nApache Camel 4\\..*\nJava \\d.*\n");
        assertThat(folder.resolve("classes"))
                .content()
                .contains("FunctionIndex")
                .doesNotContain("DefaultCamelContext");
    }

    @Test
    void theLanguageJarCannotChangeTheHostsElProvider() throws IOException {
        File[] jars = Shell.DISTRIBUTION
                .resolve("lib")
                .toFile()
                .listFiles((folder, name) -> name.startsWith("camel-el-language") || name.startsWith("tomcat"));
        assertThat(jars).hasSize(1);
        try (ZipFile jar = new ZipFile(jars[0])) {
            assertThat(jar.stream().map(ZipEntry::getName))
                    .anyMatch(name -> name.endsWith("shaded/tomcat/parser/ELParser.class"))
                    .noneMatch(name ->
                            name.contains("jakarta.el") || name.startsWith("jakarta/") || name.startsWith("org/"));
        }
    }

    @Test
    @Tag("slow")
    void theLauncherBuildsOnFirstUseAndAfterAChange(@TempDir Path folder) throws Exception {
        String run = "echo 20 | ./camel-transform eval 'value + 1'";
        Shell.checkOut(folder);
        assertThat(Shell.run(folder, run))
                .matches(result ->
                        result.output().equals("21\n") && result.messages().contains("Building"));
        assertThat(Shell.run(folder, run).messages()).doesNotContain("Building");
        Path counts = folder.resolve("cli/src/main/java/io/github/cameltransform/cli/Counts.java");
        Files.writeString(counts, Files.readString(counts).replace("\"read ", "\"took "));
        assertThat(Shell.run(folder, run).messages()).contains("Building", "took 1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "by: value.k, size: 2, fields: [{name: Body, function: collect, expression: value}]",
                "script: 'const getGroupKey = m => m.Body.k, canRelease = l => l.length == 2, aggregate = l => ({Body: l.map(m => m.Body)})'"
            })
    void keepsMoreOpenGroupsThanItsHeapHolds(String options, @TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("p.yaml"), "[{type: aggregate, configuration: {" + options + "}}]");
        String padding = "x".repeat(2000);
        Files.write(
                folder.resolve("in.jsonl"),
                IntStream.rangeClosed(0, 40_000)
                        .mapToObj(n -> "{\"k\":" + n % 40_000 + ",\"n\":" + n + ",\"p\":\"" + padding + "\"}")
                        .toList());
        Shell result = Shell.run(folder, "JAVA_OPTS=-Xmx64m " + Shell.COMMAND + " run p.yaml --input in.jsonl");
        assertThat(result.messages()).contains("39999 groups still open");
        assertThat(result.output()).hasLineCount(1).contains("\"n\":0,", "\"n\":40000,");
    }

    @Test
    void releasesAnIdleGroupWhileItWaitsForInput(@TempDir Path folder) throws Exception {
        Files.writeString(
                folder.resolve("p.yaml"),
                "[{type: aggregate, configuration: {timeout: 100ms, fields: [{name: n, function: count}]}}]");
        Shell result = Shell.run(
                folder,
                "(echo 1; until [ -s out ]; do sleep 0.1; done; echo 2) | " + Shell.COMMAND
                        + " run p.yaml --flush --output out; cat out");
        assertThat(result.output()).isEqualTo("{\"value\":{\"n\":1}}\n".repeat(2));
    }

    @Test
    void refusesToAppendToItsOwnInput(@TempDir Path folder) throws Exception {
        Shell result =
                Shell.run(folder, "echo 1 > n.jsonl; " + Shell.COMMAND + " eval value --input n.jsonl >> n.jsonl");
        assertThat(result.messages()).contains("it is also the input");
        assertThat(folder.resolve("n.jsonl")).hasContent("1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{type: flatten, errors: {retries: 2}}]",
                "{fuse: false, pipeline: [{type: flatten}]}",
                "{fuse: false, pipeline: [{type: flatten}, {type: drop, errors: {retries: 1}}]}"
            })
    void aFailureShowsNoStackTrace(String pipeline, @TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("p.yaml"), pipeline);
        assertThat(Shell.run(folder, "echo 1 | " + Shell.COMMAND + " run p.yaml")
                        .messages())
                .hasLineCount(2);
    }
}
