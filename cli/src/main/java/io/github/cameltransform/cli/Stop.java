package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.kafka.TopicException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.apache.camel.util.ObjectHelper;
import org.apache.kafka.common.config.ConfigException;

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

    /** A reader that has had enough, as with | head, is no failure. */
    static Stop atStandardOutput(IOException failure) {
        return isBrokenPipe(failure) ? new Stop(0, "") : cannot(FAILED, "write", "standard output", failure);
    }

    /** Java tells the cause only in the words of the locale. A pipe that is broken on purpose shows what those are. */
    private static boolean isBrokenPipe(IOException failure) {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel unread = pipe.sink()) {
                unread.write(ByteBuffer.allocate(1));
            }
            return false;
        } catch (IOException broken) {
            return Objects.equals(broken.getMessage(), failure.getMessage());
        }
    }

    /** For what comes out of Camel or another thread, in whatever wrapping. */
    static Stop of(Throwable failure) {
        Throwable known = null;
        for (Throwable cause : ObjectHelper.createExceptionIterable(failure)) {
            // From the root outwards.
            if (cause instanceof ConfigException wrong) {
                return new Stop(WRONG_CALL, "Kafka refuses a setting: " + wrong.getMessage());
            }
            if (cause instanceof Stop stop) {
                return stop;
            }
            if (cause instanceof LoadException wrong) {
                return new Stop(WRONG_CALL, String.valueOf(wrong.getMessage()));
            }
            if (known == null || TopicException.isOurs(cause)) {
                known = cause;
            }
        }
        return new Stop(
                FAILED,
                String.valueOf(
                        TopicException.isOurs(known) ? requireNonNull(known).getMessage() : known));
    }

    int exitCode() {
        return exitCode;
    }

    String text() {
        return String.valueOf(getMessage());
    }
}
