package io.github.cameltransform.sparksql;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The border between the record's values and Spark's. */
final class RecordValues {
    private RecordValues() {}

    /** The value as Spark's JSON reader types it. A fraction stays as it is, so that a copy keeps its digits. */
    static @Nullable Object read(@Nullable Object value) {
        if (value == null || value instanceof String || value instanceof Struct) {
            return value;
        } else if (value instanceof Number number) {
            return read(number);
        } else if (value instanceof Instant time) {
            return time.truncatedTo(ChronoUnit.MICROS);
        } else if (value instanceof LocalDateTime time) {
            return time.truncatedTo(ChronoUnit.MICROS);
        } else if (value instanceof LocalTime) {
            return Values.text(value);
        }
        return value instanceof List<?> list ? alike(Elements.map(list, RecordValues::read)) : value;
    }

    private static Number read(Number number) {
        if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
            return Long.valueOf(number.longValue());
        }
        return number instanceof BigInteger || number instanceof BigDecimal
                ? Decimal.exactly(Numbers.decimal(number))
                : number;
    }

    /** Elements of the record in one type: numbers widen, and what else does not mix becomes text. */
    static List<?> alike(List<?> elements) {
        if (Widening.areAlike(elements)) {
            return elements;
        }
        Kind kind = commonKind(elements);
        if (kind == null) {
            return Elements.map(elements, element -> element == null ? null : Values.text(write(element)));
        }
        if (kind == Kind.DOUBLE) {
            // As fractions, which compute as doubles, but keep the digits of a long id when they are only copied.
            return Elements.map(
                    elements,
                    element -> element instanceof Long
                            ? Numbers.parse(element + ".0")
                            : element instanceof Decimal
                                    ? Numbers.parse(element + "e0")
                                    : Casts.STRICT.cast(element, SqlType.plain(kind)));
        } else if (kind != Kind.ARRAY) {
            return numbersAlike(elements);
        }
        List<@Nullable Object> inner = new ArrayList<>();
        elements.forEach(element -> inner.addAll(element == null ? List.of() : (List<?>) element));
        Iterator<?> widened = alike(inner).iterator();
        return Elements.map(
                elements, element -> element == null ? null : Elements.map((List<?>) element, _ -> widened.next()));
    }

    /** Widens the elements if they are all numbers or all times, and leaves any others as they are. */
    static List<?> numbersAlike(List<?> elements) {
        Kind kind = commonKind(elements);
        return kind != null && (kind.isNumber() || kind.isTime()) ? Widening.all(elements) : elements;
    }

    private static @Nullable Kind commonKind(List<?> elements) {
        Kind common = Kind.VOID;
        for (Object element : elements) {
            Kind kind = Kind.of(element);
            boolean textAndOther =
                    (kind == Kind.STRING) != (common == Kind.STRING) && element != null && common != Kind.VOID;
            common = textAndOther ? null : common.widen(kind);
            if (common == null) {
                return null;
            }
        }
        return common;
    }

    /** The value for the record. What JSON lacks becomes text, as in Spark's JSON: NaN, Infinity and intervals. */
    static @Nullable Object write(@Nullable Object value) {
        if (value == null || value instanceof String || value instanceof Struct || value instanceof Boolean) {
            return value;
        } else if (value instanceof Decimal decimal) {
            return decimal.value;
        } else if (value instanceof Number number) {
            boolean finite =
                    !(number instanceof Double || number instanceof Float) || Double.isFinite(number.doubleValue());
            return finite ? number : number.toString();
        } else if (value instanceof Row row) {
            return object(row.names(), row.values());
        } else if (value instanceof Mapping map) {
            return object(map.keys(), map.values());
        } else if (value instanceof Interval) {
            return value.toString();
        }
        return value instanceof List<?> list ? Elements.map(list, RecordValues::write) : value;
    }

    private static Struct object(List<?> names, List<?> values) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int index = 0; index < names.size(); index++) {
            members.put(Casts.text(names.get(index)), write(values.get(index)));
        }
        if (members.size() < names.size()) {
            throw new TransformException(ErrorCode.NAME_CLASH, "the struct has two fields of one name");
        }
        return Struct.of(members);
    }
}
