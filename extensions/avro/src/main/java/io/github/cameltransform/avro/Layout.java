package io.github.cameltransform.avro;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.Header;
import io.github.cameltransform.record.Shape;
import io.github.cameltransform.record.StoredList;
import io.github.cameltransform.record.Struct;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The schema of a record or of a map, as steps carry it along. */
final class Layout implements Shape {
    private static final Memo<Layout> KNOWN = new Memo<>();

    final Schema schema;
    final Schema.Field[] fields;
    final Header header;
    private final Map<String, Schema.Field> byAlias = new HashMap<>();

    private Layout(Schema schema) {
        this.schema = schema;
        List<Schema.Field> all = schema.getType() == Schema.Type.RECORD ? schema.getFields() : List.of();
        fields = all.toArray(Schema.Field[]::new);
        header = Header.of(all.stream().map(Schema.Field::name).toList());
        all.forEach(field -> field.aliases().forEach(alias -> byAlias.put(alias, field)));
    }

    static Layout of(Schema schema) {
        return KNOWN.get(() -> new Layout(schema), schema);
    }

    Schema.@Nullable Field field(String name) {
        int index = header.indexOf(name);
        return index < 0 ? null : fields[index];
    }

    /** The field of that name in any letter case. */
    Schema.@Nullable Field fieldSpelled(String name) {
        return Stream.of(fields)
                .filter(field -> field.name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
    }

    Schema.@Nullable Field fieldOnceCalled(String name) {
        return byAlias.get(name);
    }

    @Override
    public @Nullable Struct open(String name, @Nullable Object stored) {
        if (stored instanceof AvroValue typed) {
            return typed.opened();
        }
        if (!Struct.hasShape(stored) && AvroValue.in(stored) == null) {
            return Struct.from(stored);
        }
        Schema.Field field = field(name);
        Schema edited = Evolution.ofField(stored, field);
        return new AvroValue(field, edited, Fit.DERIVED.datum(stored, edited), true).opened();
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public @Nullable Object retype(@Nullable Object stored, StoredList.Edit edit) {
        Object standIn = stored instanceof AvroValue typed ? standIn(typed.schema) : null;
        Object edited = edit.apply(standIn);
        if (edited == standIn || edited == Struct.MISSING) {
            return edited == standIn ? stored : edited;
        }
        AvroValue typed = (AvroValue) requireNonNull(stored);
        return typed.as(Evolution.of(edited, typed.schema));
    }

    private static @Nullable Object standIn(Schema schema) {
        Schema sole = Unions.sole(schema);
        if (sole != null && sole.getType() == Schema.Type.ARRAY) {
            return StoredList.of(Collections.singletonList(standIn(sole.getElementType())));
        }
        return sole != null && sole.getType() == Schema.Type.RECORD ? AvroStruct.blank(sole) : null;
    }
}
