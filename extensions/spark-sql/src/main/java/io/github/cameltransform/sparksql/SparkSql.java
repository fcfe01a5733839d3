package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.ColumnLanguage;
import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.FieldRead;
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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Spark SQL over the record: a name is a field of its value. */
final class SparkSql implements ColumnLanguage {
    private final Consumer<FieldRead> reads;

    SparkSql() {
        this(read -> {});
    }

    private SparkSql(Consumer<FieldRead> reads) {
        this.reads = reads;
    }

    @Override
    public ColumnLanguage reporting(Consumer<FieldRead> listener) {
        return new SparkSql(listener);
    }

    @Override
    public Formula formula(SourceText source) {
        return SqlCompiler.compile(
                        source, SqlSyntax.parse(source, SqlParser::whole).expression(), SparkSql::written, reads)
                .node();
    }

    @Override
    public Condition condition(SourceText source) {
        Evaluator test = SqlCompiler.compile(
                        source, SqlSyntax.parse(source, SqlParser::whole).expression(), Term::asCondition, reads)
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
            return new Column(
                    new FieldPath(List.of(name)),
                    SqlCompiler.compile(entry, named.expression(), SparkSql::written, reads)
                            .node());
        }
        FieldPath path = pathOf(SqlCompiler.compile(entry, named.expression(), term -> term, reads));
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
        Term written = isPlain ? term : term.map(null, RecordValues::write);
        FieldPath path = pathOf(term);
        return path == null ? written : Term.of(copying(path, written.node()), written.type());
    }

    /** Null, unless the term only names a field. */
    private static @Nullable FieldPath pathOf(Term term) {
        return term.node() instanceof Access access ? access.path : null;
    }

    private static Evaluator copying(FieldPath path, Evaluator node) {
        return new Evaluator() {
            @Override
            public @Nullable Object evaluate(TransformRecord record, @Nullable Object frame) {
                return node.evaluate(record, frame);
            }

            @Override
            public @Nullable TypedValue typed(TransformRecord record) {
                return path.findTyped(record.value());
            }
        };
    }

    @Override
    public Literals literals() {
        return SqlLiterals::spell;
    }
}
