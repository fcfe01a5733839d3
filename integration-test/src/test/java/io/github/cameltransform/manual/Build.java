package io.github.cameltransform.manual;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.Shell;
import java.io.StringReader;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

/** Holds what a page says of the build to the POMs and the sources. */
final class Build {
    private static final String GROUP = "io.github.cameltransform";
    private static final String VERSION = System.getProperty("our.version");
    private static final Pattern COORDINATES = Pattern.compile(Pattern.quote(GROUP) + ":([\\w-]+)(?::([\\w.-]+))?");

    private Build() {}

    static void checkDependency(String xml) throws Exception {
        Document dependency = parse(xml);
        assertThat(find(dependency, "/dependency/groupId")).isEqualTo(GROUP);
        assertThat(find(dependency, "/dependency/version")).isEqualTo(VERSION);
        assertThat(packagings())
                .containsEntry(find(dependency, "/dependency/artifactId"), find(dependency, "/dependency/type"));
    }

    static void checkCoordinates(String text) throws Exception {
        for (MatchResult found : COORDINATES.matcher(text).results().toList()) {
            assertThat(packagings()).containsKey(found.group(1));
            assertThat(requireNonNullElse(found.group(2), VERSION)).isEqualTo(VERSION);
        }
    }

    /** A build cannot run itself, so the phases, profiles and properties of such a line are looked up. */
    static void checkMavenCall(String line) throws Exception {
        String poms = Files.readString(Shell.PROJECT.resolve("pom.xml"))
                + Files.readString(Shell.PROJECT.resolve("integration-test/pom.xml"));
        for (String word : line.split(" +", -1)) {
            if (word.startsWith("-P")) {
                Stream.of(word.substring(2).split(",", -1))
                        .forEach(profile -> assertThat(poms).contains("<id>" + profile + "</id>"));
            } else if (word.startsWith("-Dbenchmarks=")) {
                assertThat(poms).containsPattern("<benchmarks>.*\\b" + word.replaceFirst(".*=", "") + "\\b");
            } else {
                assertThat(word).isIn("mvn", "test", "package", "verify", "install", "-DskipTests", "-Dupdate.docs");
            }
        }
    }

    /** A name that an arrow points at, with no words after it, is a class. */
    static void checkDiagram(String text) throws Exception {
        List<String> names = Pattern.compile("► ([A-Z]\\w+)(?=:| ─|\n)")
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(names).isNotEmpty();
        for (String name : names) {
            assertThat(Shell.run(Shell.PROJECT, "find */src/main -name " + name + ".java")
                            .output())
                    .as(name)
                    .isNotEmpty();
        }
    }

    /** Of each module; empty for a jar. */
    private static Map<String, String> packagings() throws Exception {
        Map<String, String> packagings = new HashMap<>();
        for (String module : find(pom("."), "normalize-space(/project/modules)").split(" ", -1)) {
            Document pom = pom(module);
            packagings.put(find(pom, "/project/artifactId"), find(pom, "/project/packaging"));
        }
        return packagings;
    }

    private static Document pom(String module) throws Exception {
        return parse(Files.readString(Shell.PROJECT.resolve(module).resolve("pom.xml")));
    }

    private static Document parse(String xml) throws Exception {
        return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader(xml)));
    }

    private static String find(Document document, String path) throws Exception {
        return XPathFactory.newInstance().newXPath().evaluate(path, document);
    }
}
