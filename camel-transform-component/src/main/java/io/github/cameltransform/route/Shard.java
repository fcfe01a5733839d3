package io.github.cameltransform.route;

import io.github.cameltransform.pipeline.ErrorPolicy;
import java.util.List;
import org.apache.camel.Endpoint;
import org.jspecify.annotations.Nullable;

/** What a runner needs to know where it has only some keys of a step, and its engine makes the sends. */
public interface Shard {
    /** The key by which the current record was sent here. */
    @Nullable
    String knownKey();

    /** What was sent in place of the current record, if anything. */
    @Nullable
    List<?> digest();

    Endpoint deadLetters(ErrorPolicy policy);
}
