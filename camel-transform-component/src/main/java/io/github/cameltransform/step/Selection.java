package io.github.cameltransform.step;

import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.Shape;
import io.github.cameltransform.record.StoredList;
import io.github.cameltransform.record.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Paths as a tree. It is filled at load and only read afterwards. */
final class Selection {
    private FieldName[] names = {};
    private final List<Selection> members = new ArrayList<>();
    private final SortedMap<Integer, Selection> elements = new TreeMap<>();
    private boolean whole;

    void add(FieldPath path) {
        Selection selection = this;
        for (Object segment : path.segments()) {
            if (segment instanceof FieldName name) {
                selection = selection.member(name);
            } else {
                selection = selection.elements.computeIfAbsent((Integer) segment, _ -> new Selection());
            }
        }
        selection.whole = true;
    }

    boolean hasElements() {
        return !elements.isEmpty();
    }

    private Selection member(FieldName name) {
        int index = 0;
        while (index < names.length && !name.matches(names[index].text())) {
            index++;
        }
        if (index == names.length) {
            names = Arrays.copyOf(names, index + 1);
            names[index] = name;
            members.add(new Selection());
        }
        return members.get(index);
    }

    /** The selected part of a stored value, or MISSING if nothing of it is selected. */
    @Nullable
    Object keep(@Nullable Object stored) {
        if (whole) {
            return stored;
        }
        Object value = Deferred.resolve(stored);
        if (value instanceof Struct struct) {
            return keepMembers(struct);
        } else if (value instanceof List<?> list) {
            return hasElements() ? keepElements(list) : StoredList.kept(list, this::keep);
        }
        return Struct.MISSING;
    }

    /** The same for a struct's member. */
    @Nullable
    Object keepOf(Struct struct, FieldName name) {
        Object stored = struct.stored(name);
        Shape shape = whole ? null : struct.shape();
        return shape != null && Shape.holdsNothing(Deferred.resolve(stored))
                ? shape.retype(stored, this::keep)
                : keep(stored);
    }

    private Object keepMembers(Struct struct) {
        FieldName[] spelled = new FieldName[names.length];
        for (int index = 0; index < names.length; index++) {
            spelled[index] = struct.spelling(names[index]);
        }
        Struct kept = null;
        for (int index : struct.inOrder(spelled)) {
            Object member = members.get(index).keepOf(struct, spelled[index]);
            if (member != Struct.MISSING) {
                kept = (kept == null ? struct.emptied() : kept).with(spelled[index], member);
            }
        }
        return kept == null ? Struct.MISSING : kept;
    }

    private Object keepElements(List<?> list) {
        List<@Nullable Object> kept = new ArrayList<>();
        elements.headMap(list.size()).forEach((index, selection) -> {
            Object element = selection.keep(StoredList.stored(list, index));
            if (element != Struct.MISSING) {
                kept.add(element);
            }
        });
        return kept.isEmpty() ? Struct.MISSING : StoredList.of(kept);
    }
}
