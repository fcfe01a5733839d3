package io.github.cameltransform.expression;

import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import org.jspecify.annotations.Nullable;

/** An immutable node of an evaluation tree. */
public abstract class Evaluator implements Formula {
    /** This node's value. The element is the one that an enclosing function is looking at, if there is one. */
    public abstract @Nullable Object evaluate(TransformRecord record, @Nullable Object element);

    @Override
    public final @Nullable Object evaluate(TransformRecord record) {
        return evaluate(record, null);
    }

    /** This node, for a result that will be converted to a decimal. */
    public Evaluator forDecimal() {
        return this;
    }

    /** The field that this node reads, if it is a plain path. Failures name it. */
    public @Nullable String field() {
        return null;
    }

    /**
     * This node's value as a constant if all its operands are constants. A failure is left for the record that meets
     * it, since a branch or a condition may keep every record away.
     */
    public final Evaluator folded(Evaluator... operands) {
        for (Evaluator operand : operands) {
            if (!(operand instanceof Constant)) {
                return this;
            }
        }
        try {
            return new Constant(evaluate(Constant.NO_RECORD));
        } catch (TransformException failsForEveryRecord) {
            return this;
        }
    }

    /** The values of several nodes, in order. */
    public static @Nullable Object[] evaluateAll(Evaluator[] nodes, TransformRecord record, @Nullable Object element) {
        @Nullable Object[] values = new Object[nodes.length];
        for (int index = 0; index < nodes.length; index++) {
            values[index] = nodes[index].evaluate(record, element);
        }
        return values;
    }
}
