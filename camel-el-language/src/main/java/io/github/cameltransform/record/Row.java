package io.github.cameltransform.record;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A struct whose names are in a header that it shares with others. */
public final class Row extends Struct {
    final Header header;
    final @Nullable Object[] values;

    private Row(Header header, @Nullable Object[] values) {
        this.header = header;
        this.values = values;
    }

    /** A row of stored values, one for each name. */
    public static Row of(Header header, List<?> values) {
        return new Row(header, values.toArray());
    }

    /** Whether the record came from CSV with a header, where numbers are text too. */
    public static boolean isSourceOf(TransformRecord record) {
        return record.source().value() instanceof Row;
    }

    /** The stored values, in order. */
    public List<?> fields() {
        return Collections.unmodifiableList(Arrays.asList(values));
    }

    @Override
    public @Nullable Object member(FieldName name) {
        int index = header.find(name);
        return index < 0 ? null : Deferred.resolve(values[index]);
    }

    @Override
    public @Nullable Object stored(FieldName name) {
        int index = header.find(name);
        return index < 0 ? MISSING : values[index];
    }

    @Override
    public Map<String, @Nullable Object> storedMembers() {
        return header.members(index -> values[index]);
    }

    @Override
    public Map<String, @Nullable Object> storedMembersBut(Header wanted) {
        Map<String, @Nullable Object> members = storedMembers();
        for (FieldName name : wanted.names) {
            int index = header.find(name);
            if (index >= 0) {
                members.remove(header.name(index));
            }
        }
        return members;
    }

    @Override
    int position(FieldName name) {
        return header.find(name);
    }

    @Override
    int mostSpellings(FieldName name) {
        return header.spellings(name);
    }

    @Override
    List<FieldName> otherSpellings(FieldName name) {
        return header.otherSpellings(name);
    }

    /** This row, in which the field that the name finds has just that name. */
    Row spelledAs(FieldName name) {
        Header spelled = header.spelledAs(name);
        return spelled == header ? this : new Row(spelled, values);
    }

    @Override
    public boolean isEmpty() {
        return values.length == 0;
    }
}
