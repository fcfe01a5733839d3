package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.cameltransform.cli.CamelTransform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** The command in a JVM of its own, on the tests' class path and so on their version of Camel. */
public final class Child implements AutoCloseable {
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    public static final Path PROJECT = Stream.iterate(Path.of("").toAbsolutePath(), Path::getParent)
            .filter(folder -> Files.exists(folder.resolve("camel-transform-component")))
            .findFirst()
            .orElseThrow();

    final Process process;
    private final Path messages;

    Child(Path folder, String... arguments) throws IOException {
        this("run", folder, arguments);
    }

    Child(String subcommand, Path folder, String... arguments) throws IOException {

        // Each flow on Kafka Streams has a cache and a producer of its own.
        String heap = List.of(arguments).contains("kafka-streams") ? "-Xmx256m" : "-Xmx64m";
        List<String> command = new ArrayList<>(List.of(JAVA, heap, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
        // As the start script does, or newer Javas would add a warning to the messages.
        command.add("--enable-native-access=ALL-UNNAMED");
        command.addAll(
                List.of("-cp", System.getProperty("java.class.path"), CamelTransform.class.getName(), subcommand));
        command.addAll(List.of(arguments));
        messages = Files.createTempFile(folder, "messages", ".txt");
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(messages.toFile())
                .start();
    }

    static ConditionFactory soon() {
        return await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofSeconds(60));
    }

    String messages() throws IOException {
        return Files.readString(messages);
    }

    /** Waits for the end, checks the exit code, and gives standard output. */
    String finish(int exitCode) throws Exception {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(messages()).isEqualTo(exitCode);
        assertThat(messages()).doesNotContain("\tat ");
        return output;
    }

    /** Sends SIGTERM. */
    String terminate() throws Exception {
        process.toHandle().destroy();
        return finish(0);
    }

    /** Sends SIGKILL. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
