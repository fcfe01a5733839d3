package io.github.cameltransform.settings;

import io.github.cameltransform.expression.SourceText;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where records come from or go: a topic name, or a Camel endpoint URI.
 *
 * @param options those that are kept out of the URI, whose text has a hash of them
 * @param values for an input that is written in the pipeline itself, the stored value of each record
 */
public record Address(
        SourceText source,
        Map<String, String> options,
        @Nullable List<?> values) {
    private static final Pattern TOPIC_URI = Pattern.compile("(?s)(?:kafka|transform-topic):(?://)?([^?]*).*");

    public Address(SourceText source, Map<String, String> options) {
        this(source, options, null);
    }

    public Address(SourceText source) {
        this(source, Map.of());
    }

    public boolean isTopic() {
        return values == null && !source.text().contains(":");
    }

    /** The topic that an address names, by itself or in a URI. */
    public static @Nullable String topicName(@Nullable Address address) {
        if (address == null || address.isTopic()) {
            return address == null ? null : address.text();
        }
        Matcher uri = TOPIC_URI.matcher(address.text());
        return uri.matches() ? uri.group(1) : null;
    }

    /** Whether it is a call from another route, which gets the result back and has no end of its own. */
    public boolean isDirect() {
        return text().startsWith("direct:");
    }

    public String text() {
        return source.text();
    }

    /** Its text without the options and the user, either of which may hold a password. */
    public String withoutOptions() {
        return text().split("\\?", 2)[0].replaceFirst("[^/]*@", "");
    }

    public boolean isSameAs(@Nullable Address other) {
        return other != null && values == null && other.values == null && text().equals(other.text());
    }

    /** Without the options, which may hold secrets. */
    @Override
    public String toString() {
        return text();
    }
}
