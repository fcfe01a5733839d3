package io.github.cameltransform.avro;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;

/** Avro defines each name once in a schema, but an edit may change only one of the places where a type is used. */
final class TypeNames {
    private static final Memo<Schema> UNIQUE = new Memo<>();
    private static final Memo<Boolean> RECURSIVE = new Memo<>();

    /** Avro's equality takes in the name, so each is a definition of its own. */
    private final Map<Schema, Schema> copies = new HashMap<>();

    private final Set<String> taken = new HashSet<>();
    private boolean renamed;

    private TypeNames() {}

    /** The schema, with a number after the name of each type that differs from an earlier one of that name. */
    static Schema unique(Schema schema) {
        return UNIQUE.get(
                () -> {
                    TypeNames names = new TypeNames();
                    Schema copy = names.copy(schema);
                    return names.renamed ? copy : schema;
                },
                schema);
    }

    private Schema copy(Schema schema) {
        return switch (schema.getType()) {
            case ARRAY -> Schemas.holding(schema, copy(schema.getElementType()));
            case MAP -> Schemas.holding(schema, copy(schema.getValueType()));
            case UNION ->
                Schema.createUnion(schema.getTypes().stream().map(this::copy).toList());
            case RECORD, ENUM, FIXED -> copies.containsKey(schema) ? copies.get(schema) : define(schema);
            default -> schema;
        };
    }

    private Schema define(Schema schema) {
        String suffix = "";
        for (int number = 2; !taken.add(schema.getFullName() + suffix); number++) {
            suffix = "_" + number;
            renamed = true;
        }
        Schema copy = Schemas.named(schema, schema.getName() + suffix);
        copies.put(schema, copy);
        if (schema.getType() == Schema.Type.RECORD) {
            copy.setFields(schema.getFields().stream()
                    .map(field -> Schemas.field(field.name(), copy(field.schema()), field, false))
                    .toList());
        }
        return copy;
    }

    /** Whether a record's fields lead back to it. */
    static boolean holdsItself(Schema record) {
        return RECURSIVE.get(
                () -> Schemas.inside(record)
                        .anyMatch(type -> reaches(type, record, Collections.newSetFromMap(new IdentityHashMap<>()))),
                record);
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean reaches(Schema schema, Schema record, Set<Schema> seen) {
        return schema == record
                || (seen.add(schema) && Schemas.inside(schema).anyMatch(type -> reaches(type, record, seen)));
    }
}
