package io.github.cameltransform.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.cameltransform.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** A copy of an example outside the checkout, built and started by the commands in its README. */
final class Application {
    private final Path folder;
    private final List<String> commands;

    Application(String example, Installation installation, Path folder) throws Exception {
        this.folder = folder;
        copy("examples/" + example, ".");
        commands = Files.readAllLines(folder.resolve("README.md")).stream()
                .filter(line -> line.startsWith("    "))
                .map(line -> installation.commandFor(line.strip()))
                .toList();
    }

    void copy(String from, String to) throws Exception {
        Shell.run(
                        folder,
                        "tar -C '%s' --exclude=target -cf - . | tar -C %s -xf -"
                                .formatted(Shell.PROJECT.resolve(from), to))
                .assertSucceeded();
    }

    void replaceInPom(String old, String replacement) throws IOException {
        String pom = Files.readString(folder.resolve("pom.xml"));
        assertThat(pom).contains(old);
        Files.writeString(folder.resolve("pom.xml"), pom.replace(old, replacement));
    }

    void addDependencies(String... artifacts) throws IOException {
        String end = "\n  </dependencies>";
        for (String artifact : artifacts) {
            replaceInPom(end, dependency(artifact) + end);
        }
    }

    void importFirst(String bom) throws IOException {
        String start = "<dependencyManagement>\n    <dependencies>";
        replaceInPom(
                start,
                start + dependency(bom).replace("</version>", "</version><type>pom</type><scope>import</scope>"));
    }

    /** From {@code group:artifact}, or {@code group:artifact:version}. */
    static String dependency(String artifact) {
        String[] parts = artifact.split(":", -1);
        return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId>%s</dependency>"
                .formatted(parts[0], parts[1], parts.length > 2 ? "<version>" + parts[2] + "</version>" : "");
    }

    void addProperties(String lines) throws IOException {
        Path file = folder.resolve("src/main/resources/application.properties");
        Files.writeString(file, Files.readString(file) + lines);
    }

    void build() throws Exception {
        for (String command : commands.subList(0, commands.size() - 1)) {
            Shell.run(folder, command).assertSucceeded();
        }
    }

    /** Starts it, waits until it has done the example's job and the given one, and stops it. */
    void runUntil(Callable<Boolean> done) throws Exception {
        List<String> expected = Files.readAllLines(folder.resolve("expected.jsonl"));
        Path log = folder.resolve("log.txt");
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", "exec " + commands.get(commands.size() - 1));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = builder.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            await().pollInterval(Duration.ofMillis(200))
                    .atMost(Duration.ofMinutes(2))
                    .untilAsserted(() -> assertThat(!process.isAlive()
                                    || Files.readString(log).contains("ERROR")
                                    || (records(log).size() >= expected.size() && done.call()))
                            .as(Files.readString(log))
                            .isTrue());
            assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
            process.destroy();
            await().atMost(Duration.ofMinutes(1)).until(() -> !process.isAlive());
        } finally {
            process.destroyForcibly();
        }
        assertThat(log).content().doesNotContain("ERROR");
        assertThat(records(log)).as(Files.readString(log)).isEqualTo(expected);
    }

    private static List<String> records(Path log) throws IOException {
        return Files.readAllLines(log).stream()
                .filter(line -> line.contains("{\""))
                .map(line -> line.substring(line.indexOf("{\"")))
                .toList();
    }
}
