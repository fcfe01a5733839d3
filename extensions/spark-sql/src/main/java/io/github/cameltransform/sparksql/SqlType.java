package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.Struct;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A type of Spark SQL.
 *
 * @param size a decimal's precision, or the index of an interval's first unit
 * @param scale a decimal's scale, or the index of an interval's last unit
 * @param names of a struct's fields
 * @param parts the types of an array's elements, of a map's keys and values, or of a struct's fields
 */
record SqlType(Kind kind, int size, int scale, List<String> names, List<SqlType> parts) {

    /** An object of the record. Its members are not looked at, so that objects of different shapes can share a list. */
    static final SqlType OBJECT = plain(Kind.STRUCT);

    static SqlType plain(Kind kind) {
        return sized(kind, 0, 0);
    }

    static SqlType sized(Kind kind, int size, int scale) {
        return new SqlType(kind, size, scale, List.of(), List.of());
    }

    static SqlType container(Kind kind, SqlType... parts) {
        return new SqlType(kind, 0, 0, List.of(), List.of(parts));
    }

    static SqlType struct(List<String> names, List<SqlType> fields) {
        return new SqlType(Kind.STRUCT, 0, 0, names, fields);
    }

    static SqlType of(@Nullable Object value) {
        Kind kind = Kind.of(value);
        if (kind.isPlain() || value instanceof Struct) {
            return plain(kind);
        } else if (value instanceof Decimal decimal) {
            return sized(kind, decimal.precision, decimal.value.scale());
        } else if (value instanceof Interval interval) {
            return interval.type();
        } else if (value instanceof Row row) {
            return struct(row.names(), row.values().stream().map(SqlType::of).toList());
        } else if (value instanceof Mapping map) {
            return container(kind, Widening.typeOf(map.keys()), Widening.typeOf(map.values()));
        }
        return container(kind, Widening.typeOf((List<?>) requireNonNull(value)));
    }

    /** A whole number's or a decimal's type as a decimal. */
    SqlType asDecimal() {
        return kind == Kind.DECIMAL ? this : sized(Kind.DECIMAL, Decimal.precisionOf(kind), 0);
    }

    /** As {@code typeof} gives it. */
    @Override
    public String toString() {
        String name = kind.name().toLowerCase(Locale.ROOT);
        return switch (kind) {
            case DECIMAL -> name + "(" + size + "," + scale + ")";
            case YEAR_MONTH, DAY_TIME ->
                "interval " + Interval.UNITS.get(size) + (size == scale ? "" : " to " + Interval.UNITS.get(scale));
            case ARRAY, MAP, STRUCT ->
                IntStream.range(0, parts.size())
                        .mapToObj(index -> (names.isEmpty() ? "" : names.get(index) + ":") + parts.get(index))
                        .collect(Collectors.joining(",", name + "<", ">"));
            default -> name;
        };
    }
}
