package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link Packer} has written, in the same order. */
public final class Unpacker {
    private static final Packer.Tag[] TAGS = new Packer.Tag[128];

    static {
        Stream.of(Packer.Tag.values()).forEach(tag -> TAGS[tag.code] = tag);
    }

    private final ByteBuffer buffer;

    public Unpacker(byte[] bytes) {
        buffer = ByteBuffer.wrap(bytes);
    }

    public long number() {
        long folded = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = buffer.get();
            folded |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return (folded >>> 1) ^ -(folded & 1);
            }
        }
    }

    public byte @Nullable [] bytes() {
        int length = (int) number();
        if (length < 0) {
            return null;
        }
        int start = buffer.position();
        return Arrays.copyOfRange(
                buffer.array(), start, buffer.position(start + length).position());
    }

    public @Nullable String name() {
        byte[] bytes = bytes();
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    private String written() {
        return requireNonNull(name());
    }

    private String text() {
        return (String) requireNonNull(Json.parse(written()));
    }

    /** Reads a stored value. The origin gives the struct that the writer was given as that. */
    public @Nullable Object value(Supplier<?> origin) {
        return switch (TAGS[buffer.get()]) {
            case NULL -> null;
            case MISSING -> Struct.MISSING;
            case ORIGIN -> origin.get();
            case JSON -> json(requireNonNull(bytes()));
            case BODY -> Payload.ofBody(requireNonNull(bytes()));
            case KEY -> Payload.ofKey(requireNonNull(bytes()));
            case TEXT -> text();
            case BYTES -> bytes();
            case TRUE -> true;
            case FALSE -> false;
            case INT8 -> (byte) number();
            case INT16 -> (short) number();
            case INT32 -> (int) number();
            case INT64 -> number();
            case BIG_INTEGER -> new BigInteger(written());
            case FLOAT -> Float.valueOf(written());
            case DOUBLE -> Double.valueOf(written());
            case DECIMAL -> new BigDecimal(written());
            case INSTANT -> Instant.parse(written());
            case DATE -> LocalDate.parse(written());
            case TIME -> LocalTime.parse(written());
            case DATE_TIME -> LocalDateTime.parse(written());
            case LIST -> list(origin);
            case MAP -> map(origin);
            case EDITED -> edited(origin);
            case AVRO ->
                requireNonNull(AvroRecords.FOUND, AvroRecords.NEEDED)
                        .unpack(new AvroRecords.Packed(written(), requireNonNull(bytes())));
        };
    }

    /** It was checked when it first came. */
    private static Object json(byte[] bytes) {
        return new JsonSpan(bytes, 0, bytes.length);
    }

    private List<?> list(Supplier<?> origin) {
        List<@Nullable Object> elements = new ArrayList<>();
        long size = number();
        JsonArray layout = (JsonArray) Deferred.resolve(value(origin));
        while (elements.size() < size) {
            elements.add(value(origin));
        }
        return new TreeList(elements, null, 0, layout);
    }

    private Struct map(Supplier<?> origin) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (long left = number(); left > 0; left--) {
            members.put(text(), value(origin));
        }
        return Struct.of(members);
    }

    private Struct edited(Supplier<?> origin) {
        Struct struct = requireNonNull(Struct.from(value(origin)));
        for (long left = number(); left > 0; left--) {
            struct = struct.with(new FieldName(text()), value(origin));
        }
        return struct;
    }
}
