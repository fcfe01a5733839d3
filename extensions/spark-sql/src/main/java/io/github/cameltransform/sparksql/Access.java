package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A field of the record's value, {@code target.name}, or {@code target[key]}. */
final class Access extends Evaluator {
    /** Null for the record's value. */
    private final @Nullable Evaluator target;

    private final Evaluator key;
    private final @Nullable FieldName name;
    private final @Nullable String field;

    /** The way here from the record's value, if each step of it is written out. */
    final @Nullable FieldPath path;

    Access(@Nullable Evaluator target, Evaluator key) {
        this.target = target;
        this.key = key;
        Object fixed = key instanceof Constant constant ? constant.value() : null;
        name = fixed instanceof String text ? FieldName.constant(text, true) : null;
        String before = target == null ? "" : target.field();
        String step = name == null
                ? "[" + (fixed instanceof Number ? fixed : "...") + "]"
                : (target == null ? "" : ".") + (name.text().matches("(?U)\\w+") ? name : "`" + name + "`");
        field = before == null ? null : before + step;
        FieldPath start =
                target == null ? new FieldPath(List.of()) : target instanceof Access access ? access.path : null;
        Object segment = name != null ? name : fixed instanceof Integer index && index >= 0 ? fixed : null;
        path = start == null || segment == null ? null : start.plus(segment);
    }

    @Override
    public @Nullable Object evaluate(TransformRecord record, @Nullable Object frame) {
        Object container = target == null ? record.value() : target.evaluate(record, frame);
        try {
            if (name != null && container instanceof Struct object) {
                return RecordValues.read(object.memberAsSpelled(name));
            } else if (container == null) {
                return null;
            } else if (target == null) {
                throw Values.hasNoFields(container);
            } else if (name != null) {
                return member(container, name);
            }
            Object index = key.evaluate(record, frame);
            return index == null ? null : element(container, index);
        } catch (TransformException failure) {
            throw failure.reading(target == null ? field : target.field());
        }
    }

    private static @Nullable Object member(@Nullable Object container, FieldName name) {
        return switch (container) {
            case Struct object -> RecordValues.read(object.memberAsSpelled(name));
            case Row row -> row.field(name);
            case List<?> list -> {
                boolean isIndex = StringUtils.isNumeric(name.text())
                        && list.stream().noneMatch(element -> Kind.of(element) == Kind.STRUCT);
                yield isIndex
                        ? element(list, name.text())
                        : RecordValues.alike(Elements.map(list, element -> member(element, name)));
            }
            case null -> null;
            default -> entry(container, name.text());
        };
    }

    private static @Nullable Object element(Object container, Object key) {
        if (!(container instanceof List<?> list)) {
            return entry(container, key);
        }
        long index = CallConventions.whole(key instanceof String ? Casts.toLong(key) : key);
        if (index < 0 || index >= list.size()) {
            throw Failures.badIndex("an array of " + Values.count(list.size(), "element")
                    + " has none at this index; get(array, index) gives NULL instead");
        }
        return list.get((int) index);
    }

    /** The value under a key. A key is data and not a name, so its letter case counts. */
    static @Nullable Object entry(Object container, Object key) {
        if (container instanceof Mapping map) {
            return map.get(key);
        } else if (container instanceof Struct object) {
            return RecordValues.read(object.member(new FieldName(CallConventions.text(key))));
        }
        throw new TransformException(
                ErrorCode.NOT_STRUCTURED, Failures.describe(container) + " has no fields or elements to look up");
    }

    @Override
    public @Nullable String field() {
        return field;
    }
}
