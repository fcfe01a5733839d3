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
        if (value instanceof String) {
            return STRING;
        } else if (value instanceof Number) {
            return ofNumber(value);
        } else if (value == null) {
            return VOID;
        } else if (value instanceof Boolean) {
            return BOOLEAN;
        } else if (value instanceof Instant) {
            return TIMESTAMP;
        } else if (value instanceof LocalDate) {
            return DATE;
        } else if (value instanceof Struct || value instanceof Row) {
            return STRUCT;
        } else if (value instanceof Mapping) {
            return MAP;
        } else if (value instanceof Interval interval) {
            return interval.type().kind();
        } else if (value instanceof LocalDateTime) {
            return TIMESTAMP_NTZ;
        }
        return value instanceof byte[] ? BINARY : ARRAY;
    }

    private static Kind ofNumber(Object number) {
        if (number instanceof Long) {
            return BIGINT;
        } else if (number instanceof Integer) {
            return INT;
        } else if (number instanceof Decimal) {
            return DECIMAL;
        } else if (number instanceof Float) {
            return FLOAT;
        } else if (number instanceof Short) {
            return SMALLINT;
        }
        return number instanceof Byte ? TINYINT : DOUBLE;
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
