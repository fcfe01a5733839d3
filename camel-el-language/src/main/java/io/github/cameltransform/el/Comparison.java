package io.github.cameltransform.el;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.Times;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code == != < <= > >=}. Numbers compare by value, and text takes the type of the other side. */
final class Comparison extends Logic.Test {
    private static final int LESS = 1;
    private static final int EQUAL = 2;
    private static final int GREATER = 4;

    /** Neither of those: NaN, a null beside a value, or maps that differ. */
    private static final int UNORDERED = 8;

    /** Two nulls are equal, but neither is at most the other. */
    private static final int BOTH_NULL = 16;

    enum Operator {
        EQUAL(Comparison.EQUAL | BOTH_NULL),
        NOT_EQUAL(Comparison.LESS | Comparison.GREATER | UNORDERED),
        LESS(Comparison.LESS),
        LESS_OR_EQUAL(Comparison.LESS | Comparison.EQUAL),
        GREATER(Comparison.GREATER),
        GREATER_OR_EQUAL(Comparison.GREATER | Comparison.EQUAL);

        private final int outcomes;

        Operator(int outcomes) {
            this.outcomes = outcomes;
        }
    }

    private final int outcomes;
    private final boolean ordering;
    private final Evaluator left;
    private final Evaluator right;

    Comparison(Operator operator, Evaluator[] operands) {
        this.outcomes = operator.outcomes;
        this.ordering = operator != Operator.EQUAL && operator != Operator.NOT_EQUAL;
        this.left = operands[0];
        this.right = operands[1];
    }

    @Override
    boolean test(TransformRecord record, @Nullable Object element) {
        // Nearly always a field against a constant; naming the classes lets the JIT inline both.
        Object first =
                left instanceof Member member ? member.evaluate(record, element) : left.evaluate(record, element);
        Object second = right instanceof Constant constant ? constant.value() : right.evaluate(record, element);
        return (outcome(first, second) & outcomes) != 0;
    }

    @SuppressWarnings("ReferenceEquality")
    private int outcome(@Nullable Object first, @Nullable Object second) {
        if (first instanceof String text && second instanceof String other) {
            return ordering ? order(text.compareTo(other)) : text.equals(other) ? EQUAL : UNORDERED;
        }
        if (first instanceof Number number && second instanceof Number other) {
            return numbers(number, other);
        }
        if (first == null || second == null) {
            return first == second ? BOTH_NULL : UNORDERED;
        }
        try {
            return mixed(first, second);
        } catch (TransformException failure) {
            throw failure.reading(left.field()).reading(right.field());
        }
    }

    private int mixed(Object first, Object second) {
        if (first instanceof Temporal || second instanceof Temporal) {
            return times(first, second);
        }
        if (first instanceof Number || second instanceof Number) {
            return numbers(Arithmetic.operand(first, left), Arithmetic.operand(second, right));
        }
        if (first instanceof Boolean || second instanceof Boolean) {
            return order(Boolean.compare(Logic.truth(first), Logic.truth(second)));
        }
        if (first instanceof byte[] || second instanceof byte[]) {
            byte[] bytes = (byte[]) FieldType.BYTES.convert(first);
            return order(Arrays.compareUnsigned(bytes, (byte[]) FieldType.BYTES.convert(second)));
        }
        boolean firstIsNested = first instanceof Struct || first instanceof List;
        boolean secondIsNested = second instanceof Struct || second instanceof List;
        if (ordering && (firstIsNested || secondIsNested)) {
            throw Values.isNot(firstIsNested ? first : second, "something that has an order");
        }
        if (firstIsNested && secondIsNested) {
            return same(first, second) ? EQUAL : UNORDERED;
        }
        return order(Values.text(first).compareTo(Values.text(second)));
    }

    private int times(Object first, Object second) {
        if (first instanceof LocalTime || second instanceof LocalTime) {
            return order(
                    ((LocalTime) FieldType.TIME.convert(first)).compareTo((LocalTime) FieldType.TIME.convert(second)));
        }
        if (!ordering && (first.equals("") || second.equals(""))) {
            return UNORDERED;
        }
        return order(instant(first, second).compareTo(instant(second, first)));
    }

    private static Instant instant(Object value, Object other) {
        if (value instanceof String && other instanceof LocalDateTime) {
            return Times.instant(FieldType.LOCAL_DATE_TIME.convert(value));
        }
        return Times.instant(
                value instanceof Number && other instanceof LocalDate ? FieldType.DATE.convert(value) : value);
    }

    private static int numbers(Number first, Number second) {
        return Numbers.isNaN(first) || Numbers.isNaN(second) ? UNORDERED : order(Numbers.compare(first, second));
    }

    private static int order(int comparison) {
        return comparison < 0 ? LESS : comparison == 0 ? EQUAL : GREATER;
    }

    /** Equality inside maps, lists and sets: numbers by value, and no conversion of text. */
    static boolean same(@Nullable Object first, @Nullable Object second) {
        if (first instanceof Number number && second instanceof Number other) {
            return numbers(number, other) == EQUAL;
        }
        if (first instanceof Struct map && second instanceof Struct other) {
            return map.size() == other.size()
                    && map.entrySet().stream()
                            .allMatch(member -> other.containsKey(member.getKey())
                                    && same(member.getValue(), other.get(member.getKey())));
        }
        if (first instanceof Constructors.Distinct set && second instanceof Constructors.Distinct other) {
            return set.size() == other.size() && set.stream().allMatch(other::holds);
        }
        if (first instanceof List<?> list && second instanceof List<?> other) {
            return list.size() == other.size()
                    && IntStream.range(0, list.size()).allMatch(index -> same(list.get(index), other.get(index)));
        }
        return Objects.deepEquals(first, second);
    }
}
