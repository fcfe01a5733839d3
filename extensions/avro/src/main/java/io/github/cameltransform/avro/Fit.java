package io.github.cameltransform.avro;

import io.github.cameltransform.record.BrokenJson;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.EditedObject;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Row;
import io.github.cameltransform.record.StoredList;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.jspecify.annotations.Nullable;

/** The way out: values become Avro's Java objects for a given schema, or fail their record. */
final class Fit {
    /** For a schema that the user gave. Its defaults and aliases apply. */
    static final Fit DECLARED = new Fit(true);

    /** For one that was made to hold the results. What a result lacks is null there: a default would pass for data. */
    static final Fit DERIVED = new Fit(false);

    private static final Memo<Plan> PLANS = new Memo<>();
    private static final Memo<Boolean> ALIKE = new Memo<>();

    /**
     * How the fields of one schema go into another.
     *
     * @param sources for each field of the target, the position of one of the same name and schema, or -1
     * @param others the source's remaining fields
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Plan(Layout target, int[] sources, Schema.Field[] others) {}

    private final boolean declared;

    private Fit(boolean declared) {
        this.declared = declared;
    }

    @Nullable
    Object datum(@Nullable Object stored, Schema schema) {
        AvroValue typed = AvroValue.in(stored);
        if (typed != null
                && typed.generic
                && allows(schema, typed.schema)
                && (typed.datum != null || schema.isNullable())) {
            return typed.datum;
        }
        Object value = Deferred.resolve(stored);
        if (value == null) {
            if (!schema.isNullable()) {
                throw new TransformException(
                        ErrorCode.NULL_REQUIRED,
                        "it is null or missing, and its Avro schema is " + Schemas.describe(schema));
            }
            return null;
        }
        BrokenJson.refuse(value);
        Schema sole = Unions.sole(schema);
        return sole != null ? inType(value, sole) : inUnion(value, schema);
    }

    /** Whether data of the second schema is data of the first as it is. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean allows(Schema wide, Schema narrow) {
        return wide == narrow
                || ALIKE.get(() -> Unions.branches(wide).containsAll(Unions.branches(narrow)), wide, narrow);
    }

    private Object inUnion(Object value, Schema union) {
        List<Schema> types = new ArrayList<>(union.getTypes());
        types.removeIf(Unions::isNull);
        types.sort(Comparator.comparingInt(type -> ScalarFit.distance(type, value)));
        for (Schema type : value instanceof Number ? types : List.<Schema>of()) {
            if (ScalarFit.holdsExactly(type, value)) {
                return ScalarFit.datum(value, type);
            }
        }
        TransformException first = null;
        for (Schema type : types) {
            try {
                return inType(value, type);
            } catch (TransformException failure) {
                first = first != null ? first : failure;
            }
        }
        throw first != null && ScalarFit.distance(types.get(0), value) < ScalarFit.UNLIKE
                ? first
                : ScalarFit.isNot(value, union);
    }

    private Object inType(Object value, Schema schema) {
        if (schema.getType() == Schema.Type.RECORD && value instanceof Struct struct) {
            return record(struct, schema);
        } else if (schema.getType() == Schema.Type.MAP && value instanceof Struct struct) {
            Map<String, @Nullable Object> entries = new LinkedHashMap<>();
            Map<String, ?> members = struct.storedMembers();
            // A map's keys are data, and stay out of messages.
            members.forEach((key, stored) -> entries.put(key, inside("[…]", stored, schema.getValueType())));
            return entries;
        } else if (schema.getType() == Schema.Type.ARRAY && value instanceof List<?> list) {
            List<@Nullable Object> elements = new ArrayList<>(list.size());
            try {
                for (int index = 0; index < list.size(); index++) {
                    elements.add(datum(StoredList.stored(list, index), schema.getElementType()));
                }
            } catch (TransformException failure) {
                throw failure.within("[" + elements.size() + "]");
            }
            return elements;
        }
        return ScalarFit.datum(value, schema);
    }

    private @Nullable Object inside(String name, @Nullable Object stored, Schema schema) {
        try {
            return datum(stored, schema);
        } catch (TransformException failure) {
            throw failure.within(name);
        }
    }

    private Object record(Struct struct, Schema schema) {
        if (struct instanceof AvroStruct same && same.generic && allows(schema, same.layout.schema)) {
            return same.record;
        }
        Struct unedited = struct instanceof EditedObject edited ? edited.base() : struct;
        AvroStruct base = unedited instanceof AvroStruct avro && avro.generic ? avro : null;
        Plan plan = base == null ? null : PLANS.get(() -> plan(base.layout, Layout.of(schema)), base.layout, schema);
        Filling filling = new Filling(struct, plan == null ? Layout.of(schema) : plan.target, base);
        if (base == null || plan == null) {
            Map<String, ?> members = struct.storedMembers();
            members.forEach(filling::set);
            return filling.finish();
        }
        EditedObject[] edits = struct instanceof EditedObject edited ? edited.edits() : new EditedObject[0];
        for (EditedObject edit : edits) {
            filling.set(edit.name().text(), edit.content());
        }
        for (Schema.Field other : plan.others) {
            if (!isEdited(other.name(), edits)) {
                filling.set(other.name(), base.storedAt(other.pos()));
            }
        }
        filling.copy(plan.sources, base);
        return filling.finish();
    }

    private static boolean isEdited(String name, EditedObject[] edits) {
        for (EditedObject edit : edits) {
            if (edit.name().text().equals(name)) {
                return true;
            }
        }
        return false;
    }

    private static Plan plan(Layout source, Layout target) {
        int[] sources = new int[target.fields.length];
        Arrays.fill(sources, -1);
        List<Schema.Field> others = new ArrayList<>();
        for (Schema.Field field : source.fields) {
            Schema.Field same = target.field(field.name());
            if (same != null && same.schema().equals(field.schema())) {
                sources[same.pos()] = field.pos();
            } else {
                others.add(field);
            }
        }
        return new Plan(target, sources, others.toArray(Schema.Field[]::new));
    }

    /** A record whose fields are being set. */
    private final class Filling {
        private static final byte OPEN = 0;
        private static final byte SET = 1;
        private static final byte REMOVED = 2;

