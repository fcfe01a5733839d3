package io.github.cameltransform.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Reads Avro's binary form. The library's reader cannot say where a field lies, and believes any length that it is
 * told, so that one bad record could take all memory.
 */
final class BinaryInput {
    /** Elements such as null take no bytes, so the bytes alone do not bound their number. */
    static final int MOST_EMPTY_ELEMENTS = 1 << 20;

    /** How much of a field's path a message gives. */
    private static final int DEEPEST_NAMED = 8;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final byte[] bytes;
    private final int first;
    private final int end;
    private int position;
    private int depth;
    private long elements;

    BinaryInput(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.end = end;
        first = start;
        position = start;
    }

    int position() {
        return position;
    }

    /** One value, which must take all the bytes. */
    @Nullable
    Object readAll(Wire wire) {
        Object datum = read(wire);
        if (position < end) {
            throw broken("it ends " + Values.count(end - position, "byte") + " early");
        }
        return datum;
    }

    private Wire branch(Wire wire) {
        return wire.type == Schema.Type.UNION ? wire.parts[readIndex(wire.parts.length)] : wire;
    }

    /** Checks one value, and makes no object of it. */
    void skip(Wire declared) {
        Wire wire = branch(declared);
        switch (wire.type) {
            case STRING, BYTES -> take(readLong());
            case LONG -> readLong();
            case INT -> readInt();
            case FIXED, FLOAT, DOUBLE -> take(wire.size);
            case ENUM -> readIndex(wire.size);
            case BOOLEAN -> readBoolean();
            case RECORD, ARRAY, MAP -> nested(wire, false);
            default -> {}
        }
    }

