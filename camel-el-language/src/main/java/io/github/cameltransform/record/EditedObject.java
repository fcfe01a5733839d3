package io.github.cameltransform.record;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A struct with some members set or removed. The base is shared and never copied. */
final class EditedObject extends Struct {
    final Struct base;
    final Edit[] edits;

    /** A value of {@link Struct#MISSING} removes the member. */
    record Edit(FieldName name, @Nullable Object stored) {}

    EditedObject(Struct base, Edit[] edits) {
        this.base = base;
        this.edits = edits;
    }

    private int indexOf(FieldName name) {
        for (int index = 0; index < edits.length; index++) {
            if (edits[index].name.equals(name)) {
                return index;
            }
        }
        return -1;
    }

    @Override
    public @Nullable Object member(FieldName name) {
        int index = indexOf(name);
        if (index < 0) {
            return base.member(name);
        }
        Object stored = edits[index].stored;
        return stored == MISSING ? null : Deferred.resolve(stored);
    }

    @Override
    public @Nullable Object stored(FieldName name) {
        int index = indexOf(name);
        return index < 0 ? base.stored(name) : edits[index].stored;
    }

    @Override
    public Map<String, @Nullable Object> storedMembers() {
        Map<String, @Nullable Object> members = base.storedMembers();
        for (Edit edit : edits) {
            if (edit.stored == MISSING) {
                members.remove(edit.name.text());
            } else {
                members.put(edit.name.text(), edit.stored);
            }
        }
        return members;
    }

    @Override
    public List<FieldName> inOrder(Map<String, FieldName> names) {
        List<FieldName> present = base.inOrder(names);
        for (Edit edit : edits) {
            if (edit.stored == MISSING) {
                present.remove(edit.name);
            } else if (names.containsKey(edit.name.text()) && !present.contains(edit.name)) {
                present.add(edit.name);
            }
        }
        return present;
    }

    @Override
    boolean isRepeated(FieldName name) {
        return indexOf(name) < 0 && base.isRepeated(name);
    }

    @Override
    public Struct with(FieldName name, @Nullable Object stored) {
        int index = indexOf(name);
        Edit[] next = new Edit[index < 0 ? edits.length + 1 : edits.length];
        System.arraycopy(edits, 0, next, 0, edits.length);
        next[index < 0 ? edits.length : index] = new Edit(name, stored);
        return new EditedObject(base, next);
    }
}
