package io.github.cameltransform.avro;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.TransformException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Avro's logical types for dates and times. Those of one kind stand from the coarsest to the finest. */
enum TimeType {
    DATE(LogicalTypes.date(), Schema.Type.INT, FieldType.DATE, 1),
    TIME_MILLIS(LogicalTypes.timeMillis(), Schema.Type.INT, FieldType.TIME, 1_000_000),
    TIME_MICROS(LogicalTypes.timeMicros(), Schema.Type.LONG, FieldType.TIME, 1000),
    TIMESTAMP_MILLIS(LogicalTypes.timestampMillis(), Schema.Type.LONG, FieldType.INSTANT, 1_000_000),
    TIMESTAMP_MICROS(LogicalTypes.timestampMicros(), Schema.Type.LONG, FieldType.INSTANT, 1000),
    TIMESTAMP_NANOS(LogicalTypes.timestampNanos(), Schema.Type.LONG, FieldType.INSTANT, 1),
    LOCAL_MILLIS(LogicalTypes.localTimestampMillis(), Schema.Type.LONG, FieldType.LOCAL_DATE_TIME, 1_000_000),
    LOCAL_MICROS(LogicalTypes.localTimestampMicros(), Schema.Type.LONG, FieldType.LOCAL_DATE_TIME, 1000),
    LOCAL_NANOS(LogicalTypes.localTimestampNanos(), Schema.Type.LONG, FieldType.LOCAL_DATE_TIME, 1);

    private static final long NANOS_A_SECOND = 1_000_000_000;
    private static final Map<String, TimeType> BY_NAME = Stream.of(values())
            .collect(Collectors.toMap(type -> type.schema.getLogicalType().getName(), type -> type));

    @SuppressWarnings("ImmutableEnumChecker")
    final Schema schema;

    final FieldType kind;
    final long unitNanos;

    TimeType(LogicalType logical, Schema.Type type, FieldType kind, long unitNanos) {
        schema = logical.addToSchema(Schema.create(type));
        this.kind = kind;
        this.unitNanos = unitNanos;
    }

    static @Nullable TimeType of(Schema schema) {
        LogicalType logical = schema.getLogicalType();
        return logical == null ? null : BY_NAME.get(logical.getName());
    }

    /** The coarsest type that holds the time exactly, in units no longer than those given. Otherwise the finest. */
    static TimeType holding(Temporal time, long unitNanos) {
        FieldType kind = FieldType.forJavaType(time.getClass());
        TimeType chosen = DATE;
        for (TimeType type : values()) {
            if (type.kind == kind) {
                chosen = type;
                if (type.unitNanos <= unitNanos && nanos(time) % type.unitNanos == 0) {
                    break;
                }
            }
        }
        return chosen;
    }

    private static long nanos(Temporal time) {
        return time instanceof LocalDate ? 0 : time.getLong(ChronoField.NANO_OF_SECOND);
    }

    Temporal read(long count) {
        long perSecond = NANOS_A_SECOND / unitNanos;
        try {
            if (kind == FieldType.DATE) {
                return LocalDate.ofEpochDay(count);
            } else if (kind == FieldType.TIME) {
                return LocalTime.ofNanoOfDay(Math.multiplyExact(count, unitNanos));
            }
            Instant instant =
                    Instant.ofEpochSecond(Math.floorDiv(count, perSecond), Math.floorMod(count, perSecond) * unitNanos);
            return kind == FieldType.INSTANT ? instant : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        } catch (DateTimeException | ArithmeticException outside) {
            throw Numbers.doesNotFit(Schemas.describe(schema));
        }
    }

    /** The count of units for a time of this kind, or for its text. */
    long count(Object value) {
        if (value instanceof Temporal && FieldType.forJavaType(value.getClass()) != kind) {
            throw new TransformException(
                    ErrorCode.BAD_CONVERSION, "this kind of date or time is not Avro's " + Schemas.describe(schema));
        }
        Temporal time = (Temporal) (value instanceof Temporal ? value : kind.convert(value));
        if (time instanceof LocalDate date) {
            return date.toEpochDay();
        } else if (nanos(time) % unitNanos != 0) {
            throw new TransformException(ErrorCode.OUT_OF_RANGE, "the time is finer than " + Schemas.describe(schema));
        }
        long seconds = time instanceof Instant instant
                ? instant.getEpochSecond()
                : time instanceof LocalTime clock
                        ? clock.toSecondOfDay()
                        : ((LocalDateTime) time).toEpochSecond(ZoneOffset.UTC);
        long perSecond = NANOS_A_SECOND / unitNanos;
        // Toward zero first, or the earliest second would overflow before its fraction is added.
        long borrowed = seconds < 0 ? 1 : 0;
        try {
            return Math.addExact(
                    Math.multiplyExact(seconds + borrowed, perSecond), nanos(time) / unitNanos - borrowed * perSecond);
        } catch (ArithmeticException outside) {
            throw new TransformException(
                    ErrorCode.OUT_OF_RANGE, "the time lies outside the years of " + Schemas.describe(schema));
        }
    }
}
