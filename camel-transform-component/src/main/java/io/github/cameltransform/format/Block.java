package io.github.cameltransform.format;

import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.JsonSyntaxException;
import io.github.cameltransform.record.TransformException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A run of records in one buffer, not yet parsed. It is filled again and again, so nothing may keep its records. */
public final class Block {
    byte[] bytes = new byte[1 << 18];
    private int[] bounds = new int[1024];
    private long[] lines = new long[512];
    private int count;

    void clear() {
        count = 0;
    }

    void add(int start, int end, long line) {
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
        return Arrays.copyOfRange(bytes, bounds[2 * index], bounds[2 * index + 1]);
    }

    /** A record's stored value. Broken JSON fails the record. */
    public @Nullable Object parse(int index) {
        int start = bounds[2 * index];
        int end = bounds[2 * index + 1];
        try {
            return Json.parse(bytes, start, end);
        } catch (JsonSyntaxException broken) {
            TransformException failure = broken.asFailure(start);
            String hint = "";
            if (end - start == 1 && (bytes[start] == '{' || bytes[start] == '[')) {
                hint = "; JSON Lines has a whole value on each line, so give pretty-printed JSON as a .json file";
            } else if (broken.position() > start && bytes[broken.position() - 1] == '\r') {
                hint = "; lines must end in LF or CR-LF, not in CR alone";
            }
            throw new TransformException(failure.code(), failure.reason() + hint);
        }
    }
}
