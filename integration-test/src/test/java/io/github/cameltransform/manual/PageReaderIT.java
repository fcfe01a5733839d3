package io.github.cameltransform.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A check that cannot fail would be worth nothing, so each kind gets a snippet with a slip in it. */
class PageReaderIT {
    @TempDir
    private Path folder;

    private Page page(String markdown) throws IOException {
        return Page.of(Files.writeString(folder.resolve("page.md"), markdown));
    }

    private void read(String info, String text) throws Exception {
        Page page = page("```" + info + "\n" + text.replace("\\n", "\n") + "\n```\n");
        new PageReader(page, Files.createTempDirectory(folder, "page"))
                .check(page.snippets().get(0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            python            | print(1)                                                      | Nothing checks
            text              | step 1 failed                                                 | Nothing checks
            json file=a.jsonl | {"n": 1}                                                      | Nothing checks
            yaml              | limit: 5                                                      | Nothing checks
            yaml              | - type: flaten                                                | did you mean flatten
            yaml              | - to: transform:classpath:absent.yaml                         | absent.yaml
            yaml              | - filter: {language: {language: el, expression: 'fn:no()'}, steps: [to: 'log:a']} | unknown function
            yaml              | - templatedRoute: {routeTemplateRef: transform-topic-to-topic, parameters: [{name: input, value: a}, {name: output, value: b}, {name: pipeline, value: 'classpath:absent.yaml'}]} | absent.yaml
            yaml              | apiVersion: camel.apache.org/v9                               | quoted from the examples
            sh pipe           | cat /dev/kafka/local/a; gerp b                                | did you mean grep
            json              | {"settings": {"output_columns": [{"name": "a"}]}}             | datatype
            js                | function getGroupKey(msg) {}                                  | canRelease
            java              | from("direct:a").too("direct:b");                             | cannot find symbol
            java              | from("direct:a").filter().language("el", "fn:no()").stop();   | unknown function
            java              | from("transform-topic:a").to("transform:classpath:absent.yaml"); | absent.yaml
            java              | from("transform-topic:a?peak=true").to("direct:b");           | peak
            java              | public class F implements FunctionLibrary { @Fn public static int f(Thread t) { return 1; } } | Thread
            properties        | camel.component.transform.resource-folder=a                   | resource-folder
            xml               | <dependency><groupId>io.github.cameltransform</groupId><version>0</version></dependency> | "0"
            console           | $ echo 1\\n2                                                  | what is printed
            sh                | camel-transform run absent.yaml --until-end                   | absent.yaml
            sh                | mvn verify -Pbenchmarks                                       | <id>benchmarks</id>
            text              | camel-transform run PIPELINE [--inptu FILE]                   | --inptu
            text              | camel-transform walk PIPELINE                                 | walk
            text              | Pipeline ─► Chian: steps                                      | Chian
            """)
    void aSlipFails(String info, String text, String complaint) {
        assertThatThrownBy(() -> read(info, text)).hasStackTraceContaining(complaint);
    }

    @Test
    void propertiesThatExistPass() throws Exception {
        read(
                "properties",
                "camel.component.transform.parameters[limit]=5\ncamel.component.transform.resources-folder=a");
    }

    @Test
    void aTranscriptKeepsTheOrderOfItsStreamsAndItsStatus() throws Exception {
        read("console", "$ echo 'a' >&2; echo b |\n    cat; false\na\nb\n$ echo $?\n1");
    }

    @Test
    void aSnippetCannotReachAHost() throws Exception {
        for (String host : List.of("localhost", "127.0.0.1", "[::1]")) {
            assertThatThrownBy(() -> read("console", "$ echo http://" + host)).hasMessageContaining("by its address");
        }
        read("console", "$ command -v env\n$ cat $(camel-transform eval --language settings '${jdk.net.hosts.file}')");
    }

    @Test
    void aBrokenLinkIsFound() throws Exception {
        Page page =
                page("# The `a:b` step\n[1](#the-ab-step) [2](page.md#absent) [3](absent.md) [4](https://example.com)");
        assertThat(page.brokenLinks()).containsExactly("page.md#absent", "absent.md");
    }
}
