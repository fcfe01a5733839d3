package io.github.cameltransform.step;

import io.github.cameltransform.record.BrokenJson;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.Struct;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@StepKind(
        name = "merge-key-value",
        doc =
                "Copies the key's top-level fields into the value, where the value has none of that name. The key stays. Nothing happens unless both are structured.")
public record MergeKeyValue() implements StepDefinition {
    @Override
    public Step create(StepContext context) {
        return record ->
                record.key() instanceof Struct key ? Part.VALUE.edit(record, value -> merge(key, value)) : record;
    }

    private static Object merge(Struct key, Object value) {
        BrokenJson.refuse(value);
        if (!(value instanceof Struct merged)) {
            return value;
        }
        for (Map.Entry<String, @Nullable Object> member : key.storedMembers().entrySet()) {
            FieldName name = new FieldName(member.getKey());
            if (!merged.has(name)) {
                merged = merged.with(name, member.getValue());
            }
        }
        return merged;
    }
}
