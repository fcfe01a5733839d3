package io.github.cameltransform.step;

import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.Values;
import org.jspecify.annotations.Nullable;

@StepKind(name = "cast", doc = "Converts the whole key, the whole value or both to another type. Null stays null.")
public record Cast(
        @Option(doc = "The type to convert to.", required = true)
        FieldType schemaType,

        @Option(doc = "The only part to convert. Without it, both.") @Nullable
        Part part)
        implements StepDefinition {

    @Override
    public Step create(StepContext context) {
        return Part.editing(part, (edited, content) -> {
            Object converted = schemaType.convert(content);
            Values.requireFinite(converted);
            return converted;
        });
    }
}
