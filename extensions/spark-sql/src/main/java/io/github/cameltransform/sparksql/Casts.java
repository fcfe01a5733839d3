package io.github.cameltransform.sparksql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Values;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** CAST and TRY_CAST in ANSI mode. */
enum Casts {
    STRICT,

    /** Gives null for a value, or an element, that does not fit. */
    TRY;

    private static final Set<String> TRUE = Set.of("t", "true", "y", "yes", "1");
    private static final Set<String> FALSE = Set.of("f", "false", "n", "no", "0");
    private static final double LONG_BOUND = 0x1p63;

    @Nullable
    Object cast(@Nullable Object value, SqlType type) {
        if (value == null) {
            return null;
        }
        if (!isAllowed(Kind.of(value), type.kind())) {
            throw Failures.wrongType(Failures.describe(value) + " cannot be cast to "
                    + type.toString().toUpperCase(Locale.ROOT));
        }
        return this == TRY ? Failures.orNull(() -> convert(value, type)) : convert(value, type);
    }

    List<@Nullable Object> each(List<?> values, SqlType type) {
        return Elements.map(values, value -> cast(value, type));
    }

    static boolean isAllowed(Kind from, Kind to) {
        if (from == to || from == Kind.VOID || to == Kind.STRING) {
            return true;
        } else if (from == Kind.STRING) {
            return !to.isContainer() && to != Kind.VOID;
        } else if (from.isTime() && to.isTime()) {
            return true;
        }
        Kind other = from.isNumber() ? to : from;
        Kind number = from.isNumber() ? from : to;
        boolean exactInterval =
                (other == Kind.YEAR_MONTH || other == Kind.DAY_TIME) && number.compareTo(Kind.DECIMAL) <= 0;
        return number.isNumber()
                && (other.isNumber() || other == Kind.BOOLEAN || other == Kind.TIMESTAMP || exactInterval);
    }

    private @Nullable Object convert(Object value, SqlType type) {
        return switch (type.kind()) {
            case STRING -> text(value);
            case BOOLEAN -> toBoolean(value);
            case TINYINT, SMALLINT, INT, BIGINT -> whole(toLong(value, type.kind()), type.kind());
            case DECIMAL -> toDecimal(value, type);
            case FLOAT ->
                Float.valueOf(
                        value instanceof String text
                                ? toFloat(text)
                                : number(value).floatValue());
            case DOUBLE -> Kind.of(value) == Kind.DOUBLE ? value : Double.valueOf(toDouble(value));
            case BINARY -> toBinary(value);
            case DATE -> Timestamps.date(value);
            case TIMESTAMP_NTZ -> Timestamps.local(value);
            case TIMESTAMP ->
                value instanceof Number seconds ? Timestamps.ofSeconds(seconds) : Timestamps.instant(value);
            case YEAR_MONTH, DAY_TIME, INTERVAL -> Interval.cast(value, type);
            case ARRAY -> each((List<?>) value, type.parts().get(0));
            case MAP ->
                new Mapping(
                        STRICT.each(((Mapping) value).keys(), type.parts().get(0)),
                        each(((Mapping) value).values(), type.parts().get(1)));
            case STRUCT -> type.parts().isEmpty() ? value : toStruct(Row.of(value), type);
            case VOID -> null;
        };
    }

    private Row toStruct(Row row, SqlType type) {
        if (row.names().size() != type.names().size()) {
            throw Failures.wrongType(
                    "a struct of " + Values.count(row.names().size(), "field") + " cannot be cast to " + type);
        }
        return new Row(
                type.names(),
                Elements.build(
                        row.names().size(),
                        index -> cast(row.values().get(index), type.parts().get(index))));
    }

