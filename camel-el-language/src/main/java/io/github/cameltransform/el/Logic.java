package io.github.cameltransform.el;

import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Truth, and the operators that deal in it. */
final class Logic {
    private Logic() {}

    /** A node that can answer without boxing. */
    abstract static class Test extends Evaluator {
        abstract boolean test(TransformRecord record, @Nullable Object element);

        @Override
        public final Boolean evaluate(TransformRecord record, @Nullable Object element) {
            return test(record, element);
        }
    }

    /** Whether a whole condition holds. One that asks plain text or a number for a field is about other records. */
    static boolean holds(Evaluator condition, TransformRecord record, @Nullable Object element) {
        try {
            return test(condition, record, element);
        } catch (TransformException failure) {
            if (failure.code() == ErrorCode.NOT_STRUCTURED) {
                return false;
            }
            throw failure;
        }
    }

    private static boolean test(Evaluator operand, TransformRecord record, @Nullable Object element) {
        if (operand instanceof Comparison comparison) {
            return comparison.test(record, element);
        }
        if (operand instanceof Test test) {
            return test.test(record, element);
        }
        Object value = operand.evaluate(record, element);
        try {
            return truth(value);
        } catch (TransformException failure) {
            throw failure.reading(operand.field());
        }
    }

    static boolean truth(@Nullable Object value) {
        return value != null && !value.equals("") && (Boolean) FieldType.BOOLEAN.convert(value);
    }

    /** {@code and}, which stops at the first false, or {@code or}, which stops at the first true. */
    static final class Junction extends Test {
        private final boolean decisive;
        private final Evaluator[] operands;

        Junction(boolean decisive, Evaluator[] operands) {
            this.decisive = decisive;
            this.operands = operands;
        }

        @Override
        boolean test(TransformRecord record, @Nullable Object element) {
            for (Evaluator operand : operands) {
                if (Logic.test(operand, record, element) == decisive) {
                    return decisive;
                }
            }
            return !decisive;
        }
    }

    static final class Not extends Test {
        private final Evaluator operand;

        Not(Evaluator operand) {
            this.operand = operand;
        }

        @Override
        boolean test(TransformRecord record, @Nullable Object element) {
            return !Logic.test(operand, record, element);
        }
    }

    static final class Empty extends Test {
        private final Evaluator operand;

        Empty(Evaluator operand) {
            this.operand = operand;
        }

        @Override
        boolean test(TransformRecord record, @Nullable Object element) {
            Object value = operand.evaluate(record, element);
            return value == null
                    || (value instanceof String text && text.isEmpty())
                    || (value instanceof Struct struct && struct.isEmpty())
                    || (value instanceof List<?> list && list.isEmpty())
                    || (value instanceof byte[] bytes && bytes.length == 0);
        }
    }

    static final class Choice extends Evaluator {
        private final Evaluator condition;
        private final Evaluator then;
        private final Evaluator otherwise;

        Choice(Evaluator condition, Evaluator then, Evaluator otherwise) {
            this.condition = condition;
            this.then = then;
            this.otherwise = otherwise;
        }

        @Override
        public @Nullable Object evaluate(TransformRecord record, @Nullable Object element) {
            return (test(condition, record, element) ? then : otherwise).evaluate(record, element);
        }
    }
}
