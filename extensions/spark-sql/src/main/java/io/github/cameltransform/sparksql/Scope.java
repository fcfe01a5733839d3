package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.sparksql.syntax.SqlParser;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The variables in reach while an expression is compiled, and their slots in its {@link Frame}. */
final class Scope {
    private record Variable(String name, int slot, SqlParser.NameContext declaration) {}

    private final Deque<Variable> variables = new ArrayDeque<>();
    private int slots;
    private boolean needsFrame;

    void needFrame() {
        needsFrame = true;
    }

    private int newSlot() {
        needFrame();
        return slots++;
    }

    Term lambda(List<SqlParser.NameContext> declarations, Supplier<Term> body) {
        List<String> names = declarations.stream()
                .map(name -> SqlLiterals.name(name.getText()))
                .toList();
        if (names.stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().count() < names.size()) {
            throw Failures.badArgument("the lambda has two variables of one name");
        }
        int first = slots;
        for (int index = 0; index < names.size(); index++) {
            variables.push(new Variable(names.get(index), newSlot(), declarations.get(index)));
        }
        Evaluator node = new Lambda(first, names.size(), body.get().node());
        names.forEach(name -> variables.pop());
        return Term.of(node, null);
    }

    private Optional<Variable> variable(String name) {
        return variables.stream()
                .filter(variable -> variable.name.equalsIgnoreCase(name))
                .findFirst();
    }

    /** Null, unless the name is a lambda's variable. */
    SqlParser.@Nullable NameContext declaration(String name) {
        return variable(name).map(Variable::declaration).orElse(null);
    }

    /** A lambda's variable, or else a field. */
    Term reference(String name) {
        Optional<Variable> variable = variable(name);
        if (variable.isPresent()) {
            return Term.of(Frame.variable(variable.get().slot, null), null).named(name);
        }
        Evaluator field = new Access(null, new Constant(name));
        return Term.of(variables.isEmpty() ? field : Frame.remembered(field, newSlot()), null)
                .named(name);
    }

    /** For a term that is used several times, as in BETWEEN, but must be evaluated once. */
    Term once(Term subject, Function<Term, Term> use) {
        if (subject.node() instanceof Constant) {
            return use.apply(subject);
        }
        int slot = newSlot();
        Term body = use.apply(Term.of(Frame.variable(slot, subject.node().field()), subject.type()));
        return Term.of(
                new Evaluator() {
                    @Override
                    public @Nullable Object evaluate(TransformRecord record, @Nullable Object frame) {
                        Frame.of(frame).slots[slot] = subject.node().evaluate(record, frame);
                        return body.node().evaluate(record, frame);
                    }
                },
                body.type());
    }

    /** The whole expression, with a new frame for each record if it needs one. */
    Term enclose(Term whole) {
        int size = slots;
        return !needsFrame
                ? whole
                : Term.of(
                        new Evaluator() {
                            @Override
                            public @Nullable Object evaluate(TransformRecord record, @Nullable Object none) {
                                return whole.node().evaluate(record, new Frame(size));
                            }
                        },
                        whole.type());
    }
}
