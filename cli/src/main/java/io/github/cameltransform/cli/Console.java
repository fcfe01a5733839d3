package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;

/**
 * The standard streams.
 *
 * @param terminals the numbers of those that are terminals; Java cannot tell, so the start script says
 */
record Console(
        InputStream input,
        OutputStream output,
        PrintStream messages,
        String terminals,
        Map<String, String> environment) {
    private static final String ERASE_LINE = "\r\033[K";

    /** With an empty environment. */
    Console(InputStream input, OutputStream output, PrintStream messages, String terminals) {
        this(input, output, messages, terminals, Map.of());
    }

    static Console ofProcess() {
        // Not System.out, which hides write errors such as a full disk.
        return new Console(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                System.getProperty("camel.transform.terminals", ""),
                System.getenv());
    }

    Console withMessages(PrintStream other) {
        return new Console(input, output, other, terminals, environment);
    }

    boolean isTerminal(int stream) {
        return terminals.contains(String.valueOf(stream));
    }

    /** Whether standard output may hold colours. */
    boolean isColoured() {
        return isColoured(1);
    }

    /** Whether the stream of this number may hold escape sequences. */
    boolean isColoured(int stream) {
        String forced = environment.getOrDefault("FORCE_COLOR", "");
        if (!environment.getOrDefault("NO_COLOR", "").isEmpty() || forced.equals("0")) {
            return false;
        }
        return !forced.isEmpty() || (isTerminal(stream) && !"dumb".equals(environment.get("TERM")));
    }

    /** Forced colours are for a log, in which no line can be replaced. */
    boolean showsProgress() {
        return isTerminal(2) && isColoured(2);
    }

    /** Prints a line that the next one replaces. */
    void showProgress(String line) {
        messages.print(ERASE_LINE + line);
    }

    /** Prints a line, in place of the progress line if there is one. An empty one only takes that away. */
    void say(String message) {
        if (showsProgress()) {
            messages.print(ERASE_LINE);
        }
        if (!message.isEmpty()) {
            messages.println(message);
        }
    }

    /** Writes text to standard output. */
    void print(String text) {
        try {
            output.write(text.getBytes(UTF_8));
        } catch (IOException failure) {
            throw Stop.atStandardOutput(failure);
        }
    }
}
