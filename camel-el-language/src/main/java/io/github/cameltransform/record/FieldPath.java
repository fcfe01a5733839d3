package io.github.cameltransform.record;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A way into nested data, such as {@code a.b}, {@code ['a.b']} or {@code list[0]}.
 *
 * @param segments each a {@link FieldName} or an {@link Integer} index
 */
public record FieldPath(List<Object> segments) {
    private static final Pattern SEGMENT = Pattern.compile(
            "\\.([^.\\[\\]]++)|\\[(\\d{1,9})]|\\[(['\"])((?:\\\\.|(?!\\3)[^\\\\])*+)\\3]", Pattern.DOTALL);

    /**
     * Reads a path. A dot before its first name is optional.
     *
     * @throws IllegalArgumentException with the rule that the text breaks
     */
    public static FieldPath parse(String text) {
        String full = text.startsWith(".") || text.startsWith("[") ? text : "." + text;
        List<Object> segments = new ArrayList<>();
        Matcher matcher = SEGMENT.matcher(full);
        for (int position = 0; position < full.length(); position = matcher.end()) {
            if (!matcher.region(position, full.length()).lookingAt() || segments.size() == Json.MAX_DEPTH) {
                throw new IllegalArgumentException("write a path as a.b, a['b.c'] or a[0]");
            }
            if ("*".equals(matcher.group(1))) {
                throw new IllegalArgumentException("there are no wildcards; for a field called *, write ['*']");
            } else if (matcher.group(1) != null) {
                segments.add(FieldName.constant(matcher.group(1)));
            } else if (matcher.group(2) != null) {
                segments.add(Integer.valueOf(matcher.group(2)));
            } else {
                segments.add(FieldName.constant(matcher.group(4).replaceAll("(?s)\\\\(.)", "$1")));
            }
        }
        return new FieldPath(segments);
    }

    /** The same path, with names that ignore case. */
    public FieldPath ignoringCase() {
        List<Object> loose = new ArrayList<>(segments);
        loose.replaceAll(
                segment -> segment instanceof FieldName name ? FieldName.constant(name.text(), true) : segment);
        return new FieldPath(loose);
    }

    public FieldPath plus(Object segment) {
        return new FieldPath(
                Stream.concat(segments.stream(), Stream.of(segment)).toList());
    }

    /** The path without its first segment. */
    public FieldPath rest() {
        return new FieldPath(new ArrayList<>(segments.subList(1, segments.size())));
    }

    /** The stored value at this path, or {@link Struct#MISSING}. A name reaches every element of a list. */
    public @Nullable Object find(@Nullable Object value) {
        return find(value, 0);
    }

    /** Like {@link #find}, but the value itself, and null if it is missing. */
    public @Nullable Object read(@Nullable Object value) {
        Object stored = find(value);
        return stored == Struct.MISSING ? null : Deferred.resolve(stored);
    }

    private @Nullable Object find(@Nullable Object stored, int depth) {
        if (depth == segments.size()) {
            return stored;
        }
        Object segment = segments.get(depth);
        Object parent = Deferred.resolve(stored);
        BrokenJson.refuse(parent);
        if (segment instanceof FieldName name && parent instanceof Struct struct) {
            return find(struct.stored(struct.spelling(name)), depth + 1);
        } else if (!(parent instanceof List<?> list)) {
            return Struct.MISSING;
        } else if (segment instanceof Integer index) {
            return index < list.size() ? find(StoredList.stored(list, index), depth + 1) : Struct.MISSING;
        } else {
            return StoredList.kept(list, element -> find(element, depth));
        }
    }

    /** What stands at a path of names, if a schema declares it. */
    public @Nullable TypedValue findTyped(@Nullable Object value) {
        Object current = value;
        for (int depth = 0; depth < segments.size(); depth++) {
            if (!(current instanceof Struct struct
                    && struct.shape() != null
                    && segments.get(depth) instanceof FieldName written)) {
                return null;
            }
            FieldName name = struct.spelling(written);
            current = depth + 1 < segments.size() ? struct.parent(name) : struct.stored(name);
        }
        return current instanceof TypedValue typed ? typed : null;
    }

    /** The value with this path set. Maps that are missing or null on the way are made. */
    public @Nullable Object set(@Nullable Object value, @Nullable Object content) {
        return set(value, 0, content);
    }

    private @Nullable Object set(@Nullable Object value, int depth, @Nullable Object content) {
        if (depth == segments.size()) {
            return content;
        }
        if (segments.get(depth) instanceof FieldName written) {
            if (value != null && !(value instanceof Struct)) {
                throw Values.hasNoFields(value);
            }
            Struct struct = value == null ? Struct.empty() : (Struct) value;
            FieldName name = struct.spelling(written);
            return struct.with(
                    name, depth + 1 == segments.size() ? content : set(struct.parent(name), depth + 1, content));
        }
        int index = (Integer) segments.get(depth);
        if (value instanceof List<?> list && index < list.size()) {
            return StoredList.with(list, index, set(list.get(index), depth + 1, content));
        }
        BrokenJson.refuse(value);
        throw new TransformException(ErrorCode.BAD_INDEX, Values.describe(value) + " has no element " + index);
    }

    /** The value without what this path names; the same object if there is no such thing. A name reaches every element of a list, or a secret would stay in them unnoticed. */
    public @Nullable Object remove(@Nullable Object value) {
        return remove(value, 0);
    }

    @SuppressWarnings("ReferenceEquality")
    private @Nullable Object remove(@Nullable Object value, int depth) {
        BrokenJson.refuse(value);
        boolean last = depth + 1 == segments.size();
        if (segments.get(depth) instanceof FieldName name && value instanceof Struct struct) {
            Struct edited = remove(struct, name, depth);
            for (FieldName other : name.ignoresCase ? struct.otherSpellings(name) : List.<FieldName>of()) {
                edited = remove(edited, other, depth);
            }
            return edited;
        }
        if (segments.get(depth) instanceof Integer index && value instanceof List<?> list && index < list.size()) {
            Object child = last ? null : list.get(index);
            Object edited = last ? Struct.MISSING : remove(child, depth + 1);
            return edited != child ? StoredList.with(list, index, edited) : list;
        }
        if (segments.get(depth) instanceof FieldName && value instanceof List<?> list) {
            return StoredList.edited(list, element -> remove(element, depth));
        }
        return value;
    }

    @SuppressWarnings("ReferenceEquality")
    private Struct remove(Struct struct, FieldName name, int depth) {
        if (depth + 1 == segments.size()) {
            return struct.without(name);
        }
        Object child = struct.member(name);
        Shape shape = struct.shape();
        if (shape != null && Shape.holdsNothing(child)) {
            Object stored = struct.stored(name);
            Object retyped = shape.retype(stored, standIn -> remove(standIn, depth + 1));
            return retyped != stored ? struct.with(name, retyped) : struct;
        }
        Object edited = remove(child, depth + 1);
        // An earlier member of the same name may hold what the last one lacks; writing the last replaces it.
        return edited != child || struct.isRepeated(name) ? struct.with(name, edited) : struct;
    }
}
