package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.Omitted;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

final class ArrayFunctions {
    private ArrayFunctions() {}

    @Fn(
            doc = "An array of the arguments, in their common type.",
            examples = @Example(expression = "array(1, 2.5)", result = "[1.0,2.5]"))
    public static List<?> array(@Nullable Object... elements) {
        return Widening.all(Arrays.asList(elements));
    }

    @Fn(
            doc = "With an element added at the end.",
            examples = @Example(expression = "array_append(array(1), 2)", result = "[1,2]"))
    public static List<?> arrayAppend(List<?> array, @Nullable Object element) {
        return arrayInsert(array, -1, element);
    }

    @Fn(
            doc = "With an element added at the start.",
            examples = @Example(expression = "array_prepend(array(1), 2)", result = "[2,1]"))
    public static List<?> arrayPrepend(List<?> array, @Nullable Object element) {
        return arrayInsert(array, 1, element);
    }

    @Fn(
            doc = "With an element put at a position, from 1, or from the end if negative. NULLs fill a gap.",
            examples = @Example(expression = "array_insert(array(1, 2), 2, 9)", result = "[1,9,2]"))
    public static List<?> arrayInsert(List<?> array, int position, @Nullable Object element) {
        requirePosition(position);
        List<@Nullable Object> longer = new ArrayList<>(array);
        longer.addAll(
                position > 0 ? longer.size() : 0,
                Collections.nCopies(Failures.limited(Math.abs((long) position) - array.size() - 1), null));
        longer.add(position > 0 ? position - 1 : longer.size() + position + 1, element);
        return Widening.all(longer);
    }

    static void requirePosition(long position) {
        if (position == 0) {
            throw Failures.badIndex("positions count from 1, or from -1 at the end; there is no position 0");
        }
    }

    @Fn(doc = "Without its NULLs.", examples = @Example(expression = "array_compact(array(1, NULL))", result = "[1]"))
    public static List<?> arrayCompact(List<?> array) {
        return array.stream().filter(Objects::nonNull).toList();
    }

    @Fn(
            doc = "Without the elements that equal a value.",
            examples = @Example(expression = "array_remove(array(1, 2, 1), 1)", result = "[2]"))
    public static List<?> arrayRemove(List<?> array, Object value) {
        return arrayAppend(array, value).stream()
                .filter(element -> !Ordering.equal(element, value))
                .toList();
    }

    @Fn(
            doc = "The first of each value.",
            examples = @Example(expression = "array_distinct(array(2, 1, 2))", result = "[2,1]"))
    public static List<?> arrayDistinct(List<?> array) {
        return array.stream().filter(Ordering.set(List.of())::add).toList();
    }

    @Fn(
            doc = "The distinct elements of both.",
            examples = @Example(expression = "array_union(array(1, 2), array(2, 3))", result = "[1,2,3]"))
    public static List<?> arrayUnion(List<?> left, List<?> right) {
        return arrayDistinct(joined(List.of(left, right)));
    }

    @Fn(
            doc = "The distinct elements of the first that the second has.",
            examples = @Example(expression = "array_intersect(array(1, 2), array(2, 3))", result = "[2]"))
    public static List<?> arrayIntersect(List<?> left, List<?> right) {
        return sifted(left, right, true);
    }

    @Fn(
            doc = "The distinct elements of the first that the second lacks.",
            examples = @Example(expression = "array_except(array(1, 2), array(2, 3))", result = "[1]"))
    public static List<?> arrayExcept(List<?> left, List<?> right) {
        return sifted(left, right, false);
    }

    private static List<?> sifted(List<?> left, List<?> right, boolean shared) {
        List<?> both = joined(List.of(left, right));
        Set<@Nullable Object> others = Ordering.set(both.subList(left.size(), both.size()));
        return arrayDistinct(both.subList(0, left.size())).stream()
                .filter(element -> others.contains(element) == shared)
                .toList();
    }

    @Fn(
            doc = "The elements of an array's arrays; NULL if one of them is.",
            examples = @Example(expression = "flatten(array(array(1), array(2, 3)))", result = "[1,2,3]"))
    public static @Nullable List<?> flatten(List<?> arrays) {
        return arrays.stream().anyMatch(Objects::isNull) ? null : joined(arrays);
    }

