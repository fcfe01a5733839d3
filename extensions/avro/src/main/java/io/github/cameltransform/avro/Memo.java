package io.github.cameltransform.avro;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what has been worked out for some schemas, so that it is done once, and the same object comes back. Texts in
 * a key are compared by content and all else by identity: Avro's own equality is slow, and overlooks docs and aliases.
 */
final class Memo<T> {
    /** Schemas that follow the data can be endless in number. */
    private static final int LARGEST = 10_000;

    private final Map<Key, T> known = new ConcurrentHashMap<>();

    private record Recent<T>(Object first, @Nullable Object second, T value) {}

    /** In front of the map, for keys of one or two objects: these are asked for several times a record. */
    @SuppressWarnings("unchecked")
    private final @Nullable Recent<T>[] recent = (Recent<T>[]) new Recent<?>[256];

    @SuppressWarnings("ReferenceEquality")
    T get(Supplier<T> make, Object first, @Nullable Object second) {
        int slot = (31 * System.identityHashCode(first) + System.identityHashCode(second)) & (recent.length - 1);
        Recent<T> last = recent[slot];
        if (last == null || last.first != first || last.second != second) {
            last = new Recent<>(first, second, get(make, new @Nullable Object[] {first, second}));
            recent[slot] = last;
        }
        return last.value;
    }

    T get(Supplier<T> make, Schema only) {
        return get(make, only, null);
    }

    T get(Supplier<T> make, @Nullable Object[] parts) {
        Key key = new Key(parts);
        T found = known.get(key);
        if (found != null) {
            return found;
        }
        if (known.size() >= LARGEST) {
            known.clear();
        }
        // Not computeIfAbsent, as making one may ask for others.
        T made = make.get();
        return requireNonNullElse(known.putIfAbsent(key, made), made);
    }

    private static final class Key {
        private final @Nullable Object[] parts;
        private final int hash;

        Key(@Nullable Object[] parts) {
            this.parts = parts;
            int sum = 0;
            for (Object part : parts) {
                sum = 31 * sum + (part instanceof String text ? text.hashCode() : System.identityHashCode(part));
            }
            hash = sum;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(@Nullable Object other) {
            if (!(other instanceof Key key) || key.parts.length != parts.length) {
                return false;
            }
            for (int index = 0; index < parts.length; index++) {
                if (parts[index] != key.parts[index]
                        && !(parts[index] instanceof String text && text.equals(key.parts[index]))) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
