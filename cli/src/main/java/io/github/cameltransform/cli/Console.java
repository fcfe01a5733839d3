package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * The standard streams.
 *
 * @param terminals the numbers of those that are terminals; Java cannot tell, so the start script says
 */
record Console(InputStream input, OutputStream output, PrintStream messages, String terminals) {
    static Console ofProcess() {
        // Not System.out, which hides write errors such as a full disk.
        return new Console(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                System.getProperty("camel.transform.terminals", ""));
    }

    boolean isTerminal(int stream) {
        return terminals.contains(String.valueOf(stream));
    }

    /** Prints a line, in place of the progress line if there is one. */
    void say(String message) {
        if (!message.isEmpty()) {
            messages.println((isTerminal(2) ? "\r\033[K" : "") + message);
        }
    }

    /** Whether standard output may hold colours. */
    boolean isColoured() {
        return isTerminal(1);
    }

    /** Writes text to standard output. */
    void print(String text) {
        try {
            output.write(text.getBytes(UTF_8));
        } catch (IOException failure) {
            throw Stop.cannot(Stop.FAILED, "write", "standard output", failure);
        }
    }
}
