package io.github.cameltransform;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a command line as a user would type it. */
public record Shell(int exit, String output, String messages) {
    public static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();
    static final Path DISTRIBUTION = PROJECT.resolve("cli/target/camel-transform");
    static final String COMMAND = "'" + DISTRIBUTION.resolve("bin/camel-transform") + "'";

    /** Copies the project's sources into the folder, with nothing built. */
    public static void checkOut(Path folder) throws IOException, InterruptedException {
        run(folder, "tar -C '" + PROJECT + "' --exclude=target --exclude=.git -cf - . | tar -xf -")
                .assertSucceeded();
    }

    public Shell assertSucceeded() {
        assertThat(exit).as("%s%s", output, messages).isZero();
        return this;
    }

    public static Shell run(Path folder, String commandLine) throws IOException, InterruptedException {
        Path output = Files.createTempFile("output", ".txt");
        Path messages = Files.createTempFile("messages", ".txt");
        // From a file, so that the line reaches the shell as UTF-8 whatever this JVM's locale is.
        Path script = Files.writeString(Files.createTempFile("script", ".sh"), commandLine);
        ProcessBuilder builder = new ProcessBuilder("sh", script.toString()).directory(folder.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = builder.redirectOutput(output.toFile())
                .redirectError(messages.toFile())
                .start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(5, TimeUnit.MINUTES))
                    .as("%s ends", commandLine)
                    .isTrue();
            return new Shell(process.exitValue(), Files.readString(output), Files.readString(messages));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            for (Path file : List.of(output, messages, script)) {
                Files.delete(file);
            }
        }
    }
}
