package io.github.cameltransform.settings.function;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import org.jspecify.annotations.Nullable;

/** No batch exists at load, so its attributes are parameters. */
final class BatchFunctions {
    private final Surroundings surroundings;

    BatchFunctions(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Fn(
            doc = "The parameter `batch.NAME`, or null. Settings are evaluated before there is a batch.",
            examples = @Example(expression = "batch:attribute('table')", result = "\"sales\""))
    public @Nullable String attribute(String name) {
        return surroundings.parameter("batch." + name);
    }

    @Fn(
            doc = "The parameter `batch.NAME`, or the default.",
            examples = @Example(expression = "batch:attributeOrDefault('schema', 'public')", result = "\"public\""))
    public String attributeOrDefault(String name, String otherwise) {
        return requireNonNullElse(attribute(name), otherwise);
    }
}
