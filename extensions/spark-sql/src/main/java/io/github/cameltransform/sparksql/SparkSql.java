package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.ColumnLanguage;
import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.Literals;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.TypedValue;
import io.github.cameltransform.sparksql.syntax.SqlParser;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spark SQL over the record: a name is a field of its value. */
final class SparkSql implements ColumnLanguage {
    @Override
    public Formula formula(SourceText source) {
        return formula(source, SqlSyntax.parse(source, SqlParser::whole).expression());
    }

    private static Formula formula(SourceText source, SqlParser.ExpressionContext expression) {
        Evaluator node =
                SqlCompiler.compile(source, expression, SparkSql::written).node();
        FieldPath path = pathOf(source, expression);
        return path == null
                ? node
                : new Formula() {
                    @Override
                    public @Nullable Object evaluate(TransformRecord record) {
                        return node.evaluate(record);
                    }

                    @Override
                    public @Nullable TypedValue typed(TransformRecord record) {
                        return path.findTyped(record.value());
                    }
                };
    }

    /** Null, unless the expression only names a field. */
    private static @Nullable FieldPath pathOf(SourceText source, SqlParser.ExpressionContext expression) {
        return SqlCompiler.compile(source, expression, term -> term).node() instanceof Access access
                ? access.path
                : null;
    }

    @Override
    public Condition condition(SourceText source) {
        Evaluator test = SqlCompiler.compile(
                        source, SqlSyntax.parse(source, SqlParser::whole).expression(), Term::asCondition)
                .node();
        return record -> Boolean.TRUE.equals(test.evaluate(record));
    }

    @Override
    public Column column(SourceText entry) {
        SqlParser.NamedContext named = SqlSyntax.parse(entry, SqlParser::column).named();
        if (named == null) {
            return new Column(new FieldPath(List.of()), null);
        }
        if (named.name() != null) {
            FieldName name = FieldName.constant(SqlLiterals.name(named.name().getText()), true);
            return new Column(new FieldPath(List.of(name)), formula(entry, named.expression()));
        }
        FieldPath path = pathOf(entry, named.expression());
        if (path != null) {
            return new Column(path, null);
        }
        throw new LoadException(entry.fault("bad-path", "this is not a field")
                .withHint("give an expression a name with AS, and put a name such as `user-agent` in backticks"));
    }

    private static Term written(Term term) {
        boolean isPlain = term.type() != null
                && Set.of(Kind.STRING, Kind.BOOLEAN, Kind.INT, Kind.BIGINT)
                        .contains(term.type().kind());
        return isPlain ? term : term.map(null, RecordValues::write);
    }

    @Override
    public Literals literals() {
        return SqlLiterals::spell;
    }
}
