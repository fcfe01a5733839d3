package io.github.cameltransform.record;

import java.time.Instant;
import java.time.InstantSource;
import java.util.function.Supplier;

/** The time of day, wherever it can change a result. A trial of a pipeline may set it, for its own thread alone. */
public final class WallClock {
    private static final ScopedValue<InstantSource> CHOSEN = ScopedValue.newInstance();

    private WallClock() {}

    public static Instant now() {
        return CHOSEN.orElse(InstantSource.system()).instant();
    }

    public static long millis() {
        return CHOSEN.orElse(InstantSource.system()).millis();
    }

    public static boolean isSet() {
        return CHOSEN.isBound();
    }

    /** Does the work on this thread, with the time that the source gives. */
    public static <T> T during(InstantSource time, Supplier<T> work) {
        return ScopedValue.where(CHOSEN, time).call(work::get);
    }
}
