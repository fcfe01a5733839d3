package io.github.cameltransform.record;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A struct with one member set or removed. Edits form a chain back to a base that is shared and never copied. */
public final class EditedObject extends Struct {
    final Struct base;
    final FieldName name;

    /** The member's stored value; {@link Struct#MISSING} removes it. */
    final @Nullable Object content;

    private final @Nullable EditedObject earlier;

    /** A bit for the tag of each edited name, so that most other names pass the chain at once. */
    private final int edited;

    /** How many different names are edited. */
    private final int count;

    /** This name's rank among them, by its first edit. */
    private final int rank;

    EditedObject(Struct before, FieldName written, @Nullable Object content) {
        this.content = content;
        if (before instanceof EditedObject chain) {
            EditedObject replaced = chain.latest(written);
            name = replaced == null ? written : replaced.name;
            base = chain.base instanceof Row row ? row.spelledAs(name) : chain.base;
            earlier = chain;
            edited = chain.edited | name.bit;
            count = replaced == null ? chain.count + 1 : chain.count;
            rank = replaced == null ? chain.count : replaced.rank;
        } else {
            name = written;
            base = before instanceof Row row ? row.spelledAs(name) : before;
            earlier = null;
            edited = name.bit;
            count = 1;
            rank = 0;
        }
    }

    public Struct base() {
        return base;
    }

    public FieldName name() {
        return name;
    }

    public @Nullable Object content() {
        return content;
    }

    @Override
    public @Nullable Shape shape() {
        return base.shape();
    }

    private @Nullable EditedObject latest(FieldName written) {
        FieldName wanted = base instanceof Row row ? row.header.own(written) : written;
        EditedObject edit = (edited & wanted.bit) == 0 ? null : this;
        while (edit != null && !edit.name.equals(wanted)) {
            edit = edit.earlier;
        }
        return edit;
    }

    /** The latest edit of each name, in the order in which the names were first edited. */
    public EditedObject[] edits() {
        EditedObject[] edits = new EditedObject[count];
        for (EditedObject edit = this; edit != null; edit = edit.earlier) {
            if (edits[edit.rank] == null) {
                edits[edit.rank] = edit;
            }
        }
        return edits;
    }

    @Override
    public @Nullable Object member(FieldName wanted) {
        EditedObject edit = latest(wanted);
        if (edit == null) {
            return base.member(wanted);
        }
        return edit.content == MISSING ? null : Deferred.resolve(edit.content);
    }

    @Override
    public @Nullable Object stored(FieldName wanted) {
        EditedObject edit = latest(wanted);
        return edit == null ? base.stored(wanted) : edit.content;
    }

    @Override
    public Map<String, @Nullable Object> storedMembers() {
        Map<String, @Nullable Object> members = base.storedMembers();
        for (EditedObject edit : edits()) {
            if (edit.content == MISSING) {
                members.remove(edit.name.text());
            } else {
                members.put(edit.name.text(), edit.content);
            }
        }
        return members;
    }

    @Override
    public @Nullable Object[] pick(Header wanted) {
        if (base instanceof Row) {
            return super.pick(wanted);
        }
        @Nullable Object[] picked = base.pick(wanted);
        for (EditedObject edit : edits()) {
            int index = wanted.indexOf(edit.name.text());
            if (index >= 0) {
                picked[index] = edit.content;
            }
        }
        return picked;
    }

    @Override
    int position(FieldName wanted) {
        EditedObject edit = latest(wanted);
        int inBase = base.position(wanted);
        if (edit == null) {
            return inBase;
        }
        return edit.content == MISSING ? -1 : inBase >= 0 ? inBase : Integer.MAX_VALUE - count + edit.rank;
    }

    @Override
    int mostSpellings(FieldName wanted) {
        int most = base.mostSpellings(wanted);
        for (EditedObject edit = this; edit != null; edit = edit.earlier) {
            most += edit.name.sharedBit == wanted.sharedBit ? 1 : 0;
        }
        return most;
    }

    @Override
    List<FieldName> otherSpellings(FieldName wanted) {
        List<FieldName> found = base.otherSpellings(wanted);
        for (EditedObject edit = this; edit != null; edit = edit.earlier) {
            if (wanted.isOtherSpelling(edit.name.text())) {
                found = wanted.addSpelling(found, edit.name.text()).stream()
                        .filter(this::has)
                        .toList();
            }
        }
        return found;
    }

    @Override
    boolean isFormerName(FieldName wanted) {
        return base instanceof Row row && row.header.hasRespelled(wanted);
    }

    @Override
    boolean isRepeated(FieldName wanted) {
        return latest(wanted) == null && base.isRepeated(wanted);
    }
}
