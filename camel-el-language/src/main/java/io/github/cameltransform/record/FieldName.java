package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A member name, prepared once for matching against JSON bytes. */
public final class FieldName {
    private final String text;

    /** The name and its closing quote as UTF-8, padded to whole words, and their length. */
    private final byte[] closed;

    private final int length;

    final int tag;

    /** One of 32 bits, chosen by the tag. */
    final int bit;

    private byte @Nullable [] memberStart;

    public FieldName(String text) {
        this.text = text;
        byte[] utf8 = text.getBytes(UTF_8);
        this.length = utf8.length + 1;
        this.closed = Arrays.copyOf(utf8, (length + Long.BYTES - 1) & -Long.BYTES);
        this.closed[utf8.length] = '"';
        this.tag = tag(utf8, 0, utf8.length);
        this.bit = 1 << ((tag * 0x9E3779B9) >>> 27);
    }

    /** For a name written in a pipeline. Jackson interns member names too, so a map then finds it by identity. */
    public static FieldName constant(String text) {
        FieldName name = new FieldName(text.intern());
        name.memberStart = (Json.text(text) + ":").getBytes(UTF_8);
        return name;
    }

    /** A hash that costs two loads, and tells most names of one object apart. */
    static int tag(byte[] bytes, int start, int end) {
        return start == end ? 0 : ((end - start) << 16) + (bytes[start] << 8) + bytes[end - 1];
    }

    /** Whether a name without escapes, which has this one's tag and starts here, is this one. */
    boolean isAt(byte[] bytes, int start) {
        return ByteSearch.holds(bytes, start, closed, length);
    }

    /** The quoted name and its colon, if they were prepared. */
    byte @Nullable [] memberStart() {
        return memberStart;
    }

    public String text() {
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FieldName name && tag == name.tag && text.equals(name.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
