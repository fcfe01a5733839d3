package io.github.cameltransform.sparksql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Lists that may hold nulls, which every ARRAY is. */
final class Elements {
    private Elements() {}

    static List<@Nullable Object> map(Collection<?> elements, Function<@Nullable Object, @Nullable Object> change) {
        List<@Nullable Object> changed = new ArrayList<>(elements.size());
        for (Object element : elements) {
            changed.add(change.apply(element));
        }
        return changed;
    }

    static List<@Nullable Object> build(int size, IntFunction<@Nullable Object> element) {
        List<@Nullable Object> built = new ArrayList<>(size);
        for (int index = 0; index < size; index++) {
            built.add(element.apply(index));
        }
        return built;
    }

    static List<@Nullable Object> of(@Nullable Object... elements) {
        return Arrays.asList(elements);
    }

    /** The element at an index from 0, or null past either end. */
    static @Nullable Object at(List<?> elements, long index) {
        return index >= 0 && index < elements.size() ? elements.get((int) index) : null;
    }

    static List<?> require(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list;
        }
        throw Failures.isNot(value, "an ARRAY");
    }
}
