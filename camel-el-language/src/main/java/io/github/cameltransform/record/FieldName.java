package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** A member name, prepared once for matching against JSON bytes. */
public final class FieldName {
    private final String text;
    final byte[] utf8;

    public FieldName(String text) {
        this.text = text;
        this.utf8 = text.getBytes(UTF_8);
    }

    public String text() {
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FieldName name && text.hashCode() == name.text.hashCode() && text.equals(name.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
