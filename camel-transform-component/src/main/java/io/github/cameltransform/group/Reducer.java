package io.github.cameltransform.group;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Row;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a field of a group's result is made from its records. Null values are passed over. */
public enum Reducer {
    COUNT,
    SUM,
    MIN,
    MAX,
    AVG,
    FIRST,
    LAST,
    COLLECT;

    /** The value as this function takes it. In CSV a number is text, by which 9 would be above 100, and null is empty. */
    @Nullable
    Object operand(@Nullable Object value, TransformRecord record) {
        boolean computes = this == SUM || this == AVG || this == MIN || this == MAX;
        if (computes && value instanceof String text && Row.isSourceOf(record)) {
            return text.isBlank() ? null : requireNonNullElse(Numbers.parse(text.strip()), value);
        }
        // Now, so that such a record fails before it is on its way to another instance.
        return (this == SUM || this == AVG) && value != null && !(value instanceof Number)
                ? FieldType.DECIMAL.convert(value)
                : value;
    }

    /** What is kept after one more value, which is not null. Both are stored values. */
    @Nullable
    Object add(@Nullable Object kept, Object value) {
        Object before = this == FIRST || this == LAST ? null : Deferred.resolve(kept);
        return switch (this) {
            case COUNT -> before == null ? 1 : ((Number) before).longValue() + 1;
            case SUM -> sum(before, value);
            case AVG ->
                before instanceof List<?> parts
                        ? List.of(sum(parts.get(0), value), ((Number) parts.get(1)).longValue() + 1)
                        : List.of(sum(null, value), 1);
            case MIN -> compare(value, requireNonNullElse(before, value)) < 0 || before == null ? value : kept;
            case MAX -> compare(value, requireNonNullElse(before, value)) > 0 || before == null ? value : kept;
            case FIRST -> Deferred.resolve(kept) == null ? value : kept;
            case LAST -> value;
            case COLLECT -> null;
        };
    }

    /** The field's content, for all but {@link #COLLECT}. */
    @Nullable
    Object result(@Nullable Object kept) {
        Object value = Deferred.resolve(kept);
        if (this == AVG && value instanceof List<?> parts) {
            BigDecimal sum = Numbers.decimal((Number) parts.get(0));
            // At least the 34 digits of a 128-bit decimal, and never fewer than the sum has.
            MathContext digits = new MathContext(Math.max(34, sum.precision() + 16), RoundingMode.HALF_EVEN);
            return sum.divide(Numbers.decimal((Number) parts.get(1)), digits);
        }
        return value == null ? (this == COUNT ? 0 : null) : kept;
    }

    /** In decimal digits as they were written, so 0.1 and 0.2 are 0.3. */
    private static Number sum(@Nullable Object before, Object value) {
        Number sum = before == null ? 0 : (Number) before;
        if (Numbers.isLong(sum) && Numbers.isLong(value)) {
            long first = sum.longValue();
            long second = ((Number) value).longValue();
            long total = first + second;
            if (((first ^ total) & (second ^ total)) >= 0) {
                return total;
            }
        }
        return Numbers.limited(Numbers.decimal(sum).add((BigDecimal) FieldType.DECIMAL.convert(value)));
    }

    private static int compare(Object value, Object kept) {
        return switch (value) {
            case Number number when kept instanceof Number other -> Numbers.compare(number, other);
            case String text when kept instanceof String other -> text.compareTo(other);
            case LocalTime time -> time.compareTo((LocalTime) FieldType.TIME.convert(kept));
            case Temporal _ ->
                // What is kept has become text, in which 10:00:00.5Z would sort before 10:00:00Z.
                ((Instant) FieldType.INSTANT.convert(value)).compareTo((Instant) FieldType.INSTANT.convert(kept));
            default ->
                throw new TransformException(
                        ErrorCode.BAD_CONVERSION,
                        Values.describe(value) + " cannot be compared with " + Values.describe(kept));
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
