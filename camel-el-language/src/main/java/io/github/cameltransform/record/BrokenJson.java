package io.github.cameltransform.record;

import org.jspecify.annotations.Nullable;

/**
 * A body that starts as a JSON object and does not parse. As a whole it is text, but any use of its fields fails: if
 * they read as missing, a secret would slip past drop-fields and a filter would discard the record unnoticed.
 *
 * @param content the text or, if it is not UTF-8, the bytes
 */
public record BrokenJson(Object content, JsonSyntaxException fault) {
    /** Fails the record if the value is broken JSON. */
    public static void refuse(@Nullable Object value) {
        if (value instanceof BrokenJson broken) {
            throw broken.fault.asFailure(0);
        }
    }
}
