package io.github.cameltransform.avro;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.record.Declared;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.EditedObject;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.StoredList;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Derives the schema of what steps have made. The same edits of the same schema give the same object, made once. */
final class Evolution {
    private static final Memo<Schema> RECORDS = new Memo<>();
    private static final Schema ARRAY = Schema.createArray(Schemas.NULL);
    private static final Schema MAP = Schema.createMap(Schemas.NULL);

    /** A record is told by so many things for each field: its name, its schema, and the field that it stems from. */
    private static final int PARTS = 3;

    /** Avro's library cannot print a schema that is much deeper. */
    private static final int DEEPEST = 100;

    private int depth;

    private Evolution() {}

    /** For a whole key or value. A struct without a schema takes the name of the record that it replaces, if any. */
    static Schema root(@Nullable Object stored, @Nullable Schema replaced) {
        Struct struct = Struct.from(stored);
        return struct != null && struct.shape() == null
                ? new Evolution().record(struct, replaced, "Record")
                : of(stored, null);
    }

    /** For what stands where something of that schema stood. */
    static Schema of(@Nullable Object stored, @Nullable Schema before) {
        return new Evolution().of(stored, before, "Record");
    }

    private Schema of(@Nullable Object stored, @Nullable Schema before, String name) {
        AvroValue typed = AvroValue.in(stored);
        if (typed != null) {
            return typed.schema;
        }
        Object value = Deferred.resolve(stored);
        if (stored instanceof Declared declared && declared.type() != null) {
            Schema schema = ScalarTypes.declared(declared.type(), value, before);
            return value == null ? Unions.optional(schema) : schema;
        } else if (!(value instanceof Struct || value instanceof List)) {
            return ScalarTypes.inferred(value, before);
        }
        if (++depth > DEEPEST) {
            throw new TransformException(
                    ErrorCode.OVER_LIMIT, "a new Avro schema cannot be more than " + DEEPEST + " levels deep");
        }
        Schema edited =
                value instanceof Struct struct ? struct(struct, before, name) : list((List<?>) value, before, name);
        depth--;
        return stored instanceof Declared ? edited : Unions.replace(before, edited);
    }

    private Schema list(List<?> list, @Nullable Schema before, String name) {
        List<@Nullable Object> elements = new ArrayList<>(list.size());
        for (int index = 0; index < list.size(); index++) {
            elements.add(StoredList.stored(list, index));
        }
        Schema array = requireNonNullElse(Unions.branchOf(before, Schema.Type.ARRAY), ARRAY);
        return Schemas.holding(array, common(elements, array.getElementType(), name));
    }

    static Schema ofField(@Nullable Object stored, Schema.@Nullable Field earlier) {
        return new Evolution().ofField(stored, earlier, earlier == null ? "Record" : earlier.name());
    }

    /** Only an untouched value, an edit inside it, or optional: false leaves a field required. */
    private Schema ofField(@Nullable Object stored, Schema.@Nullable Field earlier, String name) {
        Schema schema = of(stored, earlier == null ? null : earlier.schema(), name);
        if (stored instanceof Declared declared && !declared.isOptional()) {
            return Unions.required(schema);
        }
        boolean stays = stored instanceof AvroValue
                || (earlier != null && (stored instanceof Struct || stored instanceof List));
        return stays ? schema : Unions.optional(schema);
    }

    /** One schema for all elements of a list, or all values of a map. A null says nothing but that null occurs. */
    @SuppressWarnings("ReferenceEquality")
    private Schema common(Collection<?> elements, Schema before, String name) {
        Schema common = null;
        boolean hasNull = false;
        for (Object element : elements) {
            if (element instanceof AvroValue typed ? typed.datum == null : Deferred.resolve(element) == null) {
                hasNull = true;
            } else {
                Schema own = of(element, before == Schemas.NULL ? null : before, name);
                common = common == null ? own : Unions.merge(common, own);
            }
        }
        common = requireNonNullElse(common, before);
        return hasNull ? Unions.optional(common) : common;
    }

    private Schema struct(Struct struct, @Nullable Schema before, String name) {
        Schema own = struct.shape() instanceof Layout layout ? layout.schema : null;
        Schema record = Unions.branchOf(before, Schema.Type.RECORD);
        Schema map = own != null
                ? Unions.branchOf(own, Schema.Type.MAP)
                : record != null ? null : Unions.branchOf(before, Schema.Type.MAP);
        if (map == null
                && (own != null || struct.storedMembers().keySet().stream().allMatch(Schemas::isName))) {
            return record(struct, record, name);
        }
        map = requireNonNullElse(map, MAP);
        return Schemas.holding(map, common(struct.storedMembers().values(), map.getValueType(), name));
    }

    private Schema record(Struct struct, @Nullable Schema replaced, String name) {
        if (struct instanceof AvroStruct untouched) {
            return untouched.layout.schema;
        }
        Layout layout = (Layout) struct.shape();
        if (struct instanceof EditedObject edited && edited.base() instanceof AvroStruct base) {
            EditedObject[] edits = edited.edits();
            @Nullable Object[] parts = new Object[edits.length * PARTS + 2];
            for (int index = 0; index < edits.length; index++) {
                describe(edits[index].name().text(), edits[index].content(), layout, parts, index * PARTS);
            }
            parts[parts.length - 2] = base.layout;
            return RECORDS.get(() -> derive(base.layout.schema, List.of(base.layout.fields), parts), parts);
        }
        Map<String, ?> members = struct.storedMembers();
        @Nullable Object[] parts = new Object[members.size() * PARTS + 2];
        int next = 0;
        for (Map.Entry<String, ?> member : members.entrySet()) {
            describe(member.getKey(), member.getValue(), layout, parts, next);
            next += PARTS;
        }
        Schema like = layout != null ? layout.schema : replaced;
        parts[parts.length - 1] = like != null ? like : name;
        return RECORDS.get(
                () -> derive(
                        like != null ? like : Schema.createRecord(typeName(name), null, null, false), List.of(), parts),
                parts);
    }

    /** With a capital, as a record cannot be called string or int. */
    private static String typeName(String field) {
        return Schemas.isName(field) ? field.substring(0, 1).toUpperCase(Locale.ROOT) + field.substring(1) : "Record";
    }

    private void describe(
            String name, @Nullable Object stored, @Nullable Layout layout, @Nullable Object[] parts, int start) {
        Schema.Field earlier = stored instanceof AvroValue typed && typed.field != null
                ? typed.field
                : layout == null ? null : layout.field(name);
        try {
            parts[start] = name;
            parts[start + 1] = stored == Struct.MISSING ? null : ofField(stored, earlier, name);
            parts[start + 2] = earlier;
        } catch (TransformException failure) {
            throw failure.code() == ErrorCode.OVER_LIMIT ? failure : failure.within(name);
        }
    }

    private static Schema derive(Schema like, List<Schema.Field> before, @Nullable Object[] parts) {
        Map<String, Schema.Field> fields = new LinkedHashMap<>();
        before.forEach(field -> fields.put(field.name(), Schemas.field(field.name(), field.schema(), field)));
        for (int start = 0; start + PARTS < parts.length; start += PARTS) {
            String name = (String) requireNonNull(parts[start]);
            if (parts[start + 1] instanceof Schema schema) {
                fields.put(name, Schemas.field(name, schema, (Schema.Field) parts[start + 2]));
            } else {
                fields.remove(name);
            }
        }
        return Schemas.record(like, List.copyOf(fields.values()));
    }
}
