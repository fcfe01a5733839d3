package io.github.cameltransform.expression;

import org.jspecify.annotations.Nullable;

/** How a language spells a parameter's value, so that it stays data wherever it is put. */
@FunctionalInterface
public interface Literals {
    /**
     * The text that takes the place of one <code>${ }</code>.
     *
     * @param before the expression up to that place
     * @param text the value as it was written, so that 1.10 keeps its digits
     */
    String spell(String before, @Nullable Object value, String text);
}
