package io.github.cameltransform.pipeline;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline says about the state of its keyed steps.
 *
 * @param place a folder, or {@link #MEMORY}; null if nothing is chosen
 * @param flushAtEnd whether groups that are open at the end of a finite input are released
 * @param discarded the fingerprints of earlier steps whose state is to be dropped
 */
public record StateSpec(@Nullable String place, boolean flushAtEnd, List<String> discarded) {
    public static final StateSpec NONE = new StateSpec(null, false, List.of());
    public static final String MEMORY = "memory";

    /** With another place, if one is given. */
    public StateSpec at(@Nullable String other) {
        return other == null ? this : new StateSpec(other, flushAtEnd, discarded);
    }

    public @Nullable Path folder() {
        return place == null || place.equals(MEMORY) ? null : Path.of(place);
    }
}
