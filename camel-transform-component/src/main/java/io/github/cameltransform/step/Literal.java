package io.github.cameltransform.step;

import io.github.cameltransform.expression.SourceText;
import org.jspecify.annotations.Nullable;

/** An option that may have any type, and where it was written. */
public record Literal(@Nullable Object value, SourceText place) {}
