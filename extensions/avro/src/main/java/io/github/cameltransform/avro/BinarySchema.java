package io.github.cameltransform.avro;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.format.RecordSchema;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.Struct;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** One value in Avro's binary form, with nothing before or after it. */
record BinarySchema(Schema schema) implements RecordSchema {
    @Override
    public Object decode(byte[] bytes) {
        return decode(bytes, 0, bytes.length);
    }

    Object decode(byte[] bytes, int start, int end) {
        return stored(new BinaryInput(bytes, start, end).readAll(Wire.of(schema)));
    }

    private Object stored(@Nullable Object datum) {
        return datum instanceof EncodedRecord record
                ? new AvroStruct(record, true)
                : new AvroValue(null, schema, datum, true);
    }

    @Override
    public Object fit(Object stored) {
        return stored(datum(stored));
    }

    @Override
    public byte[] encode(Object stored) {
        return BinaryOutput.bytes(schema, datum(stored));
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean isDecodedFrom(byte[] bytes, Object stored) {
        Schema own = stored instanceof AvroValue typed
                ? typed.schema
                : Struct.from(stored) instanceof AvroStruct struct ? struct.layout.schema : null;
        if (own == null || (own != schema && !Unions.branches(schema).contains(own))) {
            return false;
        }
        byte[] written = encode(stored);
        // A list or a map has several binary forms, so the bytes may have to be written again too.
        return Arrays.equals(written, bytes) || Arrays.equals(written, encode(decode(bytes)));
    }

    private @Nullable Object datum(Object stored) {
        Schema sole = requireNonNullElse(Unions.sole(schema), schema);
        // Read as JSON first, the text 1.50 would lose a digit.
        if (stored instanceof Payload payload && sole.getType() == Schema.Type.STRING) {
            return Fit.DECLARED.datum(payload.plain(), schema);
        }
        boolean raw = stored instanceof Payload
                && sole.getLogicalType() == null
                && (sole.getType() == Schema.Type.BYTES || sole.getType() == Schema.Type.FIXED);
        return Fit.DECLARED.datum(raw ? Payload.bytes(stored) : stored, schema);
    }
}
