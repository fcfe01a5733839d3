package io.github.cameltransform.settings.function;

import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What functions may ask about the load that they are part of. */
public interface Surroundings {
    /** The text of a parameter, or null if it has no value. */
    @Nullable
    String parameter(String name);

    /** Null if the store lacks it. */
    @Nullable
    String credential(String store, String name);

    /** Makes a secret of the text, and of whatever is being computed from it. */
    void keepSecret(String text);

    @Nullable
    Path resourcesFolder();

    @Nullable
    String pipelineName();

    String instanceName();

    Instant startTime();
}
