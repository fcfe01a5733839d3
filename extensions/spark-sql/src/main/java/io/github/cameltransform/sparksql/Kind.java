package io.github.cameltransform.sparksql;

import io.github.cameltransform.record.Struct;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** A type without its details. Numbers stand in the order in which they widen, and so do times. */
enum Kind {
    VOID,
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    DECIMAL,
    FLOAT,
    DOUBLE,
    STRING,
    BINARY,
    DATE,
    TIMESTAMP_NTZ,
    TIMESTAMP,
    YEAR_MONTH,
    DAY_TIME,
    INTERVAL,
    ARRAY,
    MAP,
    STRUCT;

    static Kind of(@Nullable Object value) {
        return switch (value) {
            case String _ -> STRING;
            case Number number -> ofNumber(number);
            case Boolean _ -> BOOLEAN;
            case Instant _ -> TIMESTAMP;
            case LocalDate _ -> DATE;
            case Struct _, Row _ -> STRUCT;
            case Mapping _ -> MAP;
            case Interval interval -> interval.type().kind();
            case LocalDateTime _ -> TIMESTAMP_NTZ;
            case null -> VOID;
            case byte[] _ -> BINARY;
            default -> ARRAY;
        };
    }

    private static Kind ofNumber(Object number) {
        return switch (number) {
            case Long _ -> BIGINT;
            case Integer _ -> INT;
            case Decimal _ -> DECIMAL;
            case Float _ -> FLOAT;
            case Short _ -> SMALLINT;
            case Byte _ -> TINYINT;
            default -> DOUBLE;
        };
    }

    private boolean isFrom(Kind first, Kind last) {
        return compareTo(first) >= 0 && compareTo(last) <= 0;
    }

    boolean isWhole() {
        return isFrom(TINYINT, BIGINT);
    }

    boolean isNumber() {
        return isFrom(TINYINT, DOUBLE);
    }

    boolean isTime() {
        return isFrom(DATE, TIMESTAMP);
    }

    boolean isInterval() {
        return isFrom(YEAR_MONTH, INTERVAL);
    }

    boolean isContainer() {
        return isFrom(ARRAY, STRUCT);
    }

    /** Whether the kind says all there is to say of a type. */
    boolean isPlain() {
        return this != DECIMAL && compareTo(YEAR_MONTH) < 0;
    }

    /** The kind in which two are compared or combined, or null if there is none. */
    @Nullable
    Kind widen(Kind other) {
        if (this == other || other == VOID) {
            return this;
        } else if (this == VOID) {
            return other;
        }
        Kind wider = compareTo(other) > 0 ? this : other;
        if ((isNumber() && other.isNumber()) || (isTime() && other.isTime())) {
            return wider == FLOAT ? DOUBLE : wider;
        }
        if (this != STRING) {
            return other == STRING ? other.widen(this) : null;
        }
        if (other.isNumber()) {
            return other.isWhole() ? BIGINT : DOUBLE;
        }
        return other.isInterval() || other.isContainer() ? null : other;
    }
}
