package io.github.cameltransform.format;

import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.JsonSyntaxException;
import io.github.cameltransform.record.TransformException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A run of records in one buffer, not yet parsed. It is filled again and again, so nothing may keep its records. */
public final class Block {
    static final int FULL_SIZE = 1 << 18;

    /** Makes a stored value of a record's bytes, or fails the record. */
    public interface Decoder {
        @Nullable
        Object decode(byte[] bytes, int start, int end);

        /** The bytes that stand for the record where it is reported. */
        default byte[] raw(byte[] bytes, int start, int end) {
            return Arrays.copyOfRange(bytes, start, end);
        }
    }

    byte[] bytes;
    Decoder decoder = Block::json;
    private int[] bounds = new int[16];
    private long[] lines = new long[8];
    private int count;

    public Block() {
        this(FULL_SIZE);
    }

    Block(int capacity) {
        bytes = new byte[capacity];
    }

    void clear() {
        count = 0;
    }

    /** Empties the block, for records that are in a buffer of the reader's. */
    public void startOver(byte[] buffer, Decoder reading) {
        clear();
        bytes = buffer;
        decoder = reading;
    }

    public void add(int start, int end, long line) {
        if (count == lines.length) {
            bounds = Arrays.copyOf(bounds, count * 4);
            lines = Arrays.copyOf(lines, count * 2);
        }
        bounds[2 * count] = start;
        bounds[2 * count + 1] = end;
        lines[count++] = line;
    }

    public int count() {
        return count;
    }

    /** The line on which a record starts, counted from 1. */
    public long line(int index) {
        return lines[index];
    }

    /** A record's bytes as they arrived. */
    public byte[] raw(int index) {
        return decoder.raw(bytes, bounds[2 * index], bounds[2 * index + 1]);
    }

    /** A record's stored value. Broken JSON or CSV fails the record. */
    public @Nullable Object parse(int index) {
        return decoder.decode(bytes, bounds[2 * index], bounds[2 * index + 1]);
    }

    /** A record that may be kept. */
    RawRow row(int index) {
        byte[] raw = raw(index);
        Decoder own = decoder;
        return new RawRow(lines[index], raw, () -> own.decode(raw, 0, raw.length));
    }

    private static @Nullable Object json(byte[] bytes, int start, int end) {
        try {
            return Json.parse(bytes, start, end);
        } catch (JsonSyntaxException broken) {
            TransformException failure = broken.asFailure(start);
            String hint = "";
            if (end - start == 1 && (bytes[start] == '{' || bytes[start] == '[')) {
                hint = "; JSON Lines has a whole value on each line, so give pretty-printed JSON as a .json file";
            } else if (broken.position() > start && bytes[broken.position() - 1] == '\r') {
                hint = "; lines must end in LF or CR-LF, not in CR alone";
            } else if (BlockReader.lineBreaks(bytes, start, end - 1) > 0) {
                hint = "; the record takes in " + (BlockReader.lineBreaks(bytes, start, end - 1) + 1) + " lines";
            }
            throw new TransformException(failure.code(), failure.reason() + hint);
        }
    }
}
