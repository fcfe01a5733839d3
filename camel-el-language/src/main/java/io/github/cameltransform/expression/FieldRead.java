package io.github.cameltransform.expression;

import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.TransformRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field that a step reads, as it is known at load. Nothing on a record's way uses it: it lets a sample be searched for
 * names that are mistyped.
 *
 * @param alternatives other fields that do as well, so that this one is not missed where they are there
 * @param view leads from the record that reaches the step to the one that is read; to null, if none is
 */
public record FieldRead(Root root, List<Segment> segments, List<FieldRead> alternatives, View view) {
    /** The part of the record that a path starts at. */
    public enum Root {
        VALUE,
        KEY,
        PROPERTIES,

        /** The typed columns that a script sees. The read's view gives them as the value. */
        ROW;

        public boolean needsEnvelope() {
            return this == KEY || this == PROPERTIES;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * One step of a path, and where it is written.
     *
     * @param name null for an index, and for a name that only a record gives
     */
    public record Segment(@Nullable FieldName name, SourceText place) {}

    /** What a step makes of a record before it reads a field. */
    @FunctionalInterface
    public interface View {
        @Nullable
        TransformRecord of(TransformRecord record);
    }

    /** The whole part. */
    public static FieldRead of(Root root) {
        return new FieldRead(root, List.of(), List.of(), record -> record);
    }

    /** A path that is written at the end of the text, in whatever notation. */
    public static FieldRead of(Root root, FieldPath path, SourceText written) {
        List<Segment> segments = new ArrayList<>();
        int end = written.text().length();
        for (int index = path.segments().size() - 1; index >= 0; index--) {
            FieldName name = path.segments().get(index) instanceof FieldName named ? named : null;
            int length = name == null ? 0 : name.text().length();
            int start = name == null ? -1 : written.text().lastIndexOf(name.text(), end - length);
            segments.add(0, new Segment(name, start < 0 ? written : written.part(start, start + length)));
            end = start < 0 ? end : start;
        }
        return new FieldRead(root, segments, List.of(), record -> record);
    }

    public FieldRead plus(@Nullable FieldName name, SourceText place) {
        List<Segment> longer = new ArrayList<>(segments);
        longer.add(new Segment(name, place));
        return new FieldRead(root, longer, alternatives, view);
    }

    public FieldRead or(FieldRead other) {
        return new FieldRead(
                root,
                segments,
                Stream.concat(alternatives.stream(), Stream.of(other)).toList(),
                view);
    }

    /** This read, by a step that does something else to the record first. */
    public FieldRead after(View first) {
        return new FieldRead(root, segments, alternatives, record -> {
            TransformRecord seen = first.of(record);
            return seen == null ? null : view.of(seen);
        });
    }
}
