package io.github.cameltransform.record;

import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The border to the application's Avro records. The Avro extension implements it. */
public interface AvroRecords {
    String NEEDED = "Avro needs io.github.cameltransform:camel-transform-avro: add it to the application";

    /** Null without the extension. */
    @Nullable
    AvroRecords FOUND = ServiceLoader.load(AvroRecords.class, AvroRecords.class.getClassLoader())
            .findFirst()
            .orElse(null);

    /** Null, if the object is no Avro record. */
    @Nullable
    Struct read(Object object);

    /**
     * The struct as a record with the schema that its edits give.
     *
     * @param replaced the record whose name it takes, if it has none of its own
     */
    Object write(Struct struct, @Nullable Object replaced);

    /** A record in Avro's binary form, with the text of its schema. */
    @SuppressWarnings("ArrayRecordComponent")
    record Packed(String schema, byte[] data) {}

    /** The struct with the schema that its edits give; null, if that is no record's. */
    @Nullable
    Packed pack(Struct struct);

    /** The stored value of such a record. */
    Object unpack(Packed packed);

    /** Like {@link #read}, and null without the extension. */
    static @Nullable Struct structOf(@Nullable Object object) {
        return FOUND == null || object == null ? null : FOUND.read(object);
    }
}
