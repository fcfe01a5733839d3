package io.github.cameltransform.state;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table of a step's state. A key has a value, a deadline and a list that can grow. The engine makes one call at a
 * time, and undoes the changes of a record that fails. Arrays must not be changed once they are given or got.
 */
public interface KeyedState {
    /** The deadline of a key that has none. Any other is in epoch millis. */
    long NEVER = Long.MAX_VALUE;

    byte @Nullable [] get(String key);

    /** Sets the value and the deadline, and leaves the list. */
    void put(String key, byte[] value, long deadline);

    /** Removes the value and the list. */
    void remove(String key);

    /** Adds to the list of a key that has a value, at a cost that does not grow with the list. */
    void append(String key, byte[] item);

    int length(String key);

    /** The list, to be read before the next change. */
    List<byte[]> items(String key);

    /**
     * Takes a key, and says whether it was free. The key is free again if its record fails anywhere on its way, even
     * after the pipeline.
     */
    boolean claim(String key, long deadline);
}
