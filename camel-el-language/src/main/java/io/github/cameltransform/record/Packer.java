package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes stored values for {@link Unpacker}. Unlike JSON, this keeps their types, and the bytes of what no step has touched. */
public final class Packer {
    /** Stored as its code, so none may be changed. */
    enum Tag {
        NULL('0'),
        MISSING('-'),
        ORIGIN('='),
        JSON('j'),
        BODY('p'),
        KEY('k'),
        TEXT('t'),
        BYTES('b'),
        TRUE('y'),
        FALSE('n'),
        INT8('1'),
        INT16('2'),
        INT32('4'),
        INT64('8'),
        BIG_INTEGER('I'),
        FLOAT('f'),
        DOUBLE('d'),
        DECIMAL('D'),
        INSTANT('T'),
        DATE('Y'),
        TIME('H'),
        DATE_TIME('L'),
        LIST('['),
        MAP('{'),
        EDITED('~'),
        AVRO('A');

        final byte code;

        Tag(char code) {
            this.code = (byte) code;
        }
    }

    private ByteBuffer buffer;

    public Packer(int capacity) {
        buffer = ByteBuffer.allocate(capacity);
    }

    private ByteBuffer room(int more) {
        if (buffer.remaining() < more) {
            buffer = ByteBuffer.allocate(Math.max(buffer.position() + more, 2 * buffer.capacity()))
                    .put(buffer.flip());
        }
        return buffer;
    }

    /** Seven bits a byte, with the sign in the lowest. */
    public Packer number(long number) {
        ByteBuffer target = room(10);
        long rest = (number << 1) ^ (number >> 63);
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            target.put((byte) (rest | 0x80));
        }
        target.put((byte) rest);
        return this;
    }

    public Packer bytes(byte @Nullable [] bytes) {
        return bytes == null ? number(-1) : range(bytes, 0, bytes.length);
    }

    private Packer range(byte[] bytes, int start, int end) {
        number(end - start).room(end - start).put(bytes, start, end - start);
        return this;
    }

    /** For names. The text of a record may hold half a surrogate pair, which only {@link #value} keeps. */
    public Packer name(@Nullable String name) {
        return bytes(name == null ? null : name.getBytes(UTF_8));
    }

    private Packer tag(Tag tag) {
        room(1).put(tag.code);
        return this;
    }

    /** Writes a stored value. The origin is a struct that the reader will have too, so only its edits are written. */
    public Packer value(@Nullable Object stored, @Nullable Object origin) {
        write(stored, origin, 0);
        return this;
    }

    @SuppressWarnings("ReferenceEquality")
    private void write(@Nullable Object stored, @Nullable Object origin, int depth) {
        if (depth > 2 * Json.MAX_DEPTH) {
            throw new TransformException(ErrorCode.OVER_LIMIT, Json.TOO_DEEP);
        } else if (stored == null || stored == Struct.MISSING || stored == origin) {
            tag(stored == null ? Tag.NULL : stored == origin ? Tag.ORIGIN : Tag.MISSING);
        } else if (stored instanceof JsonSpan span) {
            tag(Tag.JSON).range(span.bytes, span.start, span.end);
        } else if (stored instanceof Payload payload) {
            tag(payload.isKey ? Tag.KEY : Tag.BODY).bytes(Payload.bytes(payload));
        } else if (stored instanceof Deferred deferred) {
            write(deferred.decode(), origin, depth);
        } else if (stored instanceof Struct struct) {
            struct(struct, origin, depth + 1);
        } else if (stored instanceof JsonArray array) {
            tag(Tag.JSON).range(array.bytes, array.start, array.end);
        } else if (stored instanceof List<?> list) {
            tag(Tag.LIST).number(list.size());
            write(StoredList.layoutOf(list), null, depth);
            for (int index = 0; index < list.size(); index++) {
                write(StoredList.stored(list, index), origin, depth + 1);
            }
        } else {
            scalar(stored);
        }
    }

    private void struct(Struct struct, @Nullable Object origin, int depth) {
        AvroRecords avro = AvroRecords.FOUND;
        AvroRecords.Packed packed = avro == null || struct.shape() == null ? null : avro.pack(struct);
        if (packed != null) {
            tag(Tag.AVRO).name(packed.schema()).bytes(packed.data());
        } else if (struct instanceof JsonObject object) {
            tag(Tag.JSON).range(object.bytes, object.start, object.end);
        } else if (struct instanceof EditedObject edited) {
            tag(Tag.EDITED).write(edited.base, origin, depth);
            EditedObject[] edits = edited.edits();
            number(edits.length);
            for (EditedObject edit : edits) {
                name(Json.text(edit.name.text())).write(edit.content, origin, depth);
            }
        } else {
            Map<String, @Nullable Object> members = struct.storedMembers();
            tag(Tag.MAP).number(members.size());
            members.forEach((name, member) -> name(Json.text(name)).write(member, origin, depth));
        }
    }

    private void scalar(Object value) {
        if (value instanceof String text) {
            tag(Tag.TEXT).name(Json.text(text));
        } else if (value instanceof Boolean flag) {
            tag(flag ? Tag.TRUE : Tag.FALSE);
        } else if (value instanceof byte[] bytes) {
            tag(Tag.BYTES).bytes(bytes);
        } else if (value instanceof BrokenJson) {
            tag(Tag.BODY).bytes(Payload.bytes(value));
        } else if (value instanceof Fraction fraction) {
            tag(Tag.JSON).range(fraction.bytes, fraction.start, fraction.end);
        } else if (Numbers.isLong(value)) {
            tag(value instanceof Long
                            ? Tag.INT64
                            : value instanceof Integer ? Tag.INT32 : value instanceof Short ? Tag.INT16 : Tag.INT8)
                    .number(((Number) value).longValue());
        } else if (value instanceof Number) {
            tag(value instanceof Double
                            ? Tag.DOUBLE
                            : value instanceof Float
                                    ? Tag.FLOAT
                                    : value instanceof BigInteger ? Tag.BIG_INTEGER : Tag.DECIMAL)
                    .name(value.toString());
        } else {
            Tag tag = value instanceof LocalDate
                    ? Tag.DATE
                    : value instanceof LocalTime
                            ? Tag.TIME
                            : value instanceof LocalDateTime ? Tag.DATE_TIME : Tag.INSTANT;
            tag(tag).name((tag == Tag.INSTANT ? Times.instant(value) : value).toString());
        }
    }

    public byte[] toBytes() {
        return Arrays.copyOf(buffer.array(), buffer.position());
    }
}
