package io.github.cameltransform.group;

import io.github.cameltransform.record.WallClock;
import io.github.cameltransform.state.KeyedState;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The open groups of one step, in its keyed state. */
public final class OpenGroups {
    private final KeyedState state;
    private final @Nullable Duration timeout;

    /** @param timeout how long after its last record a group is due */
    public OpenGroups(KeyedState state, @Nullable Duration timeout) {
        this.state = state;
        this.timeout = timeout;
    }

    public static long deadline(@Nullable Duration fromNow) {
        return fromNow == null ? KeyedState.NEVER : WallClock.millis() + fromNow.toMillis();
    }

    /** The key's group, which may be new. */
    public Group find(String key) {
        return new Group(key, state.get(key), state.length(key), new Group.Shelf() {
            @Override
            public List<byte[]> items() {
                return state.items(key);
            }

            @Override
            public void save(byte[] summary, boolean dropItems, byte @Nullable [] item) {
                if (dropItems) {
                    state.remove(key);
                }
                state.put(key, summary, deadline(timeout));
                if (item != null) {
                    state.append(key, item);
                }
            }
        });
    }

    public void remove(String key) {
        state.remove(key);
    }

    /** Gives a group its full time again. */
    public void postpone(String key) {
        find(key).save();
    }
}
