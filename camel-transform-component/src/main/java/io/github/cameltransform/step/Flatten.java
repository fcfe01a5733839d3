package io.github.cameltransform.step;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Shape;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@StepKind(
        name = "flatten",
        doc =
                "Joins the names of nested fields. Lists and empty maps stay whole, and a plain key is left alone. Two fields that would get one name fail the record.")
public record Flatten(
        @Option(doc = "Goes between the names.", fallback = "_")
        SourceText delimiter,

        @Option(doc = "The only part to flatten. Without it, both.") @Nullable
        Part part)
        implements StepDefinition {

    @Override
    public Step create(StepContext context) {
        return Part.editing(part, (edited, content) -> {
            if (content instanceof Struct struct) {
                Map<String, @Nullable Object> flat = new LinkedHashMap<>();
                return collect("", struct, flat) ? Struct.of(flat, struct.shape()) : struct;
            }
            if (edited == Part.VALUE) {
                throw Values.hasNoFields(content);
            }
            return content;
        });
    }

    /** @return whether anything was nested */
    private boolean collect(String prefix, Struct struct, Map<String, @Nullable Object> flat) {
        boolean nested = false;
        Shape shape = struct.shape();
        for (Map.Entry<String, @Nullable Object> member : struct.storedMembers().entrySet()) {
            String name = prefix.isEmpty() ? member.getKey() : prefix.concat(member.getKey());
            Struct child =
                    shape == null ? Struct.from(member.getValue()) : shape.open(member.getKey(), member.getValue());
            if (child != null && !child.isEmpty()) {
                collect(name.concat(delimiter.text()), child, flat);
                nested = true;
            } else {
                int before = flat.size();
                flat.put(name, member.getValue());
                if (flat.size() == before) {
                    throw new TransformException(
                                    ErrorCode.NAME_CLASH, "two fields would get this name; choose another delimiter")
                            .reading(name);
                }
            }
        }
        return nested;
    }
}
