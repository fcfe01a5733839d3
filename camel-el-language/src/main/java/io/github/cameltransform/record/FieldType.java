package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types that a value can be converted to. */
public enum FieldType {
    STRING,
    INT8,
    INT16,
    INT32,
    INT64,
    FLOAT,
    DOUBLE,
    DECIMAL,
    BOOLEAN,
    BYTES,
    DATE,
    TIME,
    DATETIME,
    INSTANT,
    TIMESTAMP,
    LOCAL_DATE,
    LOCAL_TIME,
    LOCAL_DATE_TIME;

    private static final Map<Class<?>, FieldType> BY_JAVA_TYPE = Map.ofEntries(
            Map.entry(String.class, STRING),
            Map.entry(int.class, INT32),
            Map.entry(Integer.class, INT32),
            Map.entry(long.class, INT64),
            Map.entry(Long.class, INT64),
            Map.entry(double.class, DOUBLE),
            Map.entry(Double.class, DOUBLE),
            Map.entry(boolean.class, BOOLEAN),
            Map.entry(Boolean.class, BOOLEAN),
            Map.entry(BigDecimal.class, DECIMAL),
            Map.entry(byte[].class, BYTES),
            Map.entry(Instant.class, INSTANT),
            Map.entry(LocalDate.class, DATE),
            Map.entry(LocalTime.class, TIME),
            Map.entry(LocalDateTime.class, LOCAL_DATE_TIME));

    /** The type whose conversion gives this Java type, if there is one. */
    public static @Nullable FieldType forJavaType(Class<?> type) {
        return BY_JAVA_TYPE.get(type);
    }

    public boolean isTime() {
        return compareTo(DATE) >= 0;
    }

    /** The value as this type, exactly or not at all. */
    public Object convert(Object value) {
        return switch (this) {
            case STRING -> Values.text(value);
            case INT8 -> Byte.valueOf((byte) whole(value, Byte.SIZE));
            case INT16 -> Short.valueOf((short) whole(value, Short.SIZE));
            case INT32 -> Integer.valueOf((int) whole(value, Integer.SIZE));
            case INT64 -> Long.valueOf(whole(value, Long.SIZE));
            case FLOAT -> finite(number(value).floatValue());
            case DOUBLE ->
                finite(value instanceof Double same ? same : Double.valueOf(Numbers.toDouble(number(value))));
            case DECIMAL -> Numbers.decimal(number(value));
            case BOOLEAN -> truth(value);
            case BYTES -> bytes(value);
            case DATE, LOCAL_DATE -> Times.date(value);
            case TIME, LOCAL_TIME -> Times.time(value);
            case DATETIME, INSTANT, TIMESTAMP -> Times.instant(value);
            case LOCAL_DATE_TIME -> Times.localDateTime(value);
        };
    }

    private long whole(Object value, int bits) {
        long least = -1L << (bits - 1);
        return Numbers.toLong(number(value), least, ~least, name());
    }

    private Number finite(Number number) {
        if (Double.isInfinite(number.doubleValue())) {
            throw new TransformException(
                    ErrorCode.OUT_OF_RANGE, "the number does not fit " + this + ": an overflow, or a division by zero");
        }
        return number;
    }

    private Number number(Object value) {
        Number number = null;
        if (value instanceof Number same) {
            number = same;
        } else if (value instanceof String text) {
            number = Numbers.parse(text.strip());
        } else if (value instanceof byte[] bytes) {
            number = fromBigEndian(bytes);
        } else if (value instanceof Temporal time && this != DECIMAL && this != FLOAT) {
            number = Times.count(time);
        }
        if (number == null) {
            throw Values.isNot(value, (name().startsWith("I") ? "an " : "a ") + this);
        }
        return number;
    }

    private @Nullable Number fromBigEndian(byte[] bytes) {
        int size = bytes.length;
        if (this == FLOAT && size == Float.BYTES) {
            return ByteBuffer.wrap(bytes).getFloat();
        } else if (this == DOUBLE && size == Double.BYTES) {
            return ByteBuffer.wrap(bytes).getDouble();
        }
        return name().equals("INT" + size * Byte.SIZE) ? new BigInteger(bytes) : null;
    }

    private static Boolean truth(Object value) {
        if (value instanceof Boolean flag) {
            return flag;
        } else if (value instanceof String text && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            return text.length() == "true".length();
        }
        throw Values.isNot(value, "true or false");
    }

    private static byte[] bytes(Object value) {
        return switch (value) {
            case byte[] bytes -> bytes;
            case BrokenJson broken -> bytes(broken.content());
            case Boolean flag -> new byte[] {(byte) (flag ? 1 : 0)};
            case Byte number -> new byte[] {number};
            case Short number ->
                ByteBuffer.allocate(Short.BYTES).putShort(number).array();
            case Integer number ->
                ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
            case Long number -> ByteBuffer.allocate(Long.BYTES).putLong(number).array();
            case Float number ->
                ByteBuffer.allocate(Float.BYTES).putFloat(number).array();
            case BigInteger number -> number.toByteArray();
            case BigDecimal _ ->
                throw new TransformException(
                        ErrorCode.BAD_CONVERSION, "a decimal has no binary form; make it text first");
            case Number number ->
                ByteBuffer.allocate(Double.BYTES)
                        .putDouble(number.doubleValue())
                        .array();
            default -> Values.text(value).getBytes(UTF_8);
        };
    }
}
