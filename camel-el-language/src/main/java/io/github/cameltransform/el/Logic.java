package io.github.cameltransform.el;

import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.util.List;
import java.util.stream.Stream;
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
    static boolean holds(Test condition, TransformRecord record, @Nullable Object element) {
        try {
            return condition.test(record, element);
        } catch (TransformException failure) {
            if (failure.code() == ErrorCode.NOT_STRUCTURED) {
                return false;
            }
            throw failure;
        }
    }

    /** Any node as a test. */
    static Test test(Evaluator operand) {
        return operand instanceof Test test ? test : new Truth(operand);
    }

    private static final class Truth extends Test {
        private final Evaluator operand;

        Truth(Evaluator operand) {
            this.operand = operand;
        }

        @Override
        boolean test(TransformRecord record, @Nullable Object element) {
            Object value = operand.evaluate(record, element);
            try {
                return truth(value);
            } catch (TransformException failure) {
                throw failure.reading(operand.field());
            }
        }
    }

    static boolean truth(@Nullable Object value) {
        return value != null && !value.equals("") && (Boolean) FieldType.BOOLEAN.convert(value);
    }

    /** {@code and}, which stops at the first false, or {@code or}, which stops at the first true. */
    static final class Junction extends Test {
        private final boolean decisive;
        private final Test[] operands;

        Junction(boolean decisive, Evaluator[] operands) {
            this.decisive = decisive;
            this.operands = Stream.of(operands).map(Logic::test).toArray(Test[]::new);
        }

        @Override
        boolean test(TransformRecord record, @Nullable Object element) {
            for (Test operand : operands) {
                if (operand.test(record, element) == decisive) {
                    return decisive;
                }
            }
            return !decisive;
        }
    }

    static final class Not extends Test {
        private final Test operand;

        Not(Evaluator operand) {
            this.operand = Logic.test(operand);
        }

        @Override
        boolean test(TransformRecord record, @Nullable Object element) {
            return !operand.test(record, element);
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
        private final Test condition;
        private final Evaluator then;
        private final Evaluator otherwise;

        Choice(Evaluator condition, Evaluator then, Evaluator otherwise) {
            this.condition = test(condition);
            this.then = then;
            this.otherwise = otherwise;
        }

        @Override
        public @Nullable Object evaluate(TransformRecord record, @Nullable Object element) {
            return (condition.test(record, element) ? then : otherwise).evaluate(record, element);
        }
    }
}
