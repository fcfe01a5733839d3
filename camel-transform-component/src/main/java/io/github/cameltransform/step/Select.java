package io.github.cameltransform.step;

import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.Values;
import java.util.ArrayList;
import java.util.List;

@StepKind(
        name = "select",
        doc =
                "Keeps only some fields of the value, in the record's own order. A missing field is left out, and a null one is kept.")
public record Select(
        @Option(
                doc =
                        "Paths such as `title`, `press.city` or `value.tags[0]`. In a `spark-sql` step, [also `expression AS name`](spark-sql.md#in-steps).",
                required = true,
                nonEmpty = true,
                code = true)
        List<SourceText> fields)
        implements StepDefinition {
    @Override
    public Step create(StepContext context) {
        List<SourceText> entries = fields.stream().map(context::entry).toList();
        if (context.hasColumns()) {
            return new Projection(entries, context);
        }
        List<FieldPath> paths = new ArrayList<>();
        for (SourceText field : entries) {
            FieldPath path = context.path(field);
            if (path != null) {
                FieldPath inValue =
                        Part.rootOf(path) == Part.VALUE && !field.text().startsWith(".") ? path.rest() : path;
                context.reads(FieldRead.of(FieldRead.Root.VALUE, inValue, field));
                paths.add(inValue);
            }
        }
        return keeping(paths);
    }

    /** What follows an expression is its name. */
    @Override
    public List<String> addedNames() {
        return fields.stream()
                .map(field -> field.text().replaceFirst("(?is).*\\bas\\b|\\S*", ""))
                .toList();
    }

    /** The step for paths from the value. */
    public static Step keeping(List<FieldPath> paths) {
        Selection root = new Selection();
        paths.forEach(root::add);
        return Part.editing(Part.VALUE, (part, value) -> {
            if (!(value instanceof Struct || (value instanceof List && root.hasElements()))) {
                throw Values.hasNoFields(value);
            }
            Object kept = root.keep(value);
            if (kept != Struct.MISSING) {
                return kept;
            }
            return value instanceof Struct struct ? struct.emptied() : List.of();
        });
    }
}
