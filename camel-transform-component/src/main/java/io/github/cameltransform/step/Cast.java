package io.github.cameltransform.step;

import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.Payload;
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
        Step cast = Part.editing(part, (edited, content) -> {
            Object converted = schemaType.convert(content);
            Values.requireFinite(converted);
            return converted;
        });
        if (schemaType != FieldType.STRING || part == Part.KEY) {
            return cast;
        }
        // A body is text already. Read as a number first, 1.50 would come out as 1.5.
        return record ->
                cast.apply(record.storedValue() instanceof Payload body ? record.withValue(body.plain()) : record);
    }
}
