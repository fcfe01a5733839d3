package io.github.cameltransform.sparksql;

import io.github.cameltransform.record.Struct;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A MAP, in the order of its entries. No key is null, and none comes twice. */
final class Mapping {
    private final List<?> keys;
    private final List<?> values;
    private final TreeMap<Object, Integer> positions = new TreeMap<>(Ordering::compare);

    Mapping(List<?> keys, List<?> values) {
        if (keys.size() != values.size()) {
            throw Failures.badArgument("a map needs as many values as keys");
        }
        this.keys = Widening.all(keys);
        this.values = values;
        for (Object key : this.keys) {
            if (key == null || positions.put(key, positions.size()) != null) {
                throw Failures.badArgument(key == null ? "a map's key is NULL" : "a map has one key twice");
            }
        }
    }

    /** A map as it is, or an object of the record as a map; null for anything else. */
    static @Nullable Mapping from(Object value) {
        if (value instanceof Struct object) {
            return new Mapping(
                    List.copyOf(object.keySet()),
                    RecordValues.numbersAlike(Elements.map(object.values(), RecordValues::read)));
        }
        return value instanceof Mapping same ? same : null;
    }

    List<?> keys() {
        return keys;
    }

    List<?> values() {
        return values;
    }

    private @Nullable Integer position(Object key) {
        // Text and numbers are ordered differently, so the one would not be found among the other.
        boolean differs = !keys.isEmpty() && key instanceof String != keys.get(0) instanceof String;
        return positions.get(differs ? Casts.STRICT.cast(key, SqlType.of(keys.get(0))) : key);
    }

    boolean has(Object key) {
        return position(key) != null;
    }

    @Nullable
    Object get(Object key) {
        Integer position = position(key);
        return position == null ? null : values.get(position);
    }
}
