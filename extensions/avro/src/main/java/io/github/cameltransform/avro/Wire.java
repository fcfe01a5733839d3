package io.github.cameltransform.avro;

import java.util.IdentityHashMap;
import java.util.Map;
import org.apache.avro.Schema;

/** A schema as a reader needs it. Avro's own classes cost several calls for each field that is passed. */
final class Wire {
    private static final Memo<Wire> KNOWN = new Memo<>();

    final Schema schema;
    final Schema.Type type;

    /** The bytes of a type that always has as many, or the symbols of an enum. */
    final int size;

    /** The fields, the branches, or the one type of the elements. */
    final Wire[] parts;

    private Wire(Schema schema, Map<Schema, Wire> made) {
        made.put(schema, this);
        this.schema = schema;
        type = schema.getType();
        size = switch (type) {
            case FLOAT -> Float.BYTES;
            case DOUBLE -> Double.BYTES;
            case FIXED -> schema.getFixedSize();
            case ENUM -> schema.getEnumSymbols().size();
            default -> 0;
        };
        parts = Schemas.inside(schema)
                .map(inner -> made.containsKey(inner) ? made.get(inner) : new Wire(inner, made))
                .toArray(Wire[]::new);
    }

    static Wire of(Schema schema) {
        return KNOWN.get(() -> new Wire(schema, new IdentityHashMap<>()), schema);
    }
}
