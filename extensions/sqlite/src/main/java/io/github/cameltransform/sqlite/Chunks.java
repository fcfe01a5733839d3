package io.github.cameltransform.sqlite;

import java.nio.ByteBuffer;
import java.util.List;

/** A list's items, many to a row, so that a long list costs few rows. Each item is its length and its bytes. */
final class Chunks {
    private static final int LARGEST_BYTES = 1 << 20;

    private Chunks() {}

    /** Where the chunk that starts at an item ends. */
    static int end(List<byte[]> items, int start) {
        int end = start;
        for (long bytes = 0; end < items.size() && bytes < LARGEST_BYTES; end++) {
            bytes += Integer.BYTES + (long) items.get(end).length;
        }
        return end;
    }

    static byte[] join(List<byte[]> items) {
        int size = 0;
        for (byte[] item : items) {
            size += Integer.BYTES + item.length;
        }
        ByteBuffer chunk = ByteBuffer.allocate(size);
        items.forEach(item -> chunk.putInt(item.length).put(item));
        return chunk.array();
    }

    static void split(byte[] chunk, List<byte[]> into) {
        for (ByteBuffer rest = ByteBuffer.wrap(chunk); rest.hasRemaining(); ) {
            byte[] item = new byte[rest.getInt()];
            rest.get(item);
            into.add(item);
        }
    }
}
