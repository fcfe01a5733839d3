package io.github.cameltransform.sparksql;

import io.github.cameltransform.sparksql.syntax.SqlLexer;
import io.github.cameltransform.sparksql.syntax.SqlParser.AmongContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.BetweenContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.IsContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.IsDistinctContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.LikeOneContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.LikeSeveralContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.MatchesContext;
import io.github.cameltransform.sparksql.syntax.SqlParser.PredicateContext;
import java.util.List;

/** Builds BETWEEN, IN, LIKE, RLIKE and IS. */
record PredicateCompiler(SqlCompiler compiler) {
    Term compile(Term subject, PredicateContext predicate) {
        Term term = affirmed(subject, predicate);
        // In NOT LIKE ANY, the NOT belongs to each pattern.
        boolean negated = predicate.getToken(SqlLexer.NOT, 0) != null && !(predicate instanceof LikeSeveralContext);
        return negated ? Predicates.not(term) : term;
    }

    private Term affirmed(Term subject, PredicateContext predicate) {
        if (predicate instanceof BetweenContext between) {
            return compiler.scope.once(
                    subject,
                    same -> Predicates.junction(
                            false,
                            List.of(
                                    Operators.of(">=", same, compiler.visit(between.value(0))),
                                    Operators.of("<=", same, compiler.visit(between.value(1))))));
        } else if (predicate instanceof AmongContext among) {
            List<Term> candidates = compiler.visitAll(among.expression());
            if (candidates.isEmpty()) {
                // What a parameter that is an empty list leaves.
                return Term.constant(false);
            }
            return Predicates.areConstant(candidates)
                    ? Predicates.among(subject, candidates)
                    : compiler.scope.once(subject, same -> Predicates.among(same, candidates));
        } else if (predicate instanceof LikeOneContext like) {
            Term escape = Term.constant(
                    like.STRING() == null
                            ? "\\"
                            : SqlLiterals.text(like.STRING().getText()));
            return SqlFunctions.call(
                    like.LIKE() != null ? "like" : "ilike", subject, compiler.visit(like.value()), escape);
        } else if (predicate instanceof LikeSeveralContext like) {
            return compiler.scope.once(subject, same -> likeSeveral(same, like));
        } else if (predicate instanceof MatchesContext matches) {
            return SqlFunctions.call("rlike", subject, compiler.visit(matches.value()));
        } else if (predicate instanceof IsDistinctContext distinct) {
            return Predicates.not(Operators.of("<=>", subject, compiler.visit(distinct.value())));
        }
        IsContext is = (IsContext) predicate;
        Boolean wanted = is.TRUE() != null ? Boolean.TRUE : is.FALSE() != null ? Boolean.FALSE : null;
        return (is.NULL() != null ? subject : subject.asCondition())
                .map(Term.BOOLEAN, value -> wanted == null ? value == null : wanted.equals(value));
    }

    private Term likeSeveral(Term subject, LikeSeveralContext like) {
        List<Term> tests = compiler.visitAll(like.expression()).stream()
                .map(pattern -> SqlFunctions.call(like.LIKE() != null ? "like" : "ilike", subject, pattern))
                .map(test -> like.NOT() == null ? test : Predicates.not(test))
                .toList();
        return Predicates.junction(!like.QUANTIFIER().getText().equalsIgnoreCase("all"), tests);
    }
}
