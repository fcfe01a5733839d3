package io.github.cameltransform.el;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.TypedValue;
import io.github.cameltransform.record.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code target.name} and {@code target[member]}. */
final class Member extends Evaluator {
    private final Evaluator target;
    private final Evaluator member;
    private final @Nullable FieldName fixedName;

    /** Most paths start at the value, and skipping that node saves a call that the JIT cannot inline. */
    private final boolean ofValue;

    private final @Nullable String field;

    /** What a run of names starts at, and that run; null if this member is not written out. */
    private final Evaluator root;

    private final @Nullable FieldPath path;

    /** For properties.trace.id: the name trace.id, which is what compute writes for that path. */
    private final @Nullable FieldName dottedProperty;

    Member(Evaluator target, Evaluator member) {
        this.target = target;
        this.member = member;
        Object fixed = member instanceof Constant constant ? constant.value() : null;
        fixedName = fixed instanceof String name ? FieldName.constant(name) : null;
        ofValue = target instanceof Variable variable && variable.isValue();
        FieldPath before = target instanceof Member outer ? outer.path : null;
        root = before == null ? target : ((Member) target).root;
        path = fixedName == null ? null : before == null ? new FieldPath(List.of(fixedName)) : before.plus(fixedName);
        field = target.field() == null ? null : target.field() + segment(fixed);
        dottedProperty = field != null && field.matches("properties\\.[^.\\[]+\\.[^\\[]+")
                ? new FieldName(field.substring("properties.".length()))
                : null;
    }

    private static String segment(@Nullable Object fixed) {
        if (fixed instanceof String name) {
            boolean plain = !name.isEmpty() && name.chars().allMatch(Character::isJavaIdentifierPart);
            return plain ? "." + name : "['" + name + "']";
        }
        return "[" + (fixed instanceof Number ? fixed : "...") + "]";
    }

    @Override
    public @Nullable Object evaluate(TransformRecord record, @Nullable Object element) {
        Object container = ofValue ? record.value() : target.evaluate(record, element);
        if (fixedName != null && container instanceof Struct struct) {
            return struct.member(fixedName);
        }
        if (dottedProperty != null && record.properties().has(dottedProperty)) {
            return record.properties().member(dottedProperty);
        }
        Object key = container == null ? null : member.evaluate(record, element);
        if (container == null || key == null) {
            return null;
        }
        try {
            return read(container, key);
        } catch (TransformException failure) {
            throw failure.reading(target.field());
        }
    }

    @Override
    public @Nullable TypedValue typed(TransformRecord record) {
        return path != null && root instanceof Variable ? path.findTyped(root.evaluate(record)) : null;
    }

    private static @Nullable Object read(Object container, Object key) {
        if (container instanceof Struct struct) {
            return struct.member(new FieldName(Values.text(key)));
        }
        if (container instanceof List<?> list) {
            Number number = key instanceof Number same ? same : Numbers.parse(Values.text(key));
            if (number == null) {
                throw new TransformException(ErrorCode.BAD_INDEX, "a list has numbered elements, not fields");
            }
            double index = number.doubleValue();
            return index > -1 && index < list.size() ? list.get((int) index) : null;
        }
        if (container instanceof String text && key.equals("bytes")) {
            return text.getBytes(UTF_8);
        }
        throw Values.hasNoFields(container);
    }

    @Override
    public @Nullable String field() {
        return field;
    }
}
