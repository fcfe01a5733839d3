package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The binary operators as nodes. */
final class Operators {
    private Operators() {}

    static Term of(String symbol, Term left, Term right) {
        return switch (symbol) {
            case "=", "==" -> test(new Equal(left.node(), right.node(), true));
            case "<>", "!=" -> test(new Equal(left.node(), right.node(), false));
            case "<" -> test(new Ordered(left.node(), right.node(), -1, true));
            case ">=", "!<" -> test(new Ordered(left.node(), right.node(), -1, false));
            case ">" -> test(new Ordered(left.node(), right.node(), 1, true));
            case "<=", "!>" -> test(new Ordered(left.node(), right.node(), 1, false));
            case "<=>" -> SqlFunctions.call("equal_null", left, right);
            case "||" -> SqlFunctions.call("concat", left, right);
            case "&", "|", "^" -> Term.of(new Bitwise(left.node(), right.node(), symbol).fold(), null);
            default ->
                arithmetic(
                        Arrays.stream(Operation.values())
                                .filter(known -> known.symbol.equals(symbol))
                                .findAny()
                                .orElseThrow(),
                        left,
                        right,
                        false);
        };
    }

    /** The term that is null if either side is, and otherwise what the function makes of them. */
    static Term combine(Term left, Term right, SqlType result, BiFunction<Object, Object, Object> function) {
        return Term.of(
                new Binary(left.node(), right.node()) {
                    @Override
                    Object apply(Object first, Object second) {
                        return function.apply(first, second);
                    }
                }.fold(),
                result);
    }

    private static Term test(Binary node) {
        return Term.of(node.fold(), Term.BOOLEAN);
    }

    /** @param tries whether a failure gives null */
    static Term arithmetic(Operation operation, Term left, Term right, boolean tries) {
        Kind kind = (left.type() == null || right.type() == null)
                ? null
                : left.type().kind().widen(right.type().kind());
        boolean known = kind != null && kind.isNumber() && kind.isPlain();
        Kind result =
                operation == Operation.DIVIDE ? Kind.DOUBLE : operation == Operation.QUOTIENT ? Kind.BIGINT : kind;
        return Term.of(
                new Calculation(operation, left, right, tries).fold(),
                known ? SqlType.plain(requireNonNull(result)) : null);
    }

    /** Whether the node is a plain field, or arithmetic on such fields and constants. */
    static boolean isCheap(Evaluator node) {
        if (node instanceof Calculation calculation) {
            return Stream.of(calculation.left, calculation.right)
                    .allMatch(side -> side instanceof Constant || isCheap(side));
        }
        return node instanceof Access access && access.path != null;
    }

    /** Null if either side is. */
    private abstract static class Binary extends Evaluator {
        final Evaluator left;
        final Evaluator right;

        Binary(Evaluator left, Evaluator right) {
            this.left = left;
            this.right = right;
        }

        abstract @Nullable Object apply(Object first, Object second);

        Evaluator fold() {
            return folded(left, right);
        }

        @Override
        public final @Nullable Object evaluate(TransformRecord record, @Nullable Object frame) {
            Object first = left.evaluate(record, frame);
            Object second = first == null ? null : right.evaluate(record, frame);
            try {
                return first == null || second == null ? null : apply(first, second);
            } catch (TransformException failure) {
                boolean rightAtFault = failure.code() == ErrorCode.DIVISION_BY_ZERO
                        || (second instanceof String && !(first instanceof String));
                throw rightAtFault
                        ? failure.reading(right.field())
                        : failure.reading(left.field()).reading(right.field());
            }
        }
    }

    private static final class Equal extends Binary {
        private final boolean wanted;

        Equal(Evaluator left, Evaluator right, boolean wanted) {
            super(left, right);
            this.wanted = wanted;
        }

        @Override
        Object apply(Object first, Object second) {
            return Ordering.equal(first, second) == wanted;
        }
    }

    private static final class Ordered extends Binary {
        private final int order;
        private final boolean wanted;

        Ordered(Evaluator left, Evaluator right, int order, boolean wanted) {
            super(left, right);
            this.order = order;
            this.wanted = wanted;
        }

        @Override
        Object apply(Object first, Object second) {
            return (Integer.signum(Ordering.compare(first, second)) == order) == wanted;
        }
    }

    private static final class Bitwise extends Binary {
        private final String symbol;

        Bitwise(Evaluator left, Evaluator right, String symbol) {
            super(left, right);
            this.symbol = symbol;
        }

        @Override
        Object apply(Object first, Object second) {
            Kind kind = Kind.of(first).widen(Kind.of(second));
            if (kind == null || !kind.isWhole()) {
                throw Failures.cannotCombine(first, symbol, second);
            }
            long one = Casts.toLong(first);
            long other = Casts.toLong(second);
            return Casts.wrapped(
                    symbol.equals("&") ? one & other : symbol.equals("|") ? one | other : one ^ other, kind);
        }
    }

    private static final class Calculation extends Binary {
        private final Operation operation;
        private final @Nullable Decimal leftDigits;
        private final @Nullable Decimal rightDigits;
        private final boolean tries;

        Calculation(Operation operation, Term left, Term right, boolean tries) {
            super(left.node(), right.node());
            this.operation = operation;
            this.leftDigits = digits(left);
            this.rightDigits = digits(right);
            this.tries = tries;
        }

        private static @Nullable Decimal digits(Term term) {
            Object value = term.value();
            return term.isLiteral() && value != null && Numbers.isLong(value) && !(value instanceof Byte)
                    ? Decimal.exactly(Decimal.digits((Number) value))
                    : null;
        }

        @Override
        @Nullable
        Object apply(Object first, Object second) {
            try {
                return operation.apply(
                        leftDigits != null && second instanceof Decimal ? leftDigits : first,
                        rightDigits != null && first instanceof Decimal ? rightDigits : second);
            } catch (TransformException failure) {
                // Text that is no number is a matter of the data, too; two types that do not go together are not.
                boolean ofData = failure.code() != ErrorCode.BAD_CONVERSION
                        || first instanceof String != second instanceof String;
                if (tries && ofData) {
                    return null;
                }
                throw failure;
            }
        }
    }
}
