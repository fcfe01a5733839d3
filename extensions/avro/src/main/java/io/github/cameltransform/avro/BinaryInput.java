package io.github.cameltransform.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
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
    Object readAll(Schema schema) {
        Object datum = read(schema);
        if (position < end) {
            throw broken("it ends " + Values.count(end - position, "byte") + " early");
        }
        return datum;
    }

    @Nullable
    Object read(Schema schema) {
        return pass(schema, true);
    }

    void skip(Schema schema) {
        pass(schema, false);
    }

    /** Checks one value, and makes its object only if that is wanted. */
    private @Nullable Object pass(Schema schema, boolean wanted) {
        switch (schema.getType()) {
            case UNION -> {
                return pass(schema.getTypes().get(readIndex(schema.getTypes().size())), wanted);
            }
            case LONG -> {
                long number = readLong();
                return wanted ? Long.valueOf(number) : null;
            }
            case INT -> {
                int number = readInt();
                return wanted ? Integer.valueOf(number) : null;
            }
            case BOOLEAN -> {
                byte flag = bytes[take(1)];
                if (flag != 0 && flag != 1) {
                    throw broken("a boolean is neither 0 nor 1");
                }
                return flag == 1;
            }
            case ENUM -> {
                int index = readIndex(schema.getEnumSymbols().size());
                return wanted
                        ? new GenericData.EnumSymbol(
                                schema, schema.getEnumSymbols().get(index))
                        : null;
            }
            case STRING, BYTES, FIXED, FLOAT, DOUBLE -> {
                int start = take(size(schema));
                return wanted ? sized(schema, start) : null;
            }
            case RECORD, ARRAY, MAP -> {
                if (++depth > Json.MAX_DEPTH) {
                    throw new TransformException(ErrorCode.OVER_LIMIT, Json.TOO_DEEP);
                }
                Object nested =
                        schema.getType() == Schema.Type.RECORD ? record(schema, wanted) : collection(schema, wanted);
                depth--;
                return nested;
            }
            default -> {
                return null;
            }
        }
    }

    private long size(Schema schema) {
        return switch (schema.getType()) {
            case FLOAT -> Float.BYTES;
            case DOUBLE -> Double.BYTES;
            case FIXED -> schema.getFixedSize();
            default -> readLong();
        };
    }

    private Object sized(Schema schema, int start) {
        return switch (schema.getType()) {
            case FLOAT ->
                Float.valueOf(
                        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getFloat(start));
            case DOUBLE ->
                Double.valueOf(
                        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getDouble(start));
            case FIXED -> new GenericData.Fixed(schema, since(start));
            case BYTES -> ByteBuffer.wrap(since(start));
            default -> text(schema, since(start));
        };
    }

    /** In the class that the schema asks for, as the library's reader would give it. */
    private static Object text(Schema owner, byte[] utf8) {
        return "String".equals(owner.getProp(GenericData.STRING_PROP)) ? new String(utf8, UTF_8) : new Utf8(utf8);
    }

    private @Nullable Object record(Schema schema, boolean wanted) {
        EncodedRecord record = wanted ? new EncodedRecord(schema, bytes) : null;
        List<Schema.Field> fields = schema.getFields();
        for (int index = 0; index < fields.size(); index++) {
            int start = position;
            try {
                skip(fields.get(index).schema());
            } catch (TransformException failure) {
                throw depth > 8 ? failure : failure.within(fields.get(index).name());
            }
            if (record != null) {
                record.locate(index, start, position);
            }
        }
        return record;
    }

    private @Nullable Object collection(Schema schema, boolean wanted) {
        boolean isMap = schema.getType() == Schema.Type.MAP;
        List<@Nullable Object> list = wanted && !isMap ? new ArrayList<>() : null;
        Map<Object, @Nullable Object> map = wanted && isMap ? new LinkedHashMap<>() : null;
        for (long count = readCount(); count > 0; count = readCount()) {
            for (long index = 0; index < count; index++) {
                int start = isMap ? take(readLong()) : 0;
                Object key = map == null ? null : text(schema, since(start));
                Object element = pass(isMap ? schema.getValueType() : schema.getElementType(), wanted);
                if (list != null) {
                    list.add(element);
                } else if (map != null) {
                    map.put(requireNonNull(key), element);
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
