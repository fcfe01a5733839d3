package io.github.cameltransform.record;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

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

    /** A plain loop: for the few bytes of a name, Arrays.equals takes longer to set up than this takes to run. */
    static boolean startsWith(byte[] bytes, int from, byte[] prefix) {
        int differences = 0;
        for (int index = 0; index < prefix.length; index++) {
            differences |= bytes[from + index] ^ prefix[index];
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
