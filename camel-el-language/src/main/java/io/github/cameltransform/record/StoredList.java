package io.github.cameltransform.record;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** An immutable list of stored values, decoded as they are read. */
public abstract class StoredList extends AbstractList<@Nullable Object> implements RandomAccess {
    /** Gives what stands in an element's place. */
    public interface Edit {
        @Nullable
        Object apply(@Nullable Object element);
    }

    StoredList() {}

    /** Takes over a list of stored values; the caller must not change it afterwards. */
    public static List<?> of(List<?> storedElements) {
        return new TreeList(storedElements, null, 0, null);
    }

    /** The stored value at an index of any list. */
    public static @Nullable Object stored(List<?> list, int index) {
        return list instanceof StoredList stored ? stored.stored(index) : list.get(index);
    }

    static @Nullable JsonArray layoutOf(List<?> list) {
        return list instanceof StoredList stored ? stored.layout() : null;
    }

    /** A copy of any list with one element replaced or, for {@link Struct#MISSING}, removed. */
    static List<@Nullable Object> with(List<?> list, int index, @Nullable Object element) {
        List<@Nullable Object> elements = new ArrayList<>(list.size());
        for (int position = 0; position < list.size(); position++) {
            Object stored = position == index ? element : stored(list, position);
            if (stored != Struct.MISSING) {
                elements.add(stored);
            }
        }
        return new TreeList(elements, null, 0, element == Struct.MISSING ? null : layoutOf(list));
    }

    /** A copy of any list with each element edited; the same list if the edit changes none. */
    @SuppressWarnings("ReferenceEquality")
    static List<?> edited(List<?> list, Edit edit) {
        List<@Nullable Object> elements = new ArrayList<>(list.size());
        boolean changed = false;
        for (int index = 0; index < list.size(); index++) {
            Object stored = stored(list, index);
            Object element = Deferred.resolve(stored);
            Object edited = edit.apply(element);
            changed |= edited != element;
            elements.add(edited != element ? edited : stored);
        }
        return changed ? new TreeList(elements, null, 0, layoutOf(list)) : list;
    }

    /** What is kept of each stored element, or {@link Struct#MISSING} if that is what all of them give. */
    public static Object kept(List<?> list, Edit keep) {
        List<@Nullable Object> elements = new ArrayList<>(list.size());
        boolean found = false;
        for (int index = 0; index < list.size(); index++) {
            Object kept = keep.apply(stored(list, index));
            found |= kept != Struct.MISSING;
            elements.add(kept == Struct.MISSING ? null : kept);
        }
        return found ? of(elements) : Struct.MISSING;
    }

    abstract @Nullable Object stored(int index);

    /** The JSON whose brackets, commas and white space this list is written with. */
    abstract @Nullable JsonArray layout();
}
