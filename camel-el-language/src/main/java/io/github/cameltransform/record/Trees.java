package io.github.cameltransform.record;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The way out to the application: values as plain maps and lists, or as Jackson nodes. Times leave as text. */
public final class Trees {
    private Trees() {}

    /** A deep copy that shares nothing with the record. */
    public static @Nullable Object copy(@Nullable Object stored) {
        return toJava(stored, false);
    }

    /** Like {@link #copy}, but the application's objects that no step touched stay the very same objects. */
    public static @Nullable Object edited(@Nullable Object stored) {
        return toJava(stored, true);
    }

    private static @Nullable Object toJava(@Nullable Object stored, boolean keepUntouched) {
        if (stored instanceof String) {
            return stored;
        }
        if (keepUntouched && stored instanceof HostValues.Untouched untouched) {
            return untouched.original;
        }
        Object value = Deferred.resolve(stored);
        if (value instanceof Number number) {
            return number instanceof Fraction fraction ? fraction.toJava() : number;
        }
        boolean keepInside = keepUntouched && !isCopyOfHostData(value);
        if (value instanceof Struct struct) {
            Map<String, @Nullable Object> members = struct.storedMembers();
            for (Map.Entry<String, @Nullable Object> member : members.entrySet()) {
                member.setValue(toJava(member.getValue(), keepInside));
            }
            return members;
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> elements = new ArrayList<>(list.size());
            for (int index = 0; index < list.size(); index++) {
                elements.add(toJava(StoredList.stored(list, index), keepInside));
            }
            return elements;
        }
        if (value instanceof byte[] bytes) {
            return bytes.clone();
        }
        return value == null || value instanceof Boolean ? value : Values.text(value);
    }

    /** An expression read this from elsewhere in the body, and the two places must not share their content. */
    static boolean isCopyOfHostData(@Nullable Object value) {
        return (value instanceof TreeObject object && object.belongsToHost())
                || (value instanceof TreeList list && list.belongsToHost());
    }
}
