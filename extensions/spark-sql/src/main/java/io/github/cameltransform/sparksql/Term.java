package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.time.DateTimeException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A compiled part of an expression.
 *
 * @param type if it is known without a record
 * @param name what a struct calls a field that holds it
 * @param isLiteral whether it is a number as written, which has just its own digits as a decimal
 */
record Term(
        Evaluator node, @Nullable SqlType type, @Nullable String name, boolean isLiteral) {
    static final SqlType BOOLEAN = SqlType.plain(Kind.BOOLEAN);

    static Term of(Evaluator node, @Nullable SqlType type) {
        SqlType known = type == null && node instanceof Constant constant && constant.value() != null
                ? SqlType.of(constant.value())
                : type;
        return new Term(node, known, null, false);
    }

    static Term constant(@Nullable Object value) {
        return new Term(new Constant(value), SqlType.of(value), null, value instanceof Number);
    }

    Term named(@Nullable String other) {
        return new Term(node, type, other, isLiteral);
    }

    /** The value, if this is a constant. */
    @Nullable
    Object value() {
        return node instanceof Constant constant ? constant.value() : null;
    }

    /** The term that changes this one's value, null included. */
    Term map(@Nullable SqlType result, Function<@Nullable Object, @Nullable Object> change) {
        return of(
                new Evaluator() {
                    @Override
                    public @Nullable Object evaluate(TransformRecord record, @Nullable Object frame) {
                        Object value = node.evaluate(record, frame);
                        try {
                            return change.apply(value);
                        } catch (TransformException failure) {
                            throw failure.reading(node.field());
                        } catch (ArithmeticException | DateTimeException overflow) {
                            throw Failures.outOfRange("a conversion", overflow).reading(node.field());
                        }
                    }
                }.folded(node),
                result);
    }

    Term cast(Casts mode, SqlType target) {
        if (type != null && !Casts.isAllowed(type.kind(), target.kind())) {
            throw Failures.wrongType(type + " cannot be cast to " + target);
        }
        return map(target, value -> mode.cast(value, target));
    }

    /** This term where a condition is wanted. */
    Term asCondition() {
        if (type != null && !Set.of(Kind.BOOLEAN, Kind.STRING, Kind.VOID).contains(type.kind())) {
            throw Failures.wrongType("a condition is wanted here, and this is of type " + type);
        }
        return BOOLEAN.equals(type) ? this : map(BOOLEAN, Casts::truth);
    }

    static Evaluator[] nodes(List<Term> terms) {
        return terms.stream().map(Term::node).toArray(Evaluator[]::new);
    }
}
