package io.github.cameltransform.record;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Searches that test eight bytes at a time. */
public final class ByteSearch {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private ByteSearch() {}

    /** The position of the first such byte, or the limit. */
    public static int indexOf(byte[] bytes, char wanted, int from, int limit) {
        int position = from;
        for (; position <= limit - Long.BYTES; position += Long.BYTES) {
            long difference = (long) WORDS.get(bytes, position) ^ (ONES * wanted);
            long hits = (difference - ONES) & ~difference & HIGH_BITS;
            if (hits != 0) {
                return position + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
        while (position < limit && bytes[position] != wanted) {
            position++;
        }
        return position;
    }

    /** The position of the first line break, or byte that is one of these two, or the limit. */
    public static int lineBreakOr(byte[] bytes, char first, char second, int from, int limit) {
        int position = from;
        for (; position <= limit - Long.BYTES; position += Long.BYTES) {
            long word = (long) WORDS.get(bytes, position);
            long hits = (((word ^ (ONES * '\n')) - ONES)
                            | ((word ^ (ONES * '\r')) - ONES)
                            | ((word ^ (ONES * first)) - ONES)
                            | ((word ^ (ONES * second)) - ONES))
                    & ~word
                    & HIGH_BITS;
            if (hits != 0) {
                return position + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
        }
        while (position < limit
                && bytes[position] != '\n'
                && bytes[position] != '\r'
                && bytes[position] != first
                && bytes[position] != second) {
            position++;
        }
        return position;
    }

    /** The position of the first control character, or the limit. */
    static int control(byte[] bytes, int from, int limit) {
        int position = from;
        for (; position <= limit - Long.BYTES; position += Long.BYTES) {
            long word = (long) WORDS.get(bytes, position);
            if (((word - ONES * ' ') & ~word & HIGH_BITS) != 0) {
                break;
            }
        }
        while (position < limit && (bytes[position] & 0xFF) >= ' ') {
            position++;
        }
        return position;
    }

    /** Whether the bytes hold the part at this position. It is padded with zeros to whole words. */
    static boolean holds(byte[] bytes, int from, byte[] padded, int length) {
        if (from > bytes.length - padded.length) {
            return from <= bytes.length - length && Arrays.equals(bytes, from, from + length, padded, 0, length);
        }
        // For the few bytes of a name, Arrays.equals takes longer to set up than this takes to run.
        int last = padded.length - Long.BYTES;
        long differences = ((long) WORDS.get(bytes, from + last) ^ (long) WORDS.get(padded, last))
                << (Byte.SIZE * (padded.length - length));
        for (int offset = 0; offset < last; offset += Long.BYTES) {
            differences |= (long) WORDS.get(bytes, from + offset) ^ (long) WORDS.get(padded, offset);
        }
        return differences == 0;
    }

    /** The position of the first quote, backslash, control character or byte beyond ASCII, or the limit. */
    static int specialInString(byte[] bytes, int from, int limit) {
        int position = from;
        while (position <= limit - Long.BYTES) {
            long word = (long) WORDS.get(bytes, position);
            // A subtraction borrows only upwards from a true hit, so the lowest marked byte is always right.
            long hits = (((word ^ (ONES * '"')) - ONES) | ((word ^ (ONES * '\\')) - ONES) | (word - ONES * ' ') | word)
                    & HIGH_BITS;
            if (hits != 0) {
                return position + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
            position += Long.BYTES;
        }
        while (position < limit && bytes[position] >= ' ' && bytes[position] != '"' && bytes[position] != '\\') {
            position++;
        }
        return position;
    }

    /** The position of the first byte that is no decimal digit, or the limit. */
    static int notDigit(byte[] bytes, int from, int limit) {
        int position = from;
        while (position <= limit - Long.BYTES) {
            long values = (long) WORDS.get(bytes, position) ^ (ONES * '0');
            long hits = ((values + ONES * (0x80 - 10)) | values) & HIGH_BITS;
            if (hits != 0) {
                return position + (Long.numberOfTrailingZeros(hits) >>> 3);
            }
            position += Long.BYTES;
        }
        while (position < limit && bytes[position] >= '0' && bytes[position] <= '9') {
            position++;
        }
        return position;
    }
}
