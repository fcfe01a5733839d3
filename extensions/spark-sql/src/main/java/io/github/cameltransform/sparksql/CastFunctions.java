package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

final class CastFunctions {
    private CastFunctions() {}

    @Fn(
            doc = "The name of the value's type.",
            examples = @Example(expression = "typeof(2.50)", result = "\"decimal(3,2)\""))
    public static Term typeof(Term value) {
        return value.type() != null
                ? Term.constant(value.type().toString())
                : value.map(SqlType.plain(Kind.STRING), known -> inferred(known).toString());
    }

    /** The type that Spark's JSON reader would find, in which the objects of a list have the members of all. */
    private static SqlType inferred(@Nullable Object value) {
        return inferred(Elements.of(value));
    }

    private static SqlType inferred(List<?> samples) {
        List<?> known =
                RecordValues.alike(samples.stream().filter(Objects::nonNull).toList());
        Kind kind = known.isEmpty() ? Kind.VOID : Kind.of(known.get(0));
        if (kind == Kind.ARRAY) {
            return SqlType.container(
                    kind,
                    inferred(known.stream()
                            .flatMap(list -> ((List<?>) list).stream())
                            .toList()));
        } else if (kind == Kind.MAP) {
            List<Mapping> maps = known.stream().map(Mapping.class::cast).toList();
            return SqlType.container(
                    kind,
                    inferred(maps.stream().flatMap(map -> map.keys().stream()).toList()),
                    inferred(maps.stream().flatMap(map -> map.values().stream()).toList()));
        } else if (kind != Kind.STRUCT) {
            return Widening.typeOf(known);
        }
        Map<String, List<@Nullable Object>> fields =
                known.get(0) instanceof Row ? new LinkedHashMap<>() : new TreeMap<>();
        for (Object struct : known) {
            Row row = Row.of(struct);
            for (int index = 0; index < row.names().size(); index++) {
                fields.computeIfAbsent(row.names().get(index), _ -> new ArrayList<>())
                        .add(row.values().get(index));
            }
        }
        return SqlType.struct(
                List.copyOf(fields.keySet()),
                fields.values().stream().map(field -> inferred(field)).toList());
    }

    private static Term cast(Term value, Kind kind) {
        return value.cast(Casts.STRICT, SqlType.plain(kind));
    }

    @Fn(
            names = "boolean",
            doc = "The cast to BOOLEAN.",
            examples = @Example(expression = "boolean('yes')", result = "true"))
    public static Term toBoolean(Term value) {
        return cast(value, Kind.BOOLEAN);
    }

    @Fn(doc = "The cast to TINYINT.", examples = @Example(expression = "tinyint('7')", result = "7"))
    public static Term tinyint(Term value) {
        return cast(value, Kind.TINYINT);
    }

    @Fn(doc = "The cast to SMALLINT.", examples = @Example(expression = "smallint('7')", result = "7"))
    public static Term smallint(Term value) {
        return cast(value, Kind.SMALLINT);
    }

    @Fn(names = "int", doc = "The cast to INT.", examples = @Example(expression = "int(7.9)", result = "7"))
    public static Term toInt(Term value) {
        return cast(value, Kind.INT);
    }

    @Fn(doc = "The cast to BIGINT.", examples = @Example(expression = "bigint(' 7 ')", result = "7"))
    public static Term bigint(Term value) {
        return cast(value, Kind.BIGINT);
    }

    @Fn(doc = "The cast to DECIMAL(10,0).", examples = @Example(expression = "decimal(7.5)", result = "8"))
    public static Term decimal(Term value) {
        return value.cast(Casts.STRICT, SqlType.sized(Kind.DECIMAL, 10, 0));
    }

    @Fn(names = "float", doc = "The cast to FLOAT.", examples = @Example(expression = "float('0.5')", result = "0.5"))
    public static Term toFloat(Term value) {
        return cast(value, Kind.FLOAT);
    }

    @Fn(names = "double", doc = "The cast to DOUBLE.", examples = @Example(expression = "double(7)", result = "7.0"))
    public static Term toDouble(Term value) {
        return cast(value, Kind.DOUBLE);
    }

    @Fn(doc = "The cast to STRING.", examples = @Example(expression = "string(array(1, 2))", result = "\"[1, 2]\""))
    public static Term string(Term value) {
        return cast(value, Kind.STRING);
    }

    @Fn(
            doc = "The cast to BINARY, which JSON shows as Base64.",
            examples = @Example(expression = "binary('hi')", result = "\"aGk=\""))
    public static Term binary(Term value) {
        return cast(value, Kind.BINARY);
    }

    @Fn(doc = "The cast to DATE.", examples = @Example(expression = "date('2025-6-1')", result = "\"2025-06-01\""))
    public static Term date(Term value) {
        return cast(value, Kind.DATE);
    }

    @Fn(
            doc = "The cast to TIMESTAMP.",
            examples = @Example(expression = "timestamp(60)", result = "\"1970-01-01T00:01:00Z\""))
    public static Term timestamp(Term value) {
        return cast(value, Kind.TIMESTAMP);
    }
}
