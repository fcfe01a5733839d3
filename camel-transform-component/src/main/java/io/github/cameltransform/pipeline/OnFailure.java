package io.github.cameltransform.pipeline;

import java.util.Locale;

/** What becomes of a record that fails, once its retries are used up. */
public enum OnFailure {
    FAIL,
    SKIP,
    DEAD_LETTER;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
