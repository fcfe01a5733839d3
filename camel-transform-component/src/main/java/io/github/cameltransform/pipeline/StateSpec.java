package io.github.cameltransform.pipeline;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline says about the state of its keyed steps.
 *
 * @param place a folder, or {@link #MEMORY}; null if nothing is chosen
 * @param flushAtEnd whether groups that are open at the end of a finite input are released
 */
public record StateSpec(@Nullable String place, boolean flushAtEnd) {
    public static final String MEMORY = "memory";

    /** With another place, if one is given. */
    public StateSpec at(@Nullable String other) {
        return other == null ? this : new StateSpec(other, flushAtEnd);
    }

    public @Nullable Path folder() {
        return place == null || place.equals(MEMORY) ? null : Path.of(place);
    }
}
