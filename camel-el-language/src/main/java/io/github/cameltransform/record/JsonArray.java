package io.github.cameltransform.record;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A JSON array as positions in its bytes. */
final class JsonArray extends StoredList {
    final byte[] bytes;
    final int start;
    final int end;

    /** The start and the end of each element. */
    private final int[] spans;

    private final int size;

    JsonArray(byte[] bytes, int start, int end, int[] spans, int used) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.spans = spans;
        this.size = used / 2;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public @Nullable Object get(int index) {
        Objects.checkIndex(index, size);
        return JsonSpan.decode(bytes, spans[2 * index], spans[2 * index + 1]);
    }

    @Override
    Object stored(int index) {
        return new JsonSpan(bytes, spans[2 * index], spans[2 * index + 1]);
    }

    @Override
    JsonArray layout() {
        return this;
    }

    /** Copies this array's bytes with as many other elements in the places of its own. */
    void write(StoredList elements, JsonWriter writer) {
        int copied = start;
        for (int index = 0; index < size; index++) {
            writer.copy(bytes, copied, spans[2 * index]);
            writer.value(elements.stored(index));
            copied = spans[2 * index + 1];
        }
        writer.copy(bytes, copied, end);
    }
}
