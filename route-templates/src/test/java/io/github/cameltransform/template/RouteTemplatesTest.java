package io.github.cameltransform.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.camel.model.ModelCamelContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs no broker. The rest is in RouteTemplatesIT. */
class RouteTemplatesTest extends TemplateTestSupport {
    private static final String HIDE = "- {type: drop-fields, configuration: {fields: [card]}}";

    @TempDir
    Path folder;

    @BeforeEach
    void bindPipeline() {
        context.start();
        bean("hide", HIDE);
    }

    private void write(String name, String content) throws Exception {
        Path file = Files.writeString(folder.resolve("." + name), content);
        Files.move(Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000)), folder.resolve(name));
    }

    /** In a context that has not started. */
    private void startFiles(String more) throws Exception {
        renew();
        bean("hide", HIDE);
        context.getPropertiesComponent().addInitialProperty("inbox", folder.toString());
        start("""
                - templatedRoute:
                    routeTemplateRef: transform-file-to-topic
                    routeId: files
                    parameters:
                      - {name: input, value: "{{inbox}}?initialDelay=0&delay=20"}
                      - {name: output, value: "mock:out"}
                      - {name: pipeline, value: "#bean:hide"}
                """ + more.indent(6));
    }

    private void awaitFiles(int left) throws Exception {
        for (int tries = 0; tries < 1000 && count(folder) != left; tries++) {
            Thread.sleep(20);
        }
        assertThat(count(folder)).isEqualTo(left);
    }

    private static long count(Path folder) throws Exception {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(Files::isRegularFile).count();
        }
    }

    @Test
    void readsFilesAsPeopleSaveThem() throws Exception {
        write("lines.jsonl", "\uFEFF{\"n\":1,\"card\":1}\r\n\r\n{\"n\":2.50}\r\n");
        write("array.json", "[\n  {\"n\":3,\"card\":1},\n  {\"n\":4}\n]");
        write("empty.json", "");
        startFiles("");
        awaitFiles(0);
        assertThat(bodies("out")).containsExactlyInAnyOrder("{\"n\":1}", "{\"n\":2.50}", "{\"n\":3}", "{\"n\":4}");
        assertThat(count(folder.resolve(".camel"))).isEqualTo(3);
    }

    @Test
    void keepsEveryFailedFile() throws Exception {
        write("orders", "n,card\n1,4111\n");
        startFiles("");
        awaitFiles(0);
        write("orders", "[{\"n\":1},{\"n\":");
        awaitFiles(0);
        assertThat(bodies("out")).containsExactly("{\"n\":1}");
        assertThat(count(folder.resolve(".failed"))).isEqualTo(2);
    }

    @Test
    void aBadRowIsADeadLetterOfItsOwn() throws Exception {
        write("orders", "{\"n\":1}\nhello\n{\"n\" 1}\n{\"n\":2}\n");
        startFiles("- {name: deadLetters, value: 'mock:dead'}");
        awaitFiles(0);
        assertThat(bodies("out")).containsExactly("{\"n\":1}", "{\"n\":2}");
        assertThat(bodies("dead")).containsExactly("hello", "{\"n\" 1}");
    }

    @Test
    void aDocumentCutsTheFileInItsOwnWay() throws Exception {
        bean("document", KameletsTest.DOCUMENT);
        write("numbers.csv", "1\n2\n");
        context.addRouteFromTemplate(
                null,
                "transform-file-to-topic",
                Map.of("input", folder + "?initialDelay=0", "output", "mock:out", "pipeline", "bean:document"));
        awaitFiles(0);
        assertThat(bodies("out")).containsExactly("{\"n\":1}", "{\"n\":2}");
    }

    private String refusalOf(String template, Map<String, Object> parameters) {
        return refusal(() -> context.addRouteFromTemplate(null, "transform-" + template, parameters));
    }

    @Test
    void wrongParametersAreNamed() {
        assertThat(refusalOf(
                        "topic-to-topic",
                        Map.of("input", "a", "output", "b", "pipeline", "bean:hide", "stat", "memory")))
                .contains("did you mean state?");
        assertThat(refusalOf("topic-to-topic", Map.of("input", "timer:a", "output", "b", "pipeline", "bean:hide")))
                .contains("input must be a topic's name");
        assertThat(refusalOf("file-to-topic", Map.of("input", "ftp://a", "output", "b", "pipeline", "bean:hide")))
                .contains("input must be a folder");
        assertThat(refusalOf("aggregation", Map.of("input", "a", "output", "b")))
                .contains("must be provided: state");
    }

    @Test
    void twoRoutesOfOneNameAreRefused() throws Exception {
        Map<String, Object> parameters =
                Map.of("input", folder.toString(), "output", "mock:out", "pipeline", "bean:hide");
        context.addRouteFromTemplate("first", "transform-file-to-topic", parameters);
        assertThat(refusalOf("file-to-topic", parameters)).contains("another route has the name hide-");
    }

    @Test
    void theTemplatesComeBackWhenAllAreRemoved() throws Exception {
        context.removeRouteTemplates("*");
        assertThat(((ModelCamelContext) context).getRouteTemplateDefinitions())
                .extracting(template -> template.getId())
                .containsExactly("transform-topic-to-topic", "transform-file-to-topic", "transform-aggregation");
    }

    @Test
    void readsAFileThatIsCompressedOrDatedAhead() throws Exception {
        try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.jsonl.gz")))) {
            packed.write("{\"n\":1,\"card\":1}\n".getBytes(UTF_8));
        }
        Files.setLastModifiedTime(
                folder.resolve("a.jsonl.gz"), FileTime.from(Instant.now().plusSeconds(3600)));
        startFiles("");
        awaitFiles(0);
        assertThat(bodies("out")).containsExactly("{\"n\":1}");
    }
}
