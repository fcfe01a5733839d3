package io.github.cameltransform.format;

import java.io.IOException;

/** The input cannot be read past this line. */
public final class InputException extends IOException {
    private static final long serialVersionUID = 1L;

    private final long line;

    public InputException(long line, String reason) {
        super(reason);
        this.line = line;
    }

    public long line() {
        return line;
    }
}
