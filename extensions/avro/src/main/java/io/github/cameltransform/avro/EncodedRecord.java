package io.github.cameltransform.avro;

import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.jspecify.annotations.Nullable;

/**
 * A record over Avro's binary form. A field is decoded when it is asked for, and one that nobody has asked for is
 * written by copying its bytes.
 */
final class EncodedRecord extends GenericData.Record {
    final byte[] bytes;

    /** Where each field starts, plus one, and ends. Zero stands for a field that is held as an object. */
    private final int[] bounds;

    private final Wire wire;

    EncodedRecord(Wire wire, byte[] bytes) {
        super(wire.schema);
        this.wire = wire;
        this.bytes = bytes;
        bounds = new int[2 * wire.parts.length];
    }

    void locate(int index, int start, int end) {
        bounds[2 * index] = start + 1;
        bounds[2 * index + 1] = end;
    }

    void share(int index, EncodedRecord source, int position) {
        if (source.start(position) < 0) {
            put(index, source.peek(position));
        } else {
            locate(index, source.start(position), source.end(position));
        }
    }

    /** Negative for a field that is held as an object. */
    int start(int index) {
        return bounds[2 * index] - 1;
    }

    int end(int index) {
        return bounds[2 * index + 1];
    }

    /** For a reader that changes nothing. */
    @Nullable
    Object peek(int index) {
        return start(index) < 0
                ? super.get(index)
                : new BinaryInput(bytes, start(index), end(index)).read(wire.parts[index]);
    }

    /** The caller may change what it gets, so from now on that is the field. */
    @Override
    public @Nullable Object get(int index) {
        Object datum = peek(index);
        put(index, datum);
        return datum;
    }

    @Override
    public @Nullable Object get(String name) {
        Schema.Field field = getSchema().getField(name);
        return field == null ? super.get(name) : get(field.pos());
    }

    @Override
    public void put(int index, @Nullable Object datum) {
        super.put(index, datum);
        bounds[2 * index] = 0;
    }

    @Override
    public void put(String name, @Nullable Object datum) {
        super.put(name, datum);
        put(getSchema().getField(name).pos(), datum);
    }
}