    @Nullable
    Object read(Wire declared) {
        Wire wire = branch(declared);
        return switch (wire.type) {
            case STRING -> text(wire.schema, readBytes());
            case BYTES -> ByteBuffer.wrap(readBytes());
            case LONG -> Long.valueOf(readLong());
            case INT -> Integer.valueOf(readInt());
            case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) INTS.get(bytes, take(wire.size))));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble((long) LONGS.get(bytes, take(wire.size))));
            case FIXED -> new GenericData.Fixed(wire.schema, since(take(wire.size)));
            case ENUM ->
                new GenericData.EnumSymbol(
                        wire.schema, wire.schema.getEnumSymbols().get(readIndex(wire.size)));
            case BOOLEAN -> Boolean.valueOf(readBoolean());
            case RECORD, ARRAY, MAP -> nested(wire, true);
            default -> null;
        };
    }

    private @Nullable Object nested(Wire wire, boolean wanted) {
        if (++depth > Json.MAX_DEPTH) {
            throw new TransformException(ErrorCode.OVER_LIMIT, Json.TOO_DEEP);
        }
        Object nested = wire.type == Schema.Type.RECORD ? record(wire, wanted) : collection(wire, wanted);
        depth--;
        return nested;
    }

    private boolean readBoolean() {
        byte flag = bytes[take(1)];
        if (flag != 0 && flag != 1) {
            throw broken("a boolean is neither 0 nor 1");
        }
        return flag == 1;
    }

    /** In the class that the schema asks for, as the library's reader would give it. */
    private static Object text(Schema owner, byte[] utf8) {
        return "String".equals(owner.getProp(GenericData.STRING_PROP)) ? new String(utf8, UTF_8) : new Utf8(utf8);
    }

    private @Nullable Object record(Wire wire, boolean wanted) {
        EncodedRecord record = wanted ? new EncodedRecord(wire, bytes) : null;
        int index = 0;
        try {
            for (int start = position; index < wire.parts.length; index++) {
                int next = endOfUsual(wire.parts[index], start);
                if (next < 0) {
                    position = start;
                    skip(wire.parts[index]);
                    next = position;
                }
                if (record != null) {
                    record.locate(index, start, next);
                }
                position = next;
                start = next;
            }
        } catch (TransformException failure) {
            throw depth > DEEPEST_NAMED
                    ? failure
                    : failure.within(wire.schema.getFields().get(index).name());
        }
        return record;
    }

    /**
     * Where a null, a long or a short text ends, or -1 for all else. Most fields are one of these, and each must wait for
     * the end of the one before, so this keeps the position out of memory.
     */
    private int endOfUsual(Wire declared, int start) {
        if (end - start <= Long.BYTES) {
            return -1;
        }
        Wire wire = declared;
        int from = start;
        if (wire.type == Schema.Type.UNION) {
            int choice = bytes[from++];
            if ((choice & 0x81) != 0 || choice >> 1 >= wire.parts.length) {
                return -1;
            }
            wire = wire.parts[choice >> 1];
        }
        if (wire.type == Schema.Type.STRING) {
            int length = bytes[from++];
            return (length & 0x81) == 0 && length >> 1 <= end - from ? from + (length >> 1) : -1;
        } else if (wire.type == Schema.Type.LONG) {
            // A number ends at the first byte without its top bit.
            long lastBytes = ~(long) LONGS.get(bytes, from) & 0x8080808080808080L;
            return lastBytes == 0 ? -1 : from + Long.numberOfTrailingZeros(lastBytes) / Byte.SIZE + 1;
        }
        return wire.type == Schema.Type.NULL ? from : -1;
    }

    private @Nullable Object collection(Wire wire, boolean wanted) {
        boolean isMap = wire.type == Schema.Type.MAP;
        List<@Nullable Object> list = wanted && !isMap ? new ArrayList<>() : null;
        Map<Object, @Nullable Object> map = wanted && isMap ? new LinkedHashMap<>() : null;
        for (long count = readCount(); count > 0; count = readCount()) {
            for (long index = 0; index < count; index++) {
                if (map != null) {
                    map.put(text(wire.schema, readBytes()), read(wire.parts[0]));
                } else if (list != null) {
                    list.add(read(wire.parts[0]));
                } else {
                    take(isMap ? readLong() : 0);
                    skip(wire.parts[0]);
                }
            }
        }
        return isMap ? map : list;
    }

    /** A negative count is followed by the size in bytes of that many elements. */
    private long readCount() {
        long written = readLong();
        if (written < 0) {
            readLong();
        }
        long count = written < 0 ? -written : written;
        if (count < 0 || count > (long) end - first + MOST_EMPTY_ELEMENTS - elements) {
            throw broken("a list or a map is longer than the data");
        }
        elements += count;
        return count;
    }

    byte[] readBytes() {
        return since(take(readLong()));
    }

    private byte[] since(int start) {
        return Arrays.copyOfRange(bytes, start, position);
    }

    /** Passes so many bytes, and gives where they start. */
    private int take(long size) {
        if (size < 0 || size > end - position) {
            throw broken(size < 0 ? "a length is negative" : "the data ends inside a value");
        }
        position += (int) size;
        return position - (int) size;
    }

    private int readIndex(int count) {
        long index = readLong();
        if (index < 0 || index >= count) {
            throw broken("a union or an enum has no such choice");
        }
        return (int) index;
    }

    int readInt() {
        long number = readLong();
        if (number != (int) number) {
            throw broken("an int is too large");
        }
        return (int) number;
    }

    private long readLong() {
        long only = position < end ? bytes[position] : -1;
        if (only < 0) {
            return readLongOfAnyLength();
        }
        position++;
        return (only >>> 1) ^ -(only & 1);
    }

    private long readLongOfAnyLength() {
        long folded = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = bytes[take(1)];
            folded |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return (folded >>> 1) ^ -(folded & 1);
            }
        }
        throw broken("a number has no end");
    }

    private TransformException broken(String reason) {
        boolean whole = first == 0 && end == bytes.length && end > 5;
        String hint = !whole
                ? ""
                : bytes[0] == 0
                        ? "; a first byte of 0 may be a schema registry's, which needs its deserializer"
                        : bytes[0] == '{' ? "; it looks like JSON" : "";
        return new TransformException(ErrorCode.BROKEN_AVRO, "this is not Avro of the given schema: " + reason + hint);
    }
}
