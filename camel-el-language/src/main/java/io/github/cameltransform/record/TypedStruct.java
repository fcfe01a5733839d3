package io.github.cameltransform.record;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A record of a format that has schemas. */
public abstract non-sealed class TypedStruct extends Struct {
    private final Header header;

    protected TypedStruct(Header header) {
        this.header = header;
    }

    protected abstract @Nullable Object valueAt(int index);

    /** A stored value that takes the field's declaration along. */
    protected abstract Object storedAt(int index);

    @Override
    public final @Nullable Object member(FieldName name) {
        int index = position(name);
        return index < 0 ? null : valueAt(index);
    }

    @Override
    public final Object stored(FieldName name) {
        int index = position(name);
        return index < 0 ? MISSING : storedAt(index);
    }

    @Override
    public final Map<String, @Nullable Object> storedMembers() {
        return header.members(this::storedAt);
    }

    @Override
    final int position(FieldName name) {
        return header.indexOf(name.text());
    }

    @Override
    final int mostSpellings(FieldName name) {
        return header.spellings(name);
    }

    @Override
    final List<FieldName> otherSpellings(FieldName name) {
        return header.otherSpellings(name);
    }

    @Override
    public final boolean isEmpty() {
        return header.size() == 0;
    }
}
