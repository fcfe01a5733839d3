package io.github.cameltransform.avro;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.temporal.Temporal;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;

/** Converts a value to a type of Avro that holds no others, exactly or not at all. */
final class ScalarFit {
    /** The distance of a type that would make the value another kind of thing, as text that spells a number. */
    static final int UNLIKE = 3;

    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final long LARGEST_UNSIGNED = 0xFFFFFFFFL;

    private ScalarFit() {}

    /** How far a type is from the value's own. Of a union, the nearest that fits is taken. */
    static int distance(Schema schema, Object value) {
        Schema.Type type = schema.getType();
        String logical = Datums.logicalName(schema);
        if (value instanceof Number number) {
            boolean decimal =
                    schema.getLogicalType() instanceof LogicalTypes.Decimal || logical.equals(Datums.BIG_DECIMAL);
            Schema.Type own = number instanceof Float
                    ? Schema.Type.FLOAT
                    : Numbers.isFloating(number)
                            ? Schema.Type.DOUBLE
                            : number instanceof Long ? Schema.Type.LONG : Schema.Type.INT;
            if (decimal) {
                return number instanceof BigDecimal || number instanceof BigInteger ? -1 : 1;
            }
            return !logical.isEmpty()
                    ? UNLIKE
                    : switch (type) {
                        case INT, LONG -> !Numbers.isLong(number) ? UNLIKE : type == own ? 0 : 1;
                        case FLOAT, DOUBLE -> type == own ? 0 : 2;
                        default -> UNLIKE;
                    };
        } else if (value instanceof Struct struct) {
            boolean same = struct.shape() instanceof Layout layout
                    && layout.schema.getFullName().equals(schema.getFullName());
            return same
                    ? 0
                    : type == Schema.Type.RECORD
                            ? 1
                            : type == Schema.Type.MAP || logical.equals(Datums.DURATION) ? 2 : UNLIKE;
        }
        TimeType time = TimeType.of(schema);
        boolean alike = value instanceof String
                ? type == Schema.Type.STRING || type == Schema.Type.ENUM || logical.equals(Datums.UUID_TYPE)
                : value instanceof byte[]
                        ? (type == Schema.Type.BYTES || type == Schema.Type.FIXED) && logical.isEmpty()
                        : value instanceof Temporal
                                ? time != null && time.kind == FieldType.forJavaType(value.getClass())
                                : type == (value instanceof Boolean ? Schema.Type.BOOLEAN : Schema.Type.ARRAY);
        return alike ? 0 : UNLIKE;
    }

    static boolean holdsExactly(Schema schema, Object value) {
        if (distance(schema, value) == UNLIKE) {
            return false;
        }
        try {
            Object datum = datum(value, schema);
            return !(datum instanceof Float || datum instanceof Double)
                    || Numbers.isNaN((Number) datum)
                    || Numbers.compare((Number) datum, (Number) value) == 0;
        } catch (TransformException unfit) {
            return false;
        }
    }

    static TransformException isNot(Object value, Schema schema) {
        return Values.isNot(value, "Avro's " + Schemas.describe(schema));
    }

    static Object datum(Object value, Schema schema) {
        return switch (schema.getType()) {
            case STRING -> text(value, schema);
            case INT -> Integer.valueOf((int) whole(value, schema, Integer.MIN_VALUE, Integer.MAX_VALUE));
            case LONG -> Long.valueOf(whole(value, schema, Long.MIN_VALUE, Long.MAX_VALUE));
            case FLOAT, DOUBLE -> floating(number(value, schema), schema);
            case BOOLEAN -> FieldType.BOOLEAN.convert(value);
            case ENUM -> {
                if (!(value instanceof String symbol && schema.hasEnumSymbol(symbol))) {
                    throw isNot(value, schema);
                }
                yield new GenericData.EnumSymbol(schema, symbol);
            }
            case BYTES -> ByteBuffer.wrap(bytes(value, schema));
            case FIXED -> {
                byte[] bytes = bytes(value, schema);
                if (bytes.length != schema.getFixedSize()) {
                    throw isNot(bytes, schema);
                }
                yield new GenericData.Fixed(schema, bytes);
            }
            default -> throw isNot(value, schema);
        };
    }