    static List<?> joined(List<?> arrays) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (Object array : arrays) {
            elements.addAll(Elements.require(array));
            Failures.limited(elements.size());
        }
        return Widening.all(elements);
    }

    @Fn(
            doc = "An element so many times.",
            examples = @Example(expression = "array_repeat('a', 2)", result = "[\"a\",\"a\"]"))
    public static List<?> arrayRepeat(@Nullable Object element, int times) {
        return Collections.nCopies(Failures.limited(times), element);
    }

    @Fn(
            doc = "The elements as text with a separator. NULLs are left out, unless a text stands in for them.",
            examples = @Example(expression = "array_join(array(1, NULL, 3), '-', '?')", result = "\"1-?-3\""))
    public static String arrayJoin(List<?> array, String separator, @Omitted @Nullable String forNull) {
        return StringFunctions.concatWs(
                separator,
                Elements.map(array, element -> element == null ? forNull : CallConventions.text(element))
                        .toArray());
    }

    @Fn(
            doc = "So many elements from a position on, from 1, or from the end if negative.",
            examples = @Example(expression = "slice(array(1, 2, 3), 2, 5)", result = "[2,3]"))
    public static List<?> slice(List<?> array, int position, int length) {
        requirePosition(position);
        if (length < 0) {
            throw Failures.badArgument("the length of a slice is negative");
        }
        int start = position > 0 ? position - 1 : array.size() + position;
        return start < 0 || start >= array.size()
                ? List.of()
                : array.subList(start, (int) Math.min(array.size(), (long) start + length));
    }

    @Fn(doc = "An array or a text backwards.", examples = @Example(expression = "reverse('abc')", result = "\"cba\""))
    public static Object reverse(Object value) {
        if (value instanceof List<?> array) {
            return Elements.build(array.size(), index -> array.get(array.size() - 1 - index));
        }
        boolean binary = value instanceof byte[];
        return SubstringFunctions.result(
                new StringBuilder(SubstringFunctions.units(value, binary))
                        .reverse()
                        .toString(),
                binary);
    }

    @Fn(
            doc = "In order, with NULLs first when ascending and last otherwise.",
            examples = @Example(expression = "sort_array(array(2, NULL, 1))", result = "[null,1,2]"))
    public static List<?> sortArray(List<?> array, @Omitted("true") boolean ascending) {
        return array.stream()
                .sorted((left, right) -> ascending ? Ordering.compare(left, right) : Ordering.compare(right, left))
                .toList();
    }

    @Fn(
            doc =
                    "A struct for each position, with the elements that the arrays have there. Its fields are named after the arrays, or else numbered.",
            examples = @Example(expression = "arrays_zip(array(1), array('a'))", result = "[{\"0\":1,\"1\":\"a\"}]"))
    public static Term arraysZip(Term... arrays) {
        List<String> names = IntStream.range(0, arrays.length)
                .mapToObj(index -> requireNonNullElse(arrays[index].name(), String.valueOf(index)))
                .toList();
        return MapAndStructFunctions.gather(List.of(arrays), values -> {
            if (values.contains(null)) {
                return null;
            }
            int size = values.stream()
                    .mapToInt(array -> Elements.require(array).size())
                    .max()
                    .orElse(0);
            return Elements.build(
                    size,
                    index ->
                            new Row(names, Elements.map(values, array -> Elements.at(Elements.require(array), index))));
        });
    }

    @Fn(
            doc =
                    "Whole numbers or times from the start to the stop. The step is 1 or one day, up or down, unless given.",
            examples = @Example(expression = "sequence(1, 7, 3)", result = "[1,4,7]"))
    public static List<?> sequence(Object start, Object stop, @Omitted @Nullable Object step) {
        List<?> bounds = array(start, stop, step instanceof Number ? step : null);
        Object first = requireNonNull(bounds.get(0));
        int direction = Integer.signum(Ordering.compare(bounds.get(1), first));
        IntFunction<Object> element = Kind.of(first).isTime() || first instanceof Interval
                ? times(first, step, direction)
                : numbers(first, bounds.get(2), direction);
        if (direction != 0
                && !Objects.equals(
                        direction,
                        requireNonNullElse(
                                Failures.orNull(() -> Integer.signum(Ordering.compare(element.apply(1), first))),
                                direction))) {
            throw Failures.badArgument("the step of the sequence does not lead from its start to its stop");
        }
        List<Object> elements = new ArrayList<>();
        for (Object next = first; next != null && Ordering.compare(next, bounds.get(1)) * direction <= 0; ) {
            elements.add(next);
            int count = Failures.limited(elements.size());
            // A step past the type's range is past the stop, too.
            next = direction == 0 ? null : Failures.orNull(() -> element.apply(count));
        }
        return Casts.STRICT.each(elements, SqlType.of(first));
    }

    private static IntFunction<Object> numbers(Object first, @Nullable Object step, int direction) {
        long from = CallConventions.whole(first);
        long by = step == null ? direction : CallConventions.whole(step);
        return count -> Math.addExact(from, Math.multiplyExact(by, count));
    }

    private static IntFunction<Object> times(Object first, @Nullable Object step, int direction) {
        Object by = step != null ? step : Interval.of(Interval.DAY_TO_SECOND, direction * Interval.size(Interval.DAY));
        if (!(by instanceof Interval interval)) {
            throw Failures.isNot(step, "an INTERVAL");
        }
        if (first instanceof LocalDate && interval.micros() % Interval.size(Interval.DAY) != 0) {
            throw Failures.badArgument("a sequence of dates goes by whole days");
        }
        return count -> Operation.ADD.apply(
                first instanceof LocalDate ? Timestamps.instant(first) : first, interval.scaled(count, false));
    }
}
