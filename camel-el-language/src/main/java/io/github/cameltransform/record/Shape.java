package io.github.cameltransform.record;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a schema says of a struct. Steps carry it along, so that their result has a schema too. */
public interface Shape {
    /** The fields that flattening lifts out of a member, which has them even if it is null. Null, if it stays whole. */
    @Nullable
    Struct open(String name, @Nullable Object stored);

    /**
     * Edits the schema of a member that holds nothing, by trying the edit on a stand-in. Otherwise the result's schema
     * would depend on the data.
     *
     * @return the same stored value if the edit changes nothing, and {@link Struct#MISSING} if it gives that
     */
    @Nullable
    Object retype(@Nullable Object stored, StoredList.Edit edit);

    /** Whether an edit would find no struct in this value, where a schema may have one. */
    static boolean holdsNothing(@Nullable Object value) {
        return value == null || (value instanceof List<?> list && list.stream().allMatch(Shape::holdsNothing));
    }
}
