package io.github.cameltransform.sparksql;

import io.github.cameltransform.record.Struct;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Compares values, after bringing them to one type. */
final class Ordering {
    private Ordering() {}

    /** Null comes first, and NaN last. */
    static int compare(@Nullable Object left, @Nullable Object right) {
        if (left instanceof String first && right instanceof String second) {
            return compareText(first, second);
        } else if (left instanceof Long first && right instanceof Integer second) {
            return Long.compare(first, second);
        } else if (left == null || right == null) {
            return Boolean.compare(left != null, right != null);
        }
        Kind kind = Kind.of(left).widen(Kind.of(right));
        if (kind == null || kind == Kind.MAP || kind == Kind.INTERVAL) {
            throw Failures.cannotCombine(left, "a comparison", right);
        }
        return switch (kind) {
            case TINYINT, SMALLINT, INT, BIGINT -> Long.compare(Casts.toLong(left), Casts.toLong(right));
            // Adding zero makes -0.0 equal to 0.0.
            case FLOAT, DOUBLE -> Double.compare(Casts.toDouble(left) + 0.0, Casts.toDouble(right) + 0.0);
            case DECIMAL -> Decimal.of((Number) left).value.compareTo(Decimal.of((Number) right).value);
            case BOOLEAN -> Boolean.compare(Casts.toBoolean(left), Casts.toBoolean(right));
            case BINARY -> Arrays.compareUnsigned(Casts.toBinary(left), Casts.toBinary(right));
            case DATE -> Timestamps.date(left).compareTo(Timestamps.date(right));
            case TIMESTAMP_NTZ -> Timestamps.local(left).compareTo(Timestamps.local(right));
            case TIMESTAMP -> Timestamps.instant(left).compareTo(Timestamps.instant(right));
            case YEAR_MONTH, DAY_TIME -> Long.compare(((Interval) left).amount(), ((Interval) right).amount());
            case ARRAY -> compareLists((List<?>) left, (List<?>) right);
            default -> compareStructs(left, right);
        };
    }

    static boolean equal(@Nullable Object left, @Nullable Object right) {
        return (left instanceof String first && right instanceof String second)
                ? first.equals(second)
                : compare(left, right) == 0;
    }

    static Set<@Nullable Object> set(List<?> elements) {
        TreeSet<@Nullable Object> set = new TreeSet<>(Ordering::compare);
        set.addAll(elements);
        return set;
    }

    /** By code point, which differs from Java's order where a surrogate pair meets a character past it. */
    private static int compareText(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int index = 0; index < shared; index++) {
            if (left.charAt(index) != right.charAt(index)) {
                return Integer.compare(left.codePointAt(index), right.codePointAt(index));
            }
        }
        return Integer.compare(left.length(), right.length());
    }

    private static int compareLists(List<?> left, List<?> right) {
        for (int index = 0; index < Math.min(left.size(), right.size()); index++) {
            int order = compare(left.get(index), right.get(index));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.size(), right.size());
    }

    private static int compareStructs(Object left, Object right) {
        if (left instanceof Struct first && right instanceof Struct second) {
            // Spark's reader would give both the members of either.
            Set<String> names = new TreeSet<>(first.keySet());
            names.addAll(second.keySet());
            return compareLists(
                    Elements.map(names, name -> RecordValues.read(first.get(name))),
                    Elements.map(names, name -> RecordValues.read(second.get(name))));
        }
        List<?> first = Row.of(left).values();
        List<?> second = Row.of(right).values();
        if (first.size() != second.size()) {
            throw Failures.wrongType(
                    "structs of " + first.size() + " and " + second.size() + " fields cannot be compared");
        }
        return compareLists(first, second);
    }
}
