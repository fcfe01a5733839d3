package io.github.cameltransform.step;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.StoredList;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

@StepKind(
        name = "select",
        doc =
                "Keeps only some fields of the value, in the record's own order. A missing field is left out, and a null one is kept.")
public record Select(
        @Option(doc = "Paths such as `title`, `press.city` or `value.tags[0]`.", required = true, nonEmpty = true)
        List<SourceText> fields)
        implements StepDefinition {

    @Override
    public Step create(StepContext context) {
        Selection root = new Selection();
        for (SourceText field : fields) {
            FieldPath path = context.path(field);
            if (path != null) {
                root.add(Part.rootOf(path) == Part.VALUE && !field.text().startsWith(".") ? path.rest() : path);
            }
        }
        return Part.editing(Part.VALUE, (part, value) -> {
            if (!(value instanceof Struct || (value instanceof List && !root.elements.isEmpty()))) {
                throw Values.hasNoFields(value);
            }
            Object kept = root.keep(value);
            if (kept != Struct.MISSING) {
                return kept;
            }
            return value instanceof Struct ? Struct.empty() : List.of();
        });
    }

    /** The paths as a tree. It is filled at load and only read afterwards. */
    private static final class Selection {
        private FieldName[] names = {};
        private final List<Selection> members = new ArrayList<>();
        private final SortedMap<Integer, Selection> elements = new TreeMap<>();
        private boolean whole;

        void add(FieldPath path) {
            Selection selection = this;
            for (Object segment : path.segments()) {
                if (segment instanceof FieldName name) {
                    selection = selection.member(name);
                } else {
                    selection = selection.elements.computeIfAbsent((Integer) segment, unused -> new Selection());
                }
            }
            selection.whole = true;
        }

        private Selection member(FieldName name) {
            int index = Arrays.asList(names).indexOf(name);
            if (index < 0) {
                index = names.length;
                names = Arrays.copyOf(names, index + 1);
                names[index] = name;
                members.add(new Selection());
            }
            return members.get(index);
        }

        /** The selected part of a stored value, or MISSING if nothing of it is selected. */
        @Nullable
        Object keep(@Nullable Object stored) {
            if (whole) {
                return stored;
            }
            Object value = Deferred.resolve(stored);
            if (value instanceof Struct struct) {
                Struct kept = null;
                for (int index : struct.inOrder(names)) {
                    Object member = members.get(index).keep(struct.stored(names[index]));
                    if (member != Struct.MISSING) {
                        kept = (kept == null ? Struct.empty() : kept).with(names[index], member);
                    }
                }
                return kept == null ? Struct.MISSING : kept;
            }
            return value instanceof List<?> list ? keepElements(list) : Struct.MISSING;
        }

        private Object keepElements(List<?> list) {
            List<@Nullable Object> kept = new ArrayList<>();
            elements.headMap(list.size()).forEach((index, selection) -> {
                Object element = selection.keep(StoredList.stored(list, index));
                if (element != Struct.MISSING) {
                    kept.add(element);
                }
            });
            return kept.isEmpty() ? Struct.MISSING : StoredList.of(kept);
        }
    }
}
