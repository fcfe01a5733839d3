package io.github.cameltransform.sparksql;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A STRUCT that an expression built. An object of the record stays a {@link Struct} until all of it is needed. */
record Row(List<String> names, List<?> values) {
    /** An object's members are ordered by name, as Spark reads them, so their order in the JSON changes no result. */
    static Row of(Object struct) {
        if (!(struct instanceof Struct object)) {
            return (Row) struct;
        }
        SortedMap<String, @Nullable Object> members = new TreeMap<>(object);
        return new Row(List.copyOf(members.keySet()), Elements.map(members.values(), RecordValues::read));
    }

    @Nullable
    Object field(FieldName name) {
        int found = -1;
        for (int index = 0; index < names.size(); index++) {
            if (name.matches(names.get(index))) {
                if (found >= 0) {
                    throw new TransformException(ErrorCode.NAME_CLASH, "the struct has two fields called " + name);
                }
                found = index;
            }
        }
        return found < 0 ? null : values.get(found);
    }
}
