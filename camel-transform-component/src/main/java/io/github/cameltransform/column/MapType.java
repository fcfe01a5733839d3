package io.github.cameltransform.column;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.step.RowScripts;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An object whose keys have one type, and whose values have one. Without rules for them, they pass unchecked. */
record MapType(@Nullable ValueRule keys, @Nullable ValueRule values) implements ValueType {
    @Override
    public Object convert(Object value) {
        if (!(ArrayType.nested(value) instanceof Struct struct)) {
            throw Values.isNot(value, "a map");
        }
        Map<String, @Nullable Object> converted = new LinkedHashMap<>();
        int number = 0;
        try {
            for (Map.Entry<String, ?> member : struct.storedMembers().entrySet()) {
                String key =
                        keys == null ? member.getKey() : PlainType.text(keys.cut(keys.type.convert(member.getKey())));
                number++;
                converted.put(
                        key, values == null ? ArrayType.unchecked(member.getValue()) : values.read(member.getValue()));
                if (converted.size() < number) {
                    throw new TransformException(ErrorCode.NAME_CLASH, "its key comes to the same as an earlier one");
                }
            }
        } catch (TransformException misfit) {
            throw new TransformException(misfit.code(), "member " + (converted.size() + 1) + ": " + misfit.reason());
        }
        return Struct.of(converted);
    }

    /** Whether it can hold any text under any name. */
    boolean takesText() {
        return (keys == null || keys.type == PlainType.STRING) && (values == null || values.type == PlainType.STRING);
    }

    @Override
    public Object zero() {
        return Struct.empty();
    }

    @Override
    public Object cut(Object converted) {
        Map<String, @Nullable Object> cut = new LinkedHashMap<>((Struct) converted);
        cut.replaceAll((key, value) -> requireNonNull(values).cut(value));
        return Struct.of(cut);
    }

    @Override
    public boolean holdsTimes() {
        return values != null && values.type.holdsTimes();
    }

    @Override
    public RowScripts.Kind inScripts() {
        return RowScripts.Kind.NESTED;
    }

    @Override
    public String toString() {
        return "map";
    }
}
