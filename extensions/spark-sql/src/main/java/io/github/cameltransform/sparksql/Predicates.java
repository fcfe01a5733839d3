package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.TransformRecord;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Three-valued logic, IN and CASE. */
final class Predicates {
    private Predicates() {}

    static Term not(Term operand) {
        return operand.asCondition().map(Term.BOOLEAN, value -> value == null ? null : !(Boolean) value);
    }

    /** OR, in which true decides, or AND, in which false does. */
    static Term junction(boolean decisive, List<Term> operands) {
        Evaluator[] conditions =
                Term.nodes(operands.stream().map(Term::asCondition).toList());
        Evaluator node = new Evaluator() {
            @Override
            public @Nullable Object evaluate(TransformRecord record, @Nullable Object frame) {
                boolean unknown = false;
                for (Evaluator condition : conditions) {
                    Boolean value = (Boolean) condition.evaluate(record, frame);
                    if (value != null && value == decisive) {
                        return value;
                    }
                    unknown |= value == null;
                }
                return unknown ? null : !decisive;
            }
        };
        return Term.of(node.folded(conditions), Term.BOOLEAN);
    }

    static boolean areConstant(List<Term> terms) {
        return terms.stream().allMatch(term -> term.node() instanceof Constant);
    }

    static Term among(Term subject, List<Term> candidates) {
        List<Term> alike = alike(candidates);
        if (!areConstant(alike)) {
            return junction(
                    true,
                    alike.stream()
                            .map(candidate -> Operators.of("=", subject, candidate))
                            .toList());
        }
        List<Object> values =
                alike.stream().map(Term::value).filter(Objects::nonNull).toList();
        Boolean otherwise = values.size() < alike.size() ? null : false;
        // A long list is usually of texts or of ids, and is then looked up instead of searched.
        boolean whole = values.stream().allMatch(Numbers::isLong);
        boolean texts = values.stream().allMatch(String.class::isInstance);
        Set<Object> known =
                new HashSet<>(whole ? values.stream().<Object>map(Casts::toLong).toList() : values);
        return subject.map(Term.BOOLEAN, value -> {
            if (value == null) {
                return null;
            }
            boolean isIndexed = (whole && value instanceof Long) || (texts && value instanceof String);
            boolean found = isIndexed
                    ? known.contains(value)
                    : values.stream().anyMatch(candidate -> Ordering.equal(value, candidate));
            return found ? Boolean.TRUE : otherwise;
        });
    }

    /** CASE. There is one more result than conditions, for ELSE. */
    static Term choice(List<Term> conditions, List<Term> results) {
        Evaluator[] tests =
                Term.nodes(conditions.stream().map(Term::asCondition).toList());
        List<Term> alike = alike(results);
        Evaluator[] branches = Term.nodes(alike);
        Evaluator node = new Evaluator() {
            @Override
            public @Nullable Object evaluate(TransformRecord record, @Nullable Object frame) {
                int index = 0;
                while (index < tests.length && !Boolean.TRUE.equals(tests[index].evaluate(record, frame))) {
                    index++;
                }
                return branches[index].evaluate(record, frame);
            }
        };
        return result(
                node.folded(Stream.of(tests, branches).flatMap(Arrays::stream).toArray(Evaluator[]::new)),
                results,
                alike);
    }

    /** The first of the terms that is not null. */
    static Term firstKnown(List<Term> terms) {
        List<Term> alike = alike(terms);
        Evaluator[] branches = Term.nodes(alike);
        Evaluator node = new Evaluator() {
            @Override
            public @Nullable Object evaluate(TransformRecord record, @Nullable Object frame) {
                Object value = null;
                for (int index = 0; value == null && index < branches.length; index++) {
                    value = branches[index].evaluate(record, frame);
                }
                return value;
            }
        };
        return result(node.folded(branches), terms, alike);
    }

    /** The terms in one type, as far as that is known: a field's type shows only when it is read. */
    private static List<Term> alike(List<Term> terms) {
        SqlType written = terms.stream()
                .map(Term::type)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparing(type -> type.kind() == Kind.STRING))
                .reduce(SqlType.plain(Kind.VOID), Widening::both);
        // The record's whole numbers are BIGINTs, so coalesce(days, 30) is one even where days is missing.
        boolean meetsField = written.kind().isWhole() && terms.stream().anyMatch(term -> term.type() == null);
        SqlType known = meetsField ? SqlType.plain(Kind.BIGINT) : written;
        if (known.kind() == Kind.VOID) {
            return terms;
        }
        return terms.stream()
                .map(term -> {
                    if (term.type() != null) {
                        return term.type().equals(known) ? term : term.cast(Casts.STRICT, known);
                    }
                    return term.map(null, value -> {
                        Kind kind = Kind.of(value);
                        boolean staysAsItIs = kind.isPlain() && kind.widen(known.kind()) == kind;
                        return staysAsItIs ? value : Casts.STRICT.cast(value, Widening.both(SqlType.of(value), known));
                    });
                })
                .toList();
    }

    /** A chosen number also widens to those in the branches that cost little to look at. */
    private static Term result(Evaluator chosen, List<Term> branches, List<Term> alike) {
        Evaluator[] fields = Term.nodes(branches.stream()
                .filter(branch -> branch.type() == null && Operators.isCheap(branch.node()))
                .toList());
        if (fields.length == 0) {
            return Term.of(
                    chosen,
                    alike.stream().anyMatch(term -> term.type() == null)
                            ? null
                            : alike.get(0).type());
        }
        return Term.of(
                new Evaluator() {
                    @Override
                    public @Nullable Object evaluate(TransformRecord record, @Nullable Object frame) {
                        Object value = chosen.evaluate(record, frame);
                        for (int index = 0;
                                index < fields.length && value instanceof Number && Kind.of(value) != Kind.DOUBLE;
                                index++) {
                            Evaluator field = fields[index];
                            if (Failures.orNull(() -> field.evaluate(record, frame)) instanceof Number other) {
                                value = Widening.all(List.of(value, other)).get(0);
                            }
                        }
                        return value;
                    }
                },
                null);
    }
}
