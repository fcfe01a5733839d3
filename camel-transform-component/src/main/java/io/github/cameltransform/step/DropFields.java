package io.github.cameltransform.step;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

@StepKind(name = "drop-fields", doc = "Removes fields. Absent fields and plain values are ignored.")
public record DropFields(
        @Option(doc = "Paths such as `card.number`, `value.card.number` or `properties.token`.", required = true)
        List<SourceText> fields,

        @Option(doc = "The only part to remove from. Without it, both.") @Nullable
        Part part)
        implements StepDefinition {

    /** Removing an element moves those after it, so elements go last: the deepest first, and from the end of their list. */
    private static final Comparator<FieldPath> REMOVAL_ORDER = Comparator.<FieldPath, Boolean>comparing(
                    path -> lastIndex(path) >= 0)
            .thenComparingLong(path ->
                    -path.segments().stream().filter(Integer.class::isInstance).count())
            .thenComparingInt(path -> -lastIndex(path));

    private static int lastIndex(FieldPath path) {
        return path.segments().get(path.segments().size() - 1) instanceof Integer index ? index : -1;
    }

    @Override
    public Step create(StepContext context) {
        List<List<FieldPath>> inKey = new ArrayList<>();
        List<List<FieldPath>> inValue = new ArrayList<>();
        Set<String> properties = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Map<String, FieldPath> paths = new LinkedHashMap<>();
        fields.forEach(field -> paths.computeIfAbsent(field.text(), text -> context.path(field)));
        paths.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(REMOVAL_ORDER))
                .forEach(entry -> {
                    FieldPath path = entry.getValue();
                    inKey.add(readings(entry.getKey(), path, Part.KEY, context.hasColumns()));
                    inValue.add(readings(entry.getKey(), path, Part.VALUE, context.hasColumns()));
                    if (part == null && isProperty(entry.getKey(), path)) {
                        properties.add(ComputeTarget.propertyName(path.rest()).text());
                    }
                });
        fields.stream()
                .filter(field -> paths.containsKey(field.text()))
                .forEach(field ->
                        context.reads(read(field, requireNonNull(paths.get(field.text())), context.hasColumns())));
        Step fromParts = Part.editing(part, (edited, content) -> remove(content, edited == Part.KEY ? inKey : inValue));
        return record -> fromParts.apply(withoutProperties(record, properties));
    }

    /** The likeliest meaning of an entry, with the others as alternatives. */
    private FieldRead read(SourceText field, FieldPath path, boolean ignoresCase) {
        Part root = field.text().startsWith(".") ? null : Part.rootOf(path);
        FieldRead.Root likeliest =
                requireNonNullElse(part, requireNonNullElse(root, Part.VALUE)).root();
        FieldRead read = part == null && isProperty(field.text(), path)
                ? FieldRead.of(FieldRead.Root.PROPERTIES, path.rest().ignoringCase(), field)
                : FieldRead.of(likeliest, root != null && root.root() == likeliest ? path.rest() : path, field);
        for (Part other : part == null ? Part.values() : new Part[] {part}) {
            for (FieldPath reading : readings(field.text(), path, other, ignoresCase)) {
                read = read.or(FieldRead.of(other.root(), reading, field));
            }
        }
        return read;
    }

    private static boolean isProperty(String text, FieldPath path) {
        return path.segments().size() > 1 && text.matches("(?s)properties[.\\[].*");
    }

    /** What an entry may mean in one part, in order: a member of that very name, a path from the record, a path in the part. */
    private static List<FieldPath> readings(String text, FieldPath path, Part part, boolean ignoresCase) {
        Set<FieldPath> readings = new LinkedHashSet<>();
        readings.add(memberCalled(text, ignoresCase));
        if (Part.rootOf(path) == part && !text.startsWith(".")) {
            readings.add(memberCalled(text.substring(part.toString().length() + 1), ignoresCase));
            readings.add(path.rest());
        }
        readings.add(path);
        return new ArrayList<>(readings);
    }

    private static FieldPath memberCalled(String name, boolean ignoresCase) {
        return new FieldPath(new ArrayList<>(List.of(FieldName.constant(name, ignoresCase))));
    }

    @SuppressWarnings("ReferenceEquality")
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

    /** In any letter case, as Camel and HTTP treat headers: authorization must not leave Authorization behind. */
    private static TransformRecord withoutProperties(TransformRecord record, Set<String> names) {
        if (names.isEmpty()) {
            return record;
        }
        Map<String, ?> kept = record.properties().storedMembers();
        return kept.keySet().removeIf(names::contains) ? record.withProperties(Struct.of(kept)) : record;
    }

    @Override
    public List<String> addedNames() {
        return List.of();
    }
}
