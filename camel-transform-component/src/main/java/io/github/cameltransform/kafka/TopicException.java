package io.github.cameltransform.kafka;

import io.github.cameltransform.record.TransformException;

/** Reading or writing a topic failed. The message gives the place and the cause, and needs no stack trace. */
public final class TopicException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TopicException(String message) {
        super(message);
    }

    /** @param what what failed; the cause's own words are added */
    TopicException(String what, Throwable cause) {
        super(what + ": " + reason(cause), cause);
    }

    private static String reason(Throwable failure) {
        Throwable cause = failure;
        // Kafka and Camel wrap a cause in layers that say only where it passed through.
        while (cause.getCause() != null && !(cause instanceof TopicException || cause instanceof TransformException)) {
            cause = cause.getCause();
        }
        boolean plain = cause instanceof TopicException
                || cause instanceof TransformException
                || cause.getClass().getName().startsWith("org.apache.");
        return plain && cause.getMessage() != null ? cause.getMessage() : cause.toString();
    }
}
