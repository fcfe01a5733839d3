package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.NearNames;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.sparksql.syntax.SqlParser;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Reads types as CAST and from_json name them. */
final class TypeReader {
    private static final Map<String, Kind> NAMES = new TreeMap<>();

    static {
        Arrays.stream(Kind.values())
                .filter(kind -> kind.isPlain() || kind == Kind.DECIMAL || kind == Kind.INTERVAL)
                .forEach(kind -> NAMES.put(kind.name(), kind));
        NAMES.putAll(Map.of(
                "BYTE",
                Kind.TINYINT,
                "SHORT",
                Kind.SMALLINT,
                "INTEGER",
                Kind.INT,
                "LONG",
                Kind.BIGINT,
                "REAL",
                Kind.FLOAT,
                "DEC",
                Kind.DECIMAL,
                "NUMERIC",
                Kind.DECIMAL,
                "TIMESTAMP_LTZ",
                Kind.TIMESTAMP,
                "VARCHAR",
                Kind.STRING,
                "CHAR",
                Kind.STRING));
    }

    private TypeReader() {}

    /** A type, or a list of fields such as "id INT, name STRING". */
    static SqlType schema(String text) {
        try {
            SqlParser.SchemaContext schema = SqlSyntax.parse(SourceText.of("schema", text), SqlParser::schema);
            return schema.type() != null ? read(schema.type()) : struct(schema.field());
        } catch (LoadException wrong) {
            throw Failures.badArgument("this is not a schema such as 'id INT, tags ARRAY<STRING>'");
        }
    }

    static SqlType read(SqlParser.TypeContext type) {
        return switch (type) {
            case SqlParser.StructTypeContext struct -> struct(struct.field());
            case SqlParser.IntervalTypeContext interval -> range(interval.UNIT());
            case SqlParser.ContainerTypeContext container -> {
                Kind kind = Kind.valueOf(container.CONTAINER().getText().toUpperCase(Locale.ROOT));
                if (container.type().size() != (kind == Kind.MAP ? 2 : 1)) {
                    throw Failures.badArgument("write ARRAY<type> or MAP<type, type>");
                }
                yield SqlType.container(
                        kind, container.type().stream().map(TypeReader::read).toArray(SqlType[]::new));
            }
            default -> named((SqlParser.NamedTypeContext) type);
        };
    }

    static SqlType range(List<TerminalNode> units) {
        return Interval.range(
                IntervalText.unit(units.get(0).getText()),
                IntervalText.unit(units.get(units.size() - 1).getText()));
    }

    private static SqlType struct(List<SqlParser.FieldContext> fields) {
        return SqlType.struct(
                fields.stream()
                        .map(field -> SqlLiterals.name(field.name().getText()))
                        .toList(),
                fields.stream().map(field -> read(field.type())).toList());
    }

    private static SqlType named(SqlParser.NamedTypeContext type) {
        String name = type.name().getText().toUpperCase(Locale.ROOT);
        Kind kind = NAMES.get(name);
        if (kind == null) {
            String near = NearNames.find(name, NAMES.keySet());
            throw Failures.badArgument("unknown type " + name + (near == null ? "" : "; did you mean " + near + "?"));
        }
        List<Integer> sizes =
                type.NUMBER().stream().map(size -> Casts.toInt(size.getText())).toList();
        if (kind != Kind.DECIMAL) {
            if (sizes.size() > (name.endsWith("CHAR") ? 1 : 0)) {
                throw Failures.badArgument(name + " has no such size");
            }
            return SqlType.plain(kind);
        }
        int precision = sizes.isEmpty() ? 10 : sizes.get(0);
        int scale = sizes.size() < 2 ? 0 : sizes.get(1);
        if (precision < 1 || precision > Decimal.MAX_DIGITS || scale > precision) {
            throw Failures.badArgument("a DECIMAL has 1 to 38 digits, and no more than those after the point");
        }
        return SqlType.sized(kind, precision, scale);
    }
}
