package io.github.cameltransform.state;

/** The state cannot be used. No error policy applies, as the fault is not a record's. */
public final class StateException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public StateException(String message) {
        super(message);
    }

    public StateException(String message, Throwable cause) {
        super(message, cause);
    }
}
