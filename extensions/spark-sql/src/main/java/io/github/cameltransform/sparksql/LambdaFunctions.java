package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.Omitted;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

final class LambdaFunctions {
    private LambdaFunctions() {}

    private static boolean holds(@Nullable Object condition) {
        return Boolean.TRUE.equals(Casts.truth(condition));
    }

    /** A lambda's results may differ in type from one element to the next, as there is no schema. */
    private static List<?> results(int size, IntFunction<@Nullable Object> result) {
        return RecordValues.numbersAlike(Elements.build(size, result));
    }

    @Fn(
            doc = "The result for each element. A second variable is its index, from 0.",
            examples = @Example(expression = "transform(array(5, 6), (x, i) -> x * i)", result = "[0,6]"))
    public static List<?> transform(List<?> array, Lambda.Indexed lambda) {
        return results(array.size(), index -> lambda.apply(array.get(index), index));
    }

    @Fn(
            doc = "The elements for which the condition holds. A second variable is the index.",
            examples = @Example(expression = "filter(array(1, 2, 3), x -> x > 1)", result = "[2,3]"))
    public static List<?> filter(List<?> array, Lambda.Indexed condition) {
        List<@Nullable Object> kept = new ArrayList<>();
        for (int index = 0; index < array.size(); index++) {
            if (holds(condition.apply(array.get(index), index))) {
                kept.add(array.get(index));
            }
        }
        return kept;
    }

    @Fn(
            doc = "Whether the condition holds for some element, as OR would say.",
            examples = @Example(expression = "exists(array(1, 2), x -> x > 1)", result = "true"))
    public static @Nullable Boolean exists(List<?> array, Lambda.One condition) {
        return junction(true, array, condition);
    }

    @Fn(
            doc = "Whether the condition holds for every element, as AND would say.",
            examples = @Example(expression = "forall(array(1, 2), x -> x > 1)", result = "false"))
    public static @Nullable Boolean forall(List<?> array, Lambda.One condition) {
        return junction(false, array, condition);
    }

    private static @Nullable Boolean junction(boolean decisive, List<?> array, Lambda.One condition) {
        boolean unknown = false;
        for (Object element : array) {
            Boolean value = Casts.truth(condition.apply(element));
            if (value != null && value == decisive) {
                return value;
            }
            unknown |= value == null;
        }
        return unknown ? null : !decisive;
    }

    @Fn(
            names = {"aggregate", "reduce"},
            doc = "Merges each element into a running value, which a last lambda may change.",
            examples =
                    @Example(
                            expression = "aggregate(array(1, 2, 3), 0, (sum, x) -> sum + x, sum -> sum * 10)",
                            result = "60"))
    public static @Nullable Object aggregate(
            List<?> array, @Nullable Object start, Lambda.Two merge, @Omitted Lambda.@Nullable One finish) {
        Object running = start;
        for (Object element : array) {
            running = merge.apply(running, element);
        }
        return finish == null ? running : finish.apply(running);
    }

    @Fn(
            doc = "The result for the elements at each position. The shorter array gives NULLs.",
            examples =
                    @Example(expression = "zip_with(array(1, 2), array(10, 20), (x, y) -> x + y)", result = "[11,22]"))
    public static List<?> zipWith(List<?> left, List<?> right, Lambda.Two lambda) {
        return results(
                Math.max(left.size(), right.size()),
                index -> lambda.apply(Elements.at(left, index), Elements.at(right, index)));
    }

    @Fn(
            doc = "In order, with NULLs last; or by a lambda that gives a negative number, zero or a positive one.",
            examples = @Example(expression = "array_sort(array(1, 3, 2), (x, y) -> y - x)", result = "[3,2,1]"))
    public static List<?> arraySort(List<?> array, @Omitted Lambda.@Nullable Two order) {
        if (order == null) {
            return array.stream()
                    .sorted(Comparator.nullsLast(Ordering::compare))
                    .toList();
        }
        return array.stream()
                .sorted((left, right) -> {
                    if (!(order.apply(left, right) instanceof Number result)) {
                        throw Failures.badArgument("the lambda of array_sort must give a number");
                    }
                    return (int) Math.signum(result.doubleValue());
                })
                .toList();
    }

    private static List<?> ofEntries(Mapping map, Lambda.Two lambda) {
        return results(
                map.keys().size(),
                index -> lambda.apply(map.keys().get(index), map.values().get(index)));
    }

    @Fn(
            doc = "The entries for which the condition holds.",
            examples = @Example(expression = "map_filter(map('a', 1, 'b', 2), (k, v) -> v > 1)", result = "{\"b\":2}"))
    public static Object mapFilter(Mapping map, Lambda.Two condition) {
        List<?> tests = ofEntries(map, condition);
        Lambda.Indexed passed = (_, index) -> tests.get((Integer) requireNonNull(index));
        return new Mapping(filter(map.keys(), passed), filter(map.values(), passed));
    }

    @Fn(
            doc = "With a new key for each entry.",
            examples = @Example(expression = "transform_keys(map('a', 1), (k, v) -> upper(k))", result = "{\"A\":1}"))
    public static Object transformKeys(Mapping map, Lambda.Two lambda) {
        return new Mapping(ofEntries(map, lambda), map.values());
    }

    @Fn(
            doc = "With a new value for each entry.",
            examples = @Example(expression = "transform_values(map('a', 1), (k, v) -> v + 1)", result = "{\"a\":2}"))
    public static Object transformValues(Mapping map, Lambda.Two lambda) {
        return new Mapping(map.keys(), ofEntries(map, lambda));
    }

    @Fn(
            doc = "For each key of either map, the result for it and its two values.",
            examples =
                    @Example(
                            expression = "map_zip_with(map('a', 1), map('a', 2), (k, x, y) -> x + y)",
                            result = "{\"a\":3}"))
    public static Object mapZipWith(Mapping left, Mapping right, Lambda.Three lambda) {
        List<?> keys = ArrayFunctions.arrayUnion(left.keys(), right.keys());
        return new Mapping(
                keys,
                results(
                        keys.size(),
                        index -> lambda.apply(
                                keys.get(index),
                                left.get(requireNonNull(keys.get(index))),
                                right.get(requireNonNull(keys.get(index))))));
    }
}
