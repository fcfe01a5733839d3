package io.github.cameltransform.avro;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.HostValues;
import io.github.cameltransform.record.StoredList;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Conversion;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/** The way in: Avro's Java objects become values, by their logical types. */
final class Datums {
    static final String UUID_TYPE = "uuid";
    static final String BIG_DECIMAL = "big-decimal";
    static final String DURATION = "duration";
    static final List<String> DURATION_PARTS = List.of("months", "days", "millis");

    /** Ours alone, so that the application's stays as it is. It knows the objects that a reader with conversions gives. */
    static final GenericData MODEL = new GenericData();

    static {
        Stream.<Conversion<?>>of(
                        new Conversions.DecimalConversion(),
                        new Conversions.BigDecimalConversion(),
                        new Conversions.UUIDConversion(),
                        new TimeConversions.DateConversion(),
                        new TimeConversions.TimeMillisConversion(),
                        new TimeConversions.TimeMicrosConversion(),
                        new TimeConversions.TimestampMillisConversion(),
                        new TimeConversions.TimestampMicrosConversion(),
                        new TimeConversions.TimestampNanosConversion(),
                        new TimeConversions.LocalTimestampMillisConversion(),
                        new TimeConversions.LocalTimestampMicrosConversion(),
                        new TimeConversions.LocalTimestampNanosConversion())
                .forEach(MODEL::addLogicalTypeConversion);
    }

    private Datums() {}

    static @Nullable Object value(@Nullable Object datum, Schema declared, boolean generic) {
        if (datum == null || datum instanceof String || datum instanceof Double) {
            return datum;
        } else if (datum instanceof Utf8 text) {
            String decoded = text.toString();
            return decoded.indexOf('\uFFFD') < 0
                    ? decoded
                    : Values.textOrBytes(Arrays.copyOf(text.getBytes(), text.getByteLength()));
        }
        Schema schema = branch(declared, datum);
        if (datum instanceof Long || datum instanceof Integer) {
            TimeType time = TimeType.of(schema);
            return time == null ? datum : time.read(((Number) datum).longValue());
        } else if (datum instanceof IndexedRecord record) {
            return new AvroStruct(record, generic);
        } else if (datum instanceof ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            return fromBytes(bytes, schema);
        } else if (datum instanceof GenericFixed fixed) {
            return fromBytes(fixed.bytes(), schema);
        } else if (schema.getType() == Schema.Type.ARRAY && datum instanceof Collection<?> elements) {
            List<Object> stored = new ArrayList<>(elements.size());
            elements.forEach(element -> stored.add(new AvroValue(null, schema.getElementType(), element, generic)));
            return StoredList.of(stored);
        } else if (schema.getType() == Schema.Type.MAP && datum instanceof Map<?, ?> entries) {
            Map<String, Object> stored = new LinkedHashMap<>();
            entries.forEach((key, entry) ->
                    stored.put(String.valueOf(key), new AvroValue(null, schema.getValueType(), entry, generic)));
            return Struct.of(stored, Layout.of(schema));
        }
        return schema.getType() == Schema.Type.ENUM ? datum.toString() : HostValues.STANDARD.read(datum);
    }

    private static Schema branch(Schema schema, Object datum) {
        Schema sole = Unions.sole(schema);
        try {
            return sole != null ? sole : schema.getTypes().get(MODEL.resolveUnion(schema, datum));
        } catch (AvroRuntimeException unknown) {
            throw unlikeSchema();
        }
    }

    /** Avro's own message would quote the data. */
    static TransformException unlikeSchema() {
        return new TransformException(
                ErrorCode.BROKEN_AVRO, "the record holds something that its own schema does not allow");
    }

    static String logicalName(Schema schema) {
        return schema.getLogicalType() == null ? "" : schema.getLogicalType().getName();
    }

    private static Object fromBytes(byte[] bytes, Schema schema) {
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            return new BigDecimal(unscaled(bytes), decimal.getScale());
        }
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return switch (logicalName(schema)) {
            case UUID_TYPE -> new UUID(buffer.getLong(), buffer.getLong()).toString();
            case BIG_DECIMAL -> {
                BinaryInput input = new BinaryInput(bytes, 0, bytes.length);
                yield new BigDecimal(unscaled(input.readBytes()), input.readInt());
            }
            case DURATION -> {
                buffer.order(ByteOrder.LITTLE_ENDIAN);
                Map<String, Object> parts = new LinkedHashMap<>();
                DURATION_PARTS.forEach(name -> parts.put(name, Integer.toUnsignedLong(buffer.getInt())));
                yield Struct.of(parts);
            }
            default -> bytes;
        };
    }

    private static BigInteger unscaled(byte[] bytes) {
        return bytes.length == 0 ? BigInteger.ZERO : new BigInteger(bytes);
    }
}
