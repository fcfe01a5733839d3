package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A member name, prepared once for matching against JSON bytes. */
public final class FieldName {
    /** Where a tag holds the letter case of its two characters. */
    static final int CASE_BITS = 0x2020;

    private final String text;

    /** The name and its closing quote as UTF-8, padded to whole words, and their length. */
    private final byte[] closed;

    private final int length;

    final int tag;

    /** One of 32 bits, chosen by the tag. */
    final int bit;

    private byte @Nullable [] memberStart;

    final boolean ignoresCase;
    final boolean ascii;
    final long sharedBit;

    /** The next record most likely spells the name as the last one did. */
    private volatile @Nullable FieldName lastSpelling;

    public FieldName(String text) {
        this(text, false);
    }

    private FieldName(String text, boolean ignoresCase) {
        this.text = text;
        this.ignoresCase = ignoresCase;
        byte[] utf8 = text.getBytes(UTF_8);
        this.ascii = utf8.length == text.length();
        this.length = utf8.length + 1;
        this.closed = Arrays.copyOf(utf8, (length + Long.BYTES - 1) & -Long.BYTES);
        this.closed[utf8.length] = '"';
        this.tag = tag(utf8, 0, utf8.length);
        this.sharedBit = NameCensus.bit(tag);
        this.bit = 1 << ((tag * 0x9E3779B9) >>> 27);
    }

    /** For a name written in a pipeline. Jackson interns member names too, so a map then finds it by identity. */
    public static FieldName constant(String text) {
        return constant(text, false);
    }

    /** If the name ignores case, {@link Struct#spelling} looks for it in any letter case. */
    public static FieldName constant(String text, boolean ignoresCase) {
        FieldName name = new FieldName(text.intern(), ignoresCase);
        name.memberStart = (Json.text(text) + ":").getBytes(UTF_8);
        return name;
    }

    /** A hash that costs two loads, and tells most names of one object apart. */
    static int tag(byte[] bytes, int start, int end) {
        return start == end ? 0 : ((end - start) << 16) + (bytes[start] << 8) + bytes[end - 1];
    }

    /** The same, for a name in ASCII. */
    static int tag(String name) {
        int length = name.length();
        return length == 0 ? 0 : (length << 16) + (name.charAt(0) << 8) + name.charAt(length - 1);
    }

    /** Whether a name without escapes, which has this one's tag and starts here, is this one. */
    boolean isAt(byte[] bytes, int start) {
        return ByteSearch.holds(bytes, start, closed, length);
    }

    /** Whether a member of that name is meant by this one. */
    public boolean matches(String other) {
        return text.equals(other) || isOtherSpelling(other);
    }

    /** A name in ASCII has only ASCII spellings: the Kelvin sign is no K. */
    boolean isOtherSpelling(String other) {
        return ignoresCase
                && other.length() == text.length()
                && text.equalsIgnoreCase(other)
                && !text.equals(other)
                && (!ascii || other.chars().allMatch(next -> next < 0x80));
    }

    /** The bits of a tag that all spellings of this name share. */
    int sharedTagBits() {
        return ascii ? ~CASE_BITS : 0;
    }

    /** Adds another spelling of this name to those found so far. */
    List<FieldName> addSpelling(List<FieldName> found, String other) {
        FieldName spelling = lastSpelling;
        if (spelling == null || !spelling.text.equals(other)) {
            spelling = new FieldName(other);
            lastSpelling = spelling;
        }
        return found.isEmpty()
                ? List.of(spelling)
                : Stream.concat(found.stream(), Stream.of(spelling)).distinct().toList();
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