    private static String text(Object value, Schema schema) {
        if (!(value instanceof String) && (value instanceof Struct || value instanceof List)) {
            throw isNot(value, schema);
        }
        String text = value instanceof Number ? Json.text(value) : Values.text(value);
        if (Datums.logicalName(schema).equals(Datums.UUID_TYPE)
                && !UUID_TEXT.matcher(text).matches()) {
            throw isNot(value, schema);
        }
        for (int index = 0; index < text.length(); index++) {
            if (Character.isSurrogate(text.charAt(index)) && Character.isBmpCodePoint(text.codePointAt(index++))) {
                throw new TransformException(
                        ErrorCode.BAD_CONVERSION, "the text holds half of a character, which Avro cannot carry");
            }
        }
        return text;
    }

    /** Text may spell it, as in CSV. */
    private static Number number(Object value, Schema schema) {
        Object number = value instanceof String text ? Numbers.parse(text.strip()) : value;
        if (!(number instanceof Number known)) {
            throw isNot(value, schema);
        }
        return known;
    }

    private static long whole(Object value, Schema schema, long least, long greatest) {
        TimeType time = TimeType.of(schema);
        Number number = time != null && (value instanceof Temporal || value instanceof String)
                ? Long.valueOf(time.count(value))
                : number(value, schema);
        if (!Numbers.isLong(number)
                && Numbers.decimal(number).stripTrailingZeros().scale() > 0) {
            throw Numbers.doesNotFit(Schemas.describe(schema));
        }
        return Numbers.toLong(number, least, greatest, schema.getName());
    }

    /** A fraction is rounded, as the type asks for that. A whole number may be an id, and is not. */
    private static Number floating(Number number, Schema schema) {
        Number rounded = schema.getType() == Schema.Type.FLOAT
                ? (Number) Float.valueOf(number.floatValue())
                : (Number) Double.valueOf(Numbers.toDouble(number));
        boolean wasFinite =
                !(number instanceof Double || number instanceof Float) || Double.isFinite(number.doubleValue());
        boolean isWhole = !Numbers.isFloating(number)
                && Numbers.decimal(number).stripTrailingZeros().scale() <= 0;
        boolean mustBeEqual = isWhole || rounded.doubleValue() == 0;
        if ((wasFinite && Double.isInfinite(rounded.doubleValue()))
                || (mustBeEqual && Numbers.compare(number, rounded) != 0)) {
            throw Numbers.doesNotFit(schema.getName());
        }
        return rounded;
    }

    private static byte[] bytes(Object value, Schema schema) {
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            return unscaled(Numbers.decimal(number(value, schema)), decimal, schema);
        }
        return switch (Datums.logicalName(schema)) {
            case Datums.BIG_DECIMAL ->
                new Conversions.BigDecimalConversion()
                        .toBytes(Numbers.decimal(number(value, schema)), schema, schema.getLogicalType())
                        .array();
            case Datums.UUID_TYPE -> HexFormat.of().parseHex(text(value, schema).replace("-", ""));
            case Datums.DURATION -> duration(value, schema);
            default -> value instanceof byte[] bytes ? bytes.clone() : fromBase64(value, schema);
        };
    }

    private static byte[] unscaled(BigDecimal number, LogicalTypes.Decimal decimal, Schema schema) {
        BigDecimal scaled = number.setScale(decimal.getScale(), RoundingMode.DOWN);
        if (scaled.compareTo(number) != 0 || scaled.precision() > decimal.getPrecision()) {
            throw Numbers.doesNotFit(Schemas.describe(schema));
        }
        return schema.getType() == Schema.Type.FIXED
                ? new Conversions.DecimalConversion()
                        .toFixed(scaled, schema, decimal)
                        .bytes()
                : scaled.unscaledValue().toByteArray();
    }

    private static byte[] duration(Object value, Schema schema) {
        if (!(value instanceof Struct parts && parts.keySet().equals(Set.copyOf(Datums.DURATION_PARTS)))) {
            throw isNot(value, schema);
        }
        ByteBuffer buffer = ByteBuffer.allocate(schema.getFixedSize()).order(ByteOrder.LITTLE_ENDIAN);
        Datums.DURATION_PARTS.forEach(name ->
                buffer.putInt((int) whole(requireNonNullElse(parts.get(name), 0), schema, 0, LARGEST_UNSIGNED)));
        return buffer.array();
    }

    /** JSON holds bytes so. */
    private static byte[] fromBase64(Object value, Schema schema) {
        try {
            if (value instanceof String text) {
                return Base64.getDecoder().decode(text);
            }
        } catch (IllegalArgumentException malformed) {
            throw Values.isNot(value, "Base64, for Avro's " + Schemas.describe(schema));
        }
        throw isNot(value, schema);
    }
}
