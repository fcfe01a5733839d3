package io.github.cameltransform.record;

import java.time.Instant;
import java.time.InstantSource;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The time of day, wherever it can change a result. A trial of a pipeline may set it, for its own thread alone. */
public final class WallClock {
    private static final ThreadLocal<@Nullable InstantSource> CHOSEN = new ThreadLocal<>();

    private WallClock() {}

    public static Instant now() {
        InstantSource chosen = CHOSEN.get();
        return chosen == null ? Instant.now() : chosen.instant();
    }

    public static long millis() {
        InstantSource chosen = CHOSEN.get();
        return chosen == null ? System.currentTimeMillis() : chosen.millis();
    }

    public static boolean isSet() {
        return CHOSEN.get() != null;
    }

    /** Does the work on this thread, with the time that the source gives. */
    public static <T> T during(InstantSource time, Supplier<T> work) {
        InstantSource before = CHOSEN.get();
        CHOSEN.set(time);
        try {
            return work.get();
        } finally {
            CHOSEN.set(before);
        }
    }
}
