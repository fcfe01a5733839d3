package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command in this JVM, with its files in a folder of the test's. */
abstract class CommandTestSupport {
    @TempDir
    Path folder;

    record Result(int exit, String output, String messages) {}

    String file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content).toString();
    }

    String path(String name) {
        return folder.resolve(name).toString();
    }

    Result command(String input, String... arguments) {
        return commandOn("", Map.of(), input, arguments);
    }

    Result coloured(String input, String... arguments) {
        return commandOn("", Map.of("FORCE_COLOR", "1"), input, arguments);
    }

    /** Runs it as if the streams with these numbers were terminals. */
    Result commandOn(String terminals, Map<String, String> environment, String input, String... arguments) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        Console console = new Console(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                output,
                new PrintStream(messages, true, UTF_8),
                terminals,
                environment);
        int exit = CamelTransform.run(arguments, console);
        return new Result(exit, output.toString(UTF_8), messages.toString(UTF_8).replace(folder + File.separator, ""));
    }

    Result run(String pipeline, String input, String... options) throws IOException {
        return command(
                input,
                Stream.concat(Stream.of("run", file("p.yaml", pipeline)), Stream.of(options))
                        .toArray(String[]::new));
    }

    Result pipe(String pipe, String input, String... options) {
        return command(
                input,
                Stream.concat(Stream.of("run", "-e", pipe), Stream.of(options)).toArray(String[]::new));
    }
}
