package io.github.cameltransform.pipeline;

import io.github.cameltransform.expression.SourceText;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where records come from or go: a topic name, or a Camel endpoint URI.
 *
 * @param options those that are kept out of the URI, whose text has a hash of them
 */
public record Address(SourceText source, Map<String, String> options) {
    public Address(SourceText source) {
        this(source, Map.of());
    }

    public boolean isTopic() {
        return !source.text().contains(":");
    }

    /** Whether it is a call from another route, which gets the result back and has no end of its own. */
    public boolean isDirect() {
        return text().startsWith("direct:");
    }

    public String text() {
        return source.text();
    }

    public boolean isSameAs(@Nullable Address other) {
        return other != null && text().equals(other.text());
    }

    /** Without the options, which may hold secrets. */
    @Override
    public String toString() {
        return text();
    }
}
