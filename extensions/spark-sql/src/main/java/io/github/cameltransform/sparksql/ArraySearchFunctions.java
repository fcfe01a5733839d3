package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.Values;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

final class ArraySearchFunctions {
    private ArraySearchFunctions() {}

    @Fn(
            names = {"size", "cardinality"},
            doc = "The number of elements of an array, or of entries of a map or an object.",
            examples = @Example(expression = "size(array(1, 2))", result = "2"))
    public static int size(Object container) {
        return container instanceof List<?> array
                ? array.size()
                : container instanceof Struct object
                        ? object.size()
                        : container instanceof Mapping map
                                ? map.keys().size()
                                : Elements.require(container).size();
    }

    @Fn(doc = "The number of elements.", examples = @Example(expression = "array_size(array())", result = "0"))
    public static int arraySize(List<?> array) {
        return array.size();
    }

    @Fn(
            doc = "The element at an index from 0, or NULL.",
            examples = @Example(expression = "get(array(1), 5)", result = "null"))
    public static @Nullable Object get(List<?> array, long index) {
        return Elements.at(array, index);
    }

    @Fn(
            doc = "The element at a position, from 1, or from the end if negative; or a map's value for a key.",
            examples = @Example(expression = "element_at(array(1, 2), -1)", result = "2"))
    public static @Nullable Object elementAt(Object container, Object key) {
        if (container instanceof List<?> array && (position(key) > array.size() || position(key) < -array.size())) {
            throw Failures.badIndex("an array of " + Values.count(array.size(), "element")
                    + " has none at this position; try_element_at gives NULL instead");
        }
        return tryElementAt(container, key);
    }

    @Fn(
            doc = "Like `element_at`, but NULL past the end.",
            examples = @Example(expression = "try_element_at(array(1), 2)", result = "null"))
    public static @Nullable Object tryElementAt(Object container, Object key) {
        if (!(container instanceof List<?> array)) {
            return Access.entry(container, key);
        }
        long position = position(key);
        ArrayFunctions.requirePosition(position);
        return Elements.at(array, position > 0 ? position - 1 : array.size() + position);
    }

    private static long position(Object key) {
        return key instanceof String ? Casts.toLong(key) : CallConventions.whole(key);
    }

    @Fn(
            doc = "Whether an element equals the value; NULL if none does and one is NULL.",
            examples = @Example(expression = "array_contains(array(1, 2), 2)", result = "true"))
    public static @Nullable Boolean arrayContains(List<?> array, Object value) {
        return arrayPosition(array, value) > 0 ? Boolean.TRUE : hasNull(array) ? null : false;
    }

    @Fn(
            doc = "Where the value first stands, from 1; or 0.",
            examples = @Example(expression = "array_position(array('a', 'b'), 'b')", result = "2"))
    public static long arrayPosition(List<?> array, Object value) {
        for (int index = 0; index < array.size(); index++) {
            if (Ordering.equal(array.get(index), value)) {
                return index + 1L;
            }
        }
        return 0;
    }

    @Fn(
            doc = "Whether they share an element; NULL if they do not, neither is empty, and one holds NULL.",
            examples = @Example(expression = "arrays_overlap(array(1, 2), array(2))", result = "true"))
    public static @Nullable Boolean arraysOverlap(List<?> left, List<?> right) {
        if (ArrayFunctions.arrayIntersect(left, right).stream().anyMatch(Objects::nonNull)) {
            return true;
        }
        boolean unknown = !left.isEmpty() && !right.isEmpty() && (hasNull(left) || hasNull(right));
        return unknown ? null : false;
    }

    private static boolean hasNull(List<?> array) {
        return array.stream().anyMatch(Objects::isNull);
    }

    @Fn(
            doc = "The largest element that is not NULL.",
            examples = @Example(expression = "array_max(array(1, NULL, 3))", result = "3"))
    public static @Nullable Object arrayMax(List<?> array) {
        return extreme(array, 1);
    }

    @Fn(
            doc = "The smallest element that is not NULL.",
            examples = @Example(expression = "array_min(array(1, NULL, 3))", result = "1"))
    public static @Nullable Object arrayMin(List<?> array) {
        return extreme(array, -1);
    }

    private static @Nullable Object extreme(List<?> array, int direction) {
        Object best = null;
        for (Object element : array) {
            if (element != null && (best == null || Integer.signum(Ordering.compare(element, best)) == direction)) {
                best = element;
            }
        }
        return best;
    }
}
