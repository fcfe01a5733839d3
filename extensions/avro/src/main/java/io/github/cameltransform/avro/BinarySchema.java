package io.github.cameltransform.avro;

import io.github.cameltransform.format.RecordSchema;
import io.github.cameltransform.record.Payload;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** One value in Avro's binary form, with nothing before or after it. */
record BinarySchema(Schema schema) implements RecordSchema {
    @Override
    public Object decode(byte[] bytes) {
        return decode(bytes, 0, bytes.length);
    }

    Object decode(byte[] bytes, int start, int end) {
        return stored(new BinaryInput(bytes, start, end).readAll(schema));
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

    private @Nullable Object datum(Object stored) {
        // Read as JSON first, the text 1.50 would lose a digit.
        if (stored instanceof Payload payload && schema.getType() == Schema.Type.STRING) {
            return Fit.datum(payload.plain(), schema);
        }
        boolean raw =
                stored instanceof Payload && schema.getType() == Schema.Type.BYTES && schema.getLogicalType() == null;
        return Fit.datum(raw ? Payload.bytes(stored) : stored, schema);
    }
}
