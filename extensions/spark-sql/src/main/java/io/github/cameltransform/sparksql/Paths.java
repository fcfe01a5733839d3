package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.sparksql.syntax.SqlParser;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** The fields that the terms of one expression stand for, gathered while it is compiled. */
final class Paths {
    /** Which variables of a function's lambda are elements of its first argument. */
    private static final Map<String, Set<Integer>> ELEMENTS = Map.of(
            "filter",
            Set.of(0),
            "exists",
            Set.of(0),
            "forall",
            Set.of(0),
            "transform",
            Set.of(0),
            "array_sort",
            Set.of(0, 1),
            "aggregate",
            Set.of(1),
            "reduce",
            Set.of(1));

    private final SourceText source;

    /** A path gives way to the one that goes on from it. */
    private final Map<Evaluator, FieldRead> reads = new LinkedHashMap<>();

    private final Map<SqlParser.NameContext, FieldRead> variables = new HashMap<>();

    Paths(SourceText source) {
        this.source = source;
    }

    /** Before a lambda is compiled. */
    void bind(String function, Term list, SqlParser.LambdaContext lambda) {
        FieldRead read = reads.get(list.node());
        for (int index : ELEMENTS.getOrDefault(function, Set.of())) {
            if (read != null && index < lambda.name().size()) {
                variables.put(lambda.name(index), read.plus(null, place(lambda.name(index))));
            }
        }
    }

    /** @param variable where the name is declared; null for a field of the value */
    void start(Term term, String name, SqlParser.@Nullable NameContext variable, ParserRuleContext written) {
        if (variable == null) {
            note(term, FieldRead.of(FieldRead.Root.VALUE), name, written);
        } else if (variables.containsKey(variable)) {
            reads.put(term.node(), variables.get(variable));
        }
    }

    void extend(Term target, Term key, ParserRuleContext written, Term whole) {
        FieldRead before = reads.remove(target.node());
        if (before != null) {
            note(whole, before, key.value(), written);
        }
    }

    private void note(Term term, FieldRead before, @Nullable Object key, ParserRuleContext written) {
        FieldName name = key instanceof String text ? FieldName.constant(text, true) : null;
        reads.put(
                term.node(),
                before.plus(name, name == null ? place(written) : place(written).last(name.text())));
    }

    private SourceText place(ParserRuleContext written) {
        return SqlSyntax.place(source, written.getStart(), written.getStop());
    }

    void report(Consumer<FieldRead> listener) {
        reads.values().forEach(listener);
    }
}
