package io.github.cameltransform.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Ends the command with a message and an exit code, and no stack trace. */
final class Stop extends RuntimeException {
    static final int FAILED = 1;
    static final int WRONG_CALL = 2;
    private static final long serialVersionUID = 1L;

    private final int exitCode;

    Stop(int exitCode, String message) {
        super(message, null, false, false);
        this.exitCode = exitCode;
    }

    /** For a file that cannot be used; Java's own message is often just the path. */
    static Stop cannot(int exitCode, String action, Object file, IOException failure) {
        String message = String.valueOf(failure.getMessage());
        String reason = failure instanceof NoSuchFileException
                ? "no such file or folder"
                : failure instanceof AccessDeniedException ? "permission denied" : message.replace(file + ": ", "");
        return new Stop(exitCode, "cannot " + action + " " + file + ": " + reason);
    }

    int exitCode() {
        return exitCode;
    }

    String text() {
        return String.valueOf(getMessage());
    }
}
