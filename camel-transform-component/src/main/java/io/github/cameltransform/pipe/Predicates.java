package io.github.cameltransform.pipe;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.pipe.syntax.PipeParser;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Row;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;

/** Compiles what stands in brackets. On a missing field, a null or a value of another type, every test is false. */
final class Predicates {
    private final Scope scope;
    private final Formula subject;
    private final FieldRead.Root root;

    /** For predicates whose fields are those of the subject. */
    Predicates(Scope scope, Formula subject, FieldRead.Root root) {
        this.root = root;
        this.scope = scope;
        this.subject = subject;
    }

    static Condition all(List<Condition> conditions) {
        return until(false, conditions);
    }

    /** Tries the conditions until one gives the deciding answer. */
    private static Condition until(boolean deciding, List<Condition> conditions) {
        Condition[] each = conditions.toArray(Condition[]::new);
        return each.length == 1
                ? each[0]
                : record -> {
                    for (Condition condition : each) {
                        if (condition.test(record) == deciding) {
                            return deciding;
                        }
                    }
                    return !deciding;
                };
    }

    Condition compile(PipeParser.EitherContext either) {
        return until(
                true,
                either.both().stream()
                        .map(both -> all(both.test().stream().map(this::compile).toList()))
                        .toList());
    }

    private Condition compile(PipeParser.TestContext test) {
        if (test.either() != null) {
            return compile(test.either());
        }
        Word left = scope.word(test.atom(0));
        if (!left.text(scope.faults).text().startsWith(".")) {
            scope.faults.add(left.place()
                    .fault("bad-path", "a test starts with a field, and a field with a dot")
                    .withHint(left.bare() ? "did you mean ." + left.place() + "?" : ""));
        }
        FieldPath field = scope.field(left, root);
        Word right = scope.word(test.atom(1));
        if (right.bare() && right.place().text().startsWith(".")) {
            scope.faults.add(right.place()
                    .fault("bad-argument", "a field is compared with a value, and not with another field")
                    .withHint("put text in quotes, and write a number as 0.5"));
        }
        String operator = test.operator.getText();
        Formula operand = operator.equals("~=") ? right.hole()::text : right.value();
        BiPredicate<Object, Object> holds = switch (operator) {
            case "~=" -> (value, other) -> value instanceof String text && Grep.contains(text, (String) other);
            case "==" -> (value, other) -> areComparable(value, other) && areEqual(value, other);
            case "!=" -> (value, other) -> areComparable(value, other) && !areEqual(value, other);
            case ">" -> ordered(right, order -> order > 0);
            case ">=" -> ordered(right, order -> order >= 0);
            case "<" -> ordered(right, order -> order < 0);
            default -> ordered(right, order -> order <= 0);
        };
        return record -> {
            Object value = field.read(subject.evaluate(record));
            Object other = operand.evaluate(record);
            if (value instanceof String text && !(other instanceof String) && Row.isSourceOf(record)) {
                value = other instanceof Number
                        ? Numbers.parse(text.strip())
                        : text.matches("(?i)true|false") ? Boolean.valueOf(text) : null;
            }
            return value != null && other != null && holds.test(value, other);
        };
    }

    private static boolean areComparable(Object value, Object other) {
        return (isNumber(value) && isNumber(other))
                || (value instanceof String && other instanceof String)
                || (value instanceof Boolean && other instanceof Boolean);
    }

    private static boolean isNumber(Object value) {
        return value instanceof Number number && !Numbers.isNaN(number);
    }

    private static boolean areEqual(Object value, Object other) {
        return value instanceof Number number ? Numbers.compare(number, (Number) other) == 0 : value.equals(other);
    }

    private BiPredicate<Object, Object> ordered(Word right, IntPredicate holds) {
        if (right.template().isConstant() && !(right.value().evaluate(Constant.NO_RECORD) instanceof Number)) {
            scope.faults.add(right.place()
                    .fault("bad-argument", ">, >=, < and <= need a number")
                    .withHint("write one without quotes, such as 300 or -1.5"));
        }
        return (value, other) ->
                isNumber(value) && isNumber(other) && holds.test(Numbers.compare((Number) value, (Number) other));
    }
}
