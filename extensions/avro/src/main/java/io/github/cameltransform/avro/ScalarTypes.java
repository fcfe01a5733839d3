package io.github.cameltransform.avro;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.temporal.Temporal;
import java.util.Objects;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The schema for a computed value that is no struct or list. */
final class ScalarTypes {
    private static final Schema BOOLEAN = Schema.create(Schema.Type.BOOLEAN);
    private static final Schema INT = Schema.create(Schema.Type.INT);
    private static final Schema LONG = Schema.create(Schema.Type.LONG);
    private static final Schema FLOAT = Schema.create(Schema.Type.FLOAT);
    private static final Schema DOUBLE = Schema.create(Schema.Type.DOUBLE);
    private static final Schema BYTES = Schema.create(Schema.Type.BYTES);

    /** Wide and always the same, as a schema that followed each amount's digits would change from record to record. */
    private static final int DIGITS_BEFORE = 20;

    private static final int DIGITS_AFTER = 18;
    private static final Schema DECIMAL = Schemas.decimal(DIGITS_BEFORE, DIGITS_AFTER);
    private static final long MICROSECOND = 1000;

    private ScalarTypes() {}

    /** The schema of a declared type. A field that was of that type keeps its details, such as a finer unit of time. */
    static Schema declared(FieldType type, @Nullable Object value, @Nullable Schema before) {
        Schema schema = switch (type) {
            case STRING -> Schemas.STRING;
            case BOOLEAN -> BOOLEAN;
            case INT8, INT16, INT32 -> INT;
            case INT64 -> LONG;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            case BYTES -> BYTES;
            case DECIMAL -> value == null ? DECIMAL : decimal((Number) value);
            case DATE, LOCAL_DATE -> TimeType.DATE.schema;
            case TIME, LOCAL_TIME -> time(TimeType.TIME_MILLIS, value, before);
            case DATETIME, INSTANT, TIMESTAMP -> time(TimeType.TIMESTAMP_MILLIS, value, before);
            case LOCAL_DATE_TIME -> time(TimeType.LOCAL_MILLIS, value, before);
        };
        Schema same = Unions.branchOf(before, schema.getType());
        return same != null && Objects.equals(same.getLogicalType(), schema.getLogicalType()) ? same : schema;
    }

    private static Schema time(TimeType coarsest, @Nullable Object value, @Nullable Schema before) {
        TimeType chosen = coarsest;
        for (Schema branch : Unions.branches(before)) {
            TimeType earlier = TimeType.of(branch);
            chosen = earlier != null && earlier.kind == coarsest.kind ? earlier : chosen;
        }
        return value == null ? chosen.schema : TimeType.holding((Temporal) value, chosen.unitNanos).schema;
    }

    /** What the field was, if that holds the value exactly and as the same kind of thing. Otherwise the value decides. */
    static Schema inferred(@Nullable Object value, @Nullable Schema before) {
        if (value == null) {
            return before == null ? Schemas.NULL : Unions.optional(before);
        }
        for (Schema branch : Unions.branches(before)) {
            if (ScalarFit.holdsExactly(branch, value)) {
                return requireNonNull(before);
            }
        }
        if (value instanceof Number number) {
            return number(number);
        } else if (value instanceof Temporal time) {
            return TimeType.holding(time, MICROSECOND).schema;
        }
        return value instanceof Boolean ? BOOLEAN : value instanceof byte[] ? BYTES : Schemas.STRING;
    }

    private static Schema number(Number number) {
        if (number instanceof Double || number instanceof Float) {
            return number instanceof Float ? FLOAT : DOUBLE;
        }
        if (Numbers.isLong(number)) {
            return Math.abs(number.doubleValue()) < 1L << 53 ? Schemas.SMALL_LONG : LONG;
        }
        boolean fitsDouble = !(number instanceof BigDecimal || number instanceof BigInteger)
                && Numbers.compare(number, number.doubleValue()) == 0;
        return fitsDouble ? DOUBLE : decimal(number);
    }

    private static Schema decimal(Number number) {
        BigDecimal digits = Numbers.decimal(number);
        digits = digits.scale() > DIGITS_AFTER ? digits.stripTrailingZeros() : digits;
        int before = digits.precision() - digits.scale();
        return before <= DIGITS_BEFORE && digits.scale() <= DIGITS_AFTER
                ? DECIMAL
                : Schemas.decimal(Math.max(before, DIGITS_BEFORE), Math.max(digits.scale(), DIGITS_AFTER));
    }
}
