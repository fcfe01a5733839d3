package io.github.cameltransform.record;

/** Bytes are not JSON. The message gives the cause and quotes none of them. */
public final class JsonSyntaxException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int position;

    JsonSyntaxException(int position, String reason) {
        super(reason, null, false, false);
        this.position = position;
    }

    /** Where in the byte array the fault is. */
    public int position() {
        return position;
    }

    /** As the failure of a record whose bytes begin at this position. */
    public TransformException asFailure(int start) {
        return new TransformException(
                ErrorCode.BROKEN_JSON, "broken JSON at byte " + (position - start + 1) + ": " + getMessage());
    }
}