        private final Struct struct;
        private final Layout layout;
        private final GenericData.Record record;
        private final byte[] states;
        private final boolean fromCsv;

        Filling(Struct struct, Layout layout, @Nullable AvroStruct base) {
            this.struct = struct;
            this.layout = layout;
            record = base != null && base.record instanceof EncodedRecord encoded
                    ? new EncodedRecord(Wire.of(layout.schema), encoded.bytes)
                    : new GenericData.Record(layout.schema);
            states = new byte[layout.fields.length];
            fromCsv = declared && (struct instanceof EditedObject edited ? edited.base() : struct) instanceof Row;
        }

        void set(String name, @Nullable Object stored) {
            Schema.Field field = layout.field(name);
            if (stored == Struct.MISSING) {
                if (field != null && states[field.pos()] == OPEN) {
                    states[field.pos()] = REMOVED;
                }
                return;
            }
            if (field == null && declared) {
                field = otherField(name);
            }
            if (field != null) {
                // CSV has no other way to write null.
                boolean blank = fromCsv
                        && "".equals(Deferred.resolve(stored))
                        && Unions.branchOf(field.schema(), Schema.Type.STRING) == null;
                record.put(field.pos(), inside(name, blank ? null : stored, field.schema()));
                states[field.pos()] = SET;
            } else if (Deferred.resolve(stored) != null) {
                throw new TransformException(
                                ErrorCode.NAME_CLASH,
                                "the Avro " + Schemas.describe(layout.schema)
                                        + " has no such field; add it to the schema, or drop it")
                        .writing(name);
            }
        }

        /** The field that has the name as an alias or, for CSV, in another letter case; unless it has a member of its own. */
        private Schema.@Nullable Field otherField(String name) {
            Schema.Field field = layout.fieldOnceCalled(name);
            field = field == null && fromCsv ? layout.fieldSpelled(name) : field;
            return field == null || states[field.pos()] == SET || struct.containsKey(field.name()) ? null : field;
        }

        void copy(int[] sources, AvroStruct base) {
            for (int index = 0; index < sources.length; index++) {
                if (states[index] == OPEN && sources[index] >= 0) {
                    states[index] = SET;
                    if (record instanceof EncodedRecord encoded) {
                        encoded.share(index, (EncodedRecord) base.record, sources[index]);
                    } else {
                        record.put(index, base.record.get(sources[index]));
                    }
                }
            }
        }

        Object finish() {
            for (int index = 0; index < states.length; index++) {
                if (states[index] != SET) {
                    Schema.Field field = layout.fields[index];
                    record.put(
                            index,
                            declared && field.hasDefaultValue()
                                    ? Datums.MODEL.deepCopy(field.schema(), Datums.MODEL.getDefaultValue(field))
                                    : inside(field.name(), null, field.schema()));
                }
            }
            return record;
        }
    }
}
