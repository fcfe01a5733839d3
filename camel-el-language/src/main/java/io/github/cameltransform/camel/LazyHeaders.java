package io.github.cameltransform.camel;

import org.jspecify.annotations.Nullable;

/** A message that makes its headers only when they are asked for, and can tell a record's parts without that. */
public interface LazyHeaders {
    /** Whether nothing has made the headers yet. The other methods are for that case. */
    boolean hasOwnHeaders();

    /** The header for the key, the topic, the destination or the time. */
    @Nullable
    Object peek(String name);

    boolean hasProperties();
}
