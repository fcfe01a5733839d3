package io.github.cameltransform.step;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.TransformRecord;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

@StepKind(name = "drop-fields", doc = "Removes fields. Absent fields and plain values are ignored.")
public record DropFields(
        @Option(doc = "Paths such as `card.number`, `value.card.number` or `properties.token`.", required = true)
        List<SourceText> fields,

        @Option(doc = "The only part to remove from. Without it, both.") @Nullable
        Part part)
        implements StepDefinition {

    @Override
    public Step create(StepContext context) {
        List<List<FieldPath>> inKey = new ArrayList<>();
        List<List<FieldPath>> inValue = new ArrayList<>();
        List<FieldName> properties = new ArrayList<>();
        for (SourceText field : fields) {
            FieldPath path = context.path(field);
            if (path == null) {
                continue;
            }
            inKey.add(readings(field.text(), path, Part.KEY));
            inValue.add(readings(field.text(), path, Part.VALUE));
            if (part == null && path.segments().size() > 1 && field.text().matches("(?s)properties[.\\[].*")) {
                properties.add(ComputeTarget.propertyName(path.rest()));
            }
        }
        Step fromParts = Part.editing(part, (edited, content) -> remove(content, edited == Part.KEY ? inKey : inValue));
        return record -> fromParts.apply(withoutProperties(record, properties));
    }

    /** What an entry may mean in one part, in order: a member of that very name, a path from the record, a path in the part. */
    private static List<FieldPath> readings(String text, FieldPath path, Part part) {
        Set<FieldPath> readings = new LinkedHashSet<>();
        readings.add(new FieldPath(new ArrayList<>(List.of(new FieldName(text)))));
        if (Part.rootOf(path) == part && !text.startsWith(".")) {
            readings.add(path.rest());
        }
        readings.add(path);
        return new ArrayList<>(readings);
    }

    private static @Nullable Object remove(Object content, List<List<FieldPath>> entries) {
        Object current = content;
        for (List<FieldPath> readings : entries) {
            Object before = current;
            for (int index = 0; index < readings.size() && current == before; index++) {
                current = readings.get(index).remove(before);
            }
        }
        return current;
    }

    private static TransformRecord withoutProperties(TransformRecord record, List<FieldName> names) {
        TransformRecord current = record;
        for (FieldName name : names) {
            current = current.withProperties(current.properties().without(name));
        }
        return current;
    }
}
