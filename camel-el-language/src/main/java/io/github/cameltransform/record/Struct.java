package io.github.cameltransform.record;

import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An immutable object with named members, whether it is a span of JSON or a tree. Every map a step sees is one. */
public abstract sealed class Struct extends AbstractMap<String, @Nullable Object>
        permits JsonObject, TreeObject, EditedObject, Row, TypedStruct {
    /** What {@link #stored} gives for a member that is not there, as null is a value. */
    public static final Absence MISSING = Absence.MISSING;

    /** An enum, as its one value is known by its identity. */
    public enum Absence {
        MISSING
    }

    private volatile @Nullable Map<String, @Nullable Object> decoded;

    public static Struct empty() {
        return TreeObject.EMPTY;
    }

    /** Takes over a map of stored values; the caller must not change it afterwards. */
    public static Struct of(Map<String, ?> storedMembers) {
        return new TreeObject(storedMembers, null, 0);
    }

    /** Like {@link #of(Map)}, for members that stem from a struct of that shape. */
    public static Struct of(Map<String, ?> storedMembers, @Nullable Shape shape) {
        return new TreeObject(storedMembers, null, 0, shape);
    }

    /** Null, unless this struct has a schema or is made from one that has. */
    public @Nullable Shape shape() {
        return null;
    }

    /** Whether a stored value is a struct that has a shape. */
    public static boolean hasShape(@Nullable Object stored) {
        Struct struct = stored instanceof Payload ? null : from(stored);
        return struct != null && struct.shape() != null;
    }

    /** A member that is to be a struct. If it is null and has a schema, its fields are there, and null. */
    final @Nullable Object parent(FieldName name) {
        Object member = member(name);
        Shape shape = member == null ? shape() : null;
        return shape == null ? member : shape.open(name.text(), stored(name));
    }

    /** This struct without its members. */
    public final Struct emptied() {
        Shape shape = shape();
        return shape == null ? empty() : of(Map.of(), shape);
    }

    /** The stored value as a struct, or null if it is something else. */
    public static @Nullable Struct from(@Nullable Object stored) {
        if (stored instanceof JsonSpan span && !span.isObject()) {
            return null;
        }
        return Deferred.resolve(stored) instanceof Struct struct ? struct : null;
    }

    /** The member's value; null if it is null or missing. */
    public abstract @Nullable Object member(FieldName name);

    /** The member's stored value, or {@link #MISSING}. */
    public abstract @Nullable Object stored(FieldName name);

    /** A new map of all stored values, in order. */
    public abstract Map<String, @Nullable Object> storedMembers();

    /** The stored values of the header's names, or {@link #MISSING}, in a time that grows no faster than their number. */
    public @Nullable Object[] pick(Header wanted) {
        @Nullable Object[] picked = new Object[wanted.size()];
        for (int index = 0; index < picked.length; index++) {
            picked[index] = stored(wanted.names[index]);
        }
        return picked;
    }

    /** A new map of the stored values that {@link #pick} leaves. */
    public Map<String, @Nullable Object> storedMembersBut(Header wanted) {
        Map<String, @Nullable Object> members = storedMembers();
        members.keySet().removeIf(name -> wanted.indexOf(name) >= 0);
        return members;
    }

    /** A number that grows with the member's place in the order, or a negative one if it is missing. */
    abstract int position(FieldName name);

    /** The names of the members that differ from this one, which ignores case, in letter case alone. */
    abstract List<FieldName> otherSpellings(FieldName name);

    /** A quick upper bound on the members that the name fits in any letter case, or 2 if there is none. */
    abstract int mostSpellings(FieldName name);

    /** The value of the member under the name's {@link #spelling}. */
    public final @Nullable Object memberAsSpelled(FieldName name) {
        Object exact = mostSpellings(name) == 1 ? member(name) : null;
        return exact != null ? exact : member(spelling(name));
    }

    /** The name as this struct spells it, if the name ignores case. If there are two spellings, the record fails. */
    public final FieldName spelling(FieldName name) {
        int most = name.ignoresCase ? mostSpellings(name) : 0;
        List<FieldName> others = (most == 0 || (most == 1 && has(name))) ? List.of() : otherSpellings(name);
        if (others.isEmpty()) {
            return name;
        }
        if (others.size() > 1 || has(name)) {
            throw new TransformException(
                    ErrorCode.NAME_CLASH,
                    "the name " + name + " fits both " + others.get(0) + " and "
                            + (others.size() > 1 ? others.get(1) : name));
        }
        return others.get(0);
    }

    /** The indexes of those names that are members, in this struct's order. */
    public final int[] inOrder(FieldName[] names) {
        long[] found = new long[names.length];
        int count = 0;
        for (int index = 0; index < names.length; index++) {
            int position = position(names[index]);
            if (position >= 0) {
                found[count++] = ((long) position << Integer.SIZE) | index;
            }
        }
        Arrays.sort(found, 0, count);
        int[] indexes = new int[count];
        for (int index = 0; index < count; index++) {
            indexes[index] = (int) found[index];
        }
        return indexes;
    }

    /** Whether several members have this name, which only JSON text allows. */
    boolean isRepeated(FieldName name) {
        return false;
    }

    /** Whether its member has been set under another spelling. To remove this one then completes a renaming. */
    boolean isFormerName(FieldName name) {
        return false;
    }

    public final boolean has(FieldName name) {
        return stored(name) != MISSING;
    }

    public final Struct with(FieldName name, @Nullable Object stored) {
        return new EditedObject(this, name, stored);
    }

    public final Struct without(FieldName name) {
        return has(name) && !isFormerName(name) ? with(name, MISSING) : this;
    }

    @Override
    public final Set<Entry<String, @Nullable Object>> entrySet() {
        return decoded().entrySet();
    }

    @Override
    public final @Nullable Object get(@Nullable Object name) {
        return decoded().get(name);
    }

    @Override
    public final boolean containsKey(@Nullable Object name) {
        return decoded().containsKey(name);
    }

    private Map<String, @Nullable Object> decoded() {
        Map<String, @Nullable Object> members = decoded;
        if (members == null) {
            members = storedMembers();
            for (Entry<String, @Nullable Object> member : members.entrySet()) {
                member.setValue(Deferred.resolve(member.getValue()));
            }
            members = Collections.unmodifiableMap(members);
            decoded = members;
        }
        return members;
    }
}
