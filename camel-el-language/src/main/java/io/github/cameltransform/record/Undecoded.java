package io.github.cameltransform.record;

/** Stands in a message for a key or a value that its deserializer refused, so that it fails as a step's record would. */
public final class Undecoded {
    private final byte[] bytes;
    private final RuntimeException cause;

    public Undecoded(byte[] bytes, RuntimeException cause) {
        this.bytes = bytes;
        this.cause = cause;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Only the kind of the cause is named, as its message may quote the data. */
    public TransformException failure() {
        return new TransformException(
                ErrorCode.UNREADABLE,
                "the deserializer threw " + cause.getClass().getName(),
                cause);
    }
}
