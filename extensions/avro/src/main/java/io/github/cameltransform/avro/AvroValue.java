package io.github.cameltransform.avro;

import io.github.cameltransform.record.Declared;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TypedValue;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Avro data that no step has changed, with its declaration. */
final class AvroValue extends TypedValue {
    /** Null for an element, a map's value, or a whole key. */
    final Schema.@Nullable Field field;

    final Schema schema;
    final @Nullable Object datum;

    /** As {@link AvroStruct#generic}. */
    final boolean generic;

    AvroValue(Schema.@Nullable Field field, Schema schema, @Nullable Object datum, boolean generic) {
        this.field = field;
        this.schema = schema;
        this.datum = datum;
        this.generic = generic;
    }

    /** The stored value itself, or what a step has only copied, if that is one of these. */
    static @Nullable AvroValue in(@Nullable Object stored) {
        return (stored instanceof Declared copy ? copy.stored() : stored) instanceof AvroValue typed ? typed : null;
    }

    AvroValue as(Schema other) {
        return new AvroValue(field, other, datum, generic);
    }

    @Override
    protected @Nullable Object decode() {
        return Datums.value(datum, schema, generic);
    }

    /**
     * The fields of the record that this is or could be. They are optional if it is. A map stays whole, as its keys
     * are data, and so does a record that holds its own kind, which would never end.
     */
    @Nullable
    Struct opened() {
        Schema sole = Unions.sole(schema);
        Object value = datum == null && sole != null && sole.getType() == Schema.Type.RECORD
                ? AvroStruct.blank(sole)
                : decode();
        if (!(value instanceof AvroStruct struct) || TypeNames.holdsItself(struct.layout.schema)) {
            return null;
        } else if (!schema.isUnion()) {
            return struct;
        }
        Map<String, Object> members = new LinkedHashMap<>();
        for (Schema.Field inner : struct.layout.fields) {
            members.put(inner.name(), struct.storedAt(inner.pos()).as(Unions.optional(inner.schema())));
        }
        return Struct.of(members, struct.layout);
    }
}
