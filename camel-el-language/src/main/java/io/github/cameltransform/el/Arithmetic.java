package io.github.cameltransform.el;

import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** {@code + - * / %} by EL's rules, except that integers never wrap and decimals stay exact. */
final class Arithmetic extends Evaluator {
    enum Operator {
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        REMAINDER
    }

    private final Operator operator;
    private final Evaluator left;
    private final Evaluator right;

    Arithmetic(Operator operator, Evaluator... operands) {
        this.operator = operator;
        this.left = operands[0];
        this.right = operands[1];
    }

    @Override
    public Object evaluate(TransformRecord record, @Nullable Object element) {
        Object leftValue = left.evaluate(record, element);
        Object rightValue = right.evaluate(record, element);
        if (leftValue == null && rightValue == null) {
            return 0L;
        }
        Number first = operand(leftValue, left);
        Number second = operand(rightValue, right);
        if (first instanceof BigDecimal || second instanceof BigDecimal) {
            return decimals(first, second);
        }
        boolean fractional = operator == Operator.DIVIDE || Numbers.isFloating(first) || Numbers.isFloating(second);
        if (first instanceof BigInteger || second instanceof BigInteger) {
            return fractional
                    ? decimals(first, second)
                    : decimals(first, second).toBigInteger();
        }
        if (fractional) {
            return doubles(Numbers.toDouble(first), Numbers.toDouble(second));
        }
        return longs(first.longValue(), second.longValue());
    }

    /** Null and empty text are 0, and text that spells a number is that number. */
    static Number operand(@Nullable Object value, Evaluator origin) {
        if (value instanceof Number number) {
            return number;
        }
        if (value == null || value.equals("")) {
            return 0L;
        }
        Number parsed = value instanceof String text ? Numbers.parse(text) : null;
        if (parsed == null) {
            throw Values.isNot(value, "a number").reading(origin.field());
        }
        return parsed;
    }

    private double doubles(double first, double second) {
        return switch (operator) {
            case ADD -> first + second;
            case SUBTRACT -> first - second;
            case MULTIPLY -> first * second;
            case DIVIDE -> first / second;
            case REMAINDER -> first % second;
        };
    }

    private long longs(long first, long second) {
        try {
            return switch (operator) {
                case ADD -> Math.addExact(first, second);
                case SUBTRACT -> Math.subtractExact(first, second);
                case MULTIPLY -> Math.multiplyExact(first, second);
                case DIVIDE, REMAINDER -> first % second;
            };
        } catch (ArithmeticException failure) {
            throw second == 0 ? divisionByZero() : Numbers.doesNotFit("64 bits; fn:decimalFromNumber lifts that limit");
        }
    }

    private BigDecimal decimals(Number leftNumber, Number rightNumber) {
        BigDecimal first = Numbers.decimal(leftNumber);
        BigDecimal second = Numbers.decimal(rightNumber);
        if (second.signum() == 0 && (operator == Operator.DIVIDE || operator == Operator.REMAINDER)) {
            throw divisionByZero();
        }
        return Numbers.limited(
                switch (operator) {
                    case ADD -> first.add(second);
                    case SUBTRACT -> first.subtract(second);
                    case MULTIPLY -> first.multiply(second);
                    case DIVIDE -> quotient(first, second);
                    case REMAINDER -> first.remainder(second);
                });
    }

    private static BigDecimal quotient(BigDecimal first, BigDecimal second) {
        try {
            return first.divide(second);
        } catch (ArithmeticException neverEnds) {
            return first.divide(second, new MathContext(Math.max(34, first.precision()), RoundingMode.HALF_EVEN));
        }
    }

    private TransformException divisionByZero() {
        return new TransformException(ErrorCode.DIVISION_BY_ZERO, "division by zero").reading(right.field());
    }
}
