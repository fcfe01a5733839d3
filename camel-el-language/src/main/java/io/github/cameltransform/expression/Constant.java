package io.github.cameltransform.expression;

import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.TransformRecord;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A literal, or a part of an expression that reads nothing from the record. */
public final class Constant extends Evaluator {
    /** For what is evaluated at load. */
    public static final TransformRecord NO_RECORD = new TransformRecord(RecordParts.ofValue(null, null));

    private final @Nullable Object value;

    private final @Nullable BigDecimal digits;

    public Constant(@Nullable Object value) {
        this(value, null);
    }

    private Constant(@Nullable Object value, @Nullable BigDecimal digits) {
        this.value = value;
        this.digits = digits;
    }

    /** A literal such as 19.90. It is a double, but keeps its digits for where a decimal is asked for. */
    public static Constant fractional(Number literal, boolean negated) {
        BigDecimal digits = Numbers.decimal(literal);
        return negated
                ? new Constant(-literal.doubleValue(), digits.negate())
                : new Constant(literal.doubleValue(), digits);
    }

    @Override
    public Evaluator forDecimal() {
        return digits == null ? this : new Constant(digits);
    }

    public @Nullable Object value() {
        return value;
    }

    @Override
    public @Nullable Object evaluate(TransformRecord record, @Nullable Object element) {
        return value;
    }
}