    static String text(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        }
        return switch (Kind.of(value)) {
            case DOUBLE -> Numbers.text(toDouble(requireNonNull(value)));
            case FLOAT -> Numbers.text((Float) requireNonNull(value));
            case BINARY -> new String((byte[]) requireNonNull(value), UTF_8);
            case TIMESTAMP, TIMESTAMP_NTZ -> Timestamps.text(Timestamps.local(requireNonNull(value)));
            case ARRAY, MAP, STRUCT -> containerText(requireNonNull(value));
            default -> String.valueOf(value);
        };
    }

    private static String containerText(Object container) {
        if (container instanceof Mapping map) {
            return IntStream.range(0, map.keys().size())
                    .mapToObj(index -> text(map.keys().get(index)) + " -> "
                            + text(map.values().get(index)))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        return container instanceof List<?> list
                ? list.stream().map(Casts::text).collect(Collectors.joining(", ", "[", "]"))
                : Row.of(container).values().stream().map(Casts::text).collect(Collectors.joining(", ", "{", "}"));
    }

    static boolean toBoolean(Object value) {
        if (value instanceof Boolean same) {
            return same;
        } else if (value instanceof Number number) {
            return number.doubleValue() != 0;
        }
        String word = text(value).trim().toLowerCase(Locale.ROOT);
        if (!TRUE.contains(word) && !FALSE.contains(word)) {
            throw Failures.isNot(value, "a BOOLEAN");
        }
        return TRUE.contains(word);
    }

    /** Where a condition is wanted, text is cast and numbers are not. */
    static @Nullable Boolean truth(@Nullable Object value) {
        if (value == null || value instanceof Boolean) {
            return (Boolean) value;
        } else if (value instanceof String) {
            return toBoolean(value);
        }
        throw Failures.isNot(value, "a BOOLEAN");
    }

    static byte[] toBinary(Object value) {
        return value instanceof byte[] same ? same : text(value).getBytes(UTF_8);
    }

    static long toLong(Object value) {
        return value instanceof Long same ? same : toLong(value, Kind.BIGINT);
    }

    static int toInt(Object value) {
        return whole(toLong(value, Kind.INT), Kind.INT).intValue();
    }

    private static long toLong(Object value, Kind wanted) {
        if (Numbers.isLong(value)) {
            return ((Number) value).longValue();
        } else if (value instanceof String text) {
            return parseLong(text, wanted);
        } else if (value instanceof Instant time) {
            return time.getEpochSecond();
        } else if (value instanceof Interval interval) {
            return interval.amount() / interval.lastUnit();
        }
        Number number = number(value);
        boolean fits = number instanceof Decimal decimal
                ? decimal.value.toBigInteger().bitLength() < Long.SIZE
                : Math.abs(number.doubleValue()) <= LONG_BOUND;
        if (!fits) {
            throw Failures.doesNotFit(wanted);
        }
        return number.longValue();
    }

    private static long parseLong(String text, Kind wanted) {
        String digits = text.trim();
        try {
            // Java's parser also takes the digits of other scripts.
            if (isAscii(digits)) {
                return Long.parseLong(digits);
            }
        } catch (NumberFormatException malformed) {
            // Reported below.
        }
        throw Failures.isNot(
                text,
                (wanted == Kind.INT ? "an " : "a ")
                        + wanted
                        + (Numbers.parse(digits) == null ? "" : "; cast it to DECIMAL or DOUBLE first"));
    }

    private static boolean isAscii(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) > '~') {
                return false;
            }
        }
        return true;
    }

    /** The number in a whole type, if it fits. */
    static Number whole(long number, Kind kind) {
        Number narrowed = wrapped(number, kind);
        if (narrowed.longValue() != number) {
            throw Failures.doesNotFit(kind);
        }
        return narrowed;
    }

    /** The number's low bits in a whole type. */
    static Number wrapped(long number, Kind kind) {
        return switch (kind) {
            case BIGINT -> Long.valueOf(number);
            case INT -> Integer.valueOf((int) number);
            case SMALLINT -> Short.valueOf((short) number);
            default -> Byte.valueOf((byte) number);
        };
    }

    static double toDouble(Object value) {
        if (!(value instanceof String text)) {
            return number(value).doubleValue();
        }
        try {
            return Double.parseDouble(text);
        } catch (NumberFormatException malformed) {
            return switch (text.trim().toLowerCase(Locale.ROOT)) {
                case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
                case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
                case "nan" -> Double.NaN;
                default -> throw Failures.isNot(text, "a number");
            };
        }
    }

    /** Not by way of a double, which would round twice. */
    private static float toFloat(String text) {
        double number = toDouble(text);
        return Double.isFinite(number) ? Float.parseFloat(text) : (float) number;
    }

    private static @Nullable Decimal toDecimal(Object value, SqlType type) {
        Number number = value instanceof String text ? Numbers.parse(text.trim()) : number(value);
        if (number == null) {
            throw Failures.isNot(value, "a DECIMAL");
        } else if (Numbers.isFloating(value) && !Double.isFinite(number.doubleValue())) {
            return null;
        }
        return Decimal.fit(
                value instanceof String ? Numbers.decimal(number) : Decimal.digits(number), type.size(), type.scale());
    }

    private static Number number(Object value) {
        return switch (value) {
            case Number same -> same;
            case Boolean flag -> flag ? 1 : 0;
            case Instant time -> Timestamps.micros(time) / 1e6;
            case Interval interval -> interval.count();
            default -> throw Failures.isNot(value, "a number");
        };
    }
}
