package io.github.cameltransform.step;

import io.github.cameltransform.expression.RecordLanguage;
import org.jspecify.annotations.Nullable;

/** The expression languages that the engine offers. */
@FunctionalInterface
public interface Languages {
    @Nullable
    RecordLanguage find(String name);
}
