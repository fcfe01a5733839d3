package io.github.cameltransform.kafka;

import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.state.StateException;
import org.jspecify.annotations.Nullable;

/** Reading or writing a topic failed. The message gives the place and the cause, and needs no stack trace. */
public final class TopicException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public TopicException(String message) {
        super(message);
    }

    /** Says what failed, and adds the cause's own words. */
    public TopicException(String what, Throwable cause) {
        super(what + ": " + reason(cause), cause);
    }

    /** Whether the failure is one of ours, whose message says all without its type or its causes. */
    public static boolean isOurs(@Nullable Throwable failure) {
        return failure instanceof TopicException
                || failure instanceof TransformException
                || failure instanceof StateException;
    }

    private static String reason(Throwable failure) {
        Throwable cause = failure;
        // Kafka and Camel wrap a cause in layers that say only where it passed through.
        while (cause.getCause() != null && !isOurs(cause)) {
            cause = cause.getCause();
        }
        boolean plain = isOurs(cause) || cause.getClass().getName().startsWith("org.apache.");
        return plain && cause.getMessage() != null ? cause.getMessage() : cause.toString();
    }
}
