package io.github.cameltransform.workbench;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.NearNames;
import io.github.cameltransform.record.BrokenJson;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks for one field in record after record, and remembers how far along its path any of them went. */
final class FieldSearch {
    /** Where names are data, such as ids, there is no end of them. */
    private static final int MOST_NAMES = 10_000;

    private final FieldRead read;
    private final List<FieldRead.Segment> segments;

    /** How many segments were found. */
    private int depth;

    /** Whether something was there that could have had the next segment. Null and an empty list show nothing. */
    private boolean lacking;

    /** What was there in its place. */
    private final Set<String> names = new LinkedHashSet<>();

    FieldSearch(FieldRead read) {
        this.read = read;
        this.segments = read.root() == FieldRead.Root.PROPERTIES ? asProperty(read.segments()) : read.segments();
    }

    /** Properties do not nest, so trace.id is one name. */
    private static List<FieldRead.Segment> asProperty(List<FieldRead.Segment> written) {
        if (written.size() < 2 || written.stream().anyMatch(segment -> segment.name() == null)) {
            return written;
        }
        String name =
                written.stream().map(segment -> String.valueOf(segment.name())).collect(Collectors.joining("."));
        return List.of(new FieldRead.Segment(
                FieldName.constant(name, true), written.get(written.size() - 1).place()));
    }

    boolean isFound() {
        return depth == segments.size();
    }

    /** Looks in a record that has reached the step. */
    void lookIn(TransformRecord record) {
        try {
            TransformRecord seen = isFound() ? null : read.view().of(record);
            if (seen != null) {
                lookInParts(seen);
            }
        } catch (TransformException showsNothing) {
            // The step fails on such a record, and that is reported.
        }
    }

    private void lookInParts(TransformRecord record) {
        Object root = switch (read.root()) {
            case VALUE, ROW -> record.value();
            case KEY -> record.key();
            case PROPERTIES -> record.properties();
        };
        lookIn(root, 0);
        if (!isFound()
                && (read.alternatives().stream().anyMatch(other -> new FieldSearch(other).findsIn(record))
                        || isInNestedProperty(record))) {
            depth = segments.size();
        }
    }

    private boolean findsIn(TransformRecord record) {
        lookInParts(record);
        return isFound();
    }

    /** An envelope or a Camel header may hold an object all the same. */
    private boolean isInNestedProperty(TransformRecord record) {
        return segments.size() < read.segments().size()
                && record.properties()
                                .member(requireNonNull(read.segments().get(0).name()))
                        instanceof Struct;
    }

    private void lookIn(@Nullable Object stored, int level) {
        if (level > depth) {
            depth = level;
            lacking = false;
            names.clear();
        }
        Object parent = isFound() ? null : Deferred.resolve(stored);
        if (parent == null || parent instanceof BrokenJson) {
            return;
        }
        FieldName name = segments.get(level).name();
        if (parent instanceof List<?> list) {
            // A name reaches every element of a list. Which element an index picks is a matter of the data.
            boolean isIndex = name == null || name.text().matches("\\d+");
            list.forEach(element -> lookIn(element, isIndex ? level + 1 : level));
        } else if (name == null) {
            if (parent instanceof Struct struct) {
                struct.storedMembers().values().forEach(member -> lookIn(member, level + 1));
            }
        } else if (parent instanceof Struct struct) {
            lookIn(struct, name, level);
        } else if (parent instanceof String && name.text().equals("bytes")) {
            lookIn(null, level + 1);
        } else {
            lacking |= level == depth;
        }
    }

    private void lookIn(Struct struct, FieldName name, int level) {
        Object member = struct.stored(struct.spelling(name));
        if (member != Struct.MISSING) {
            lookIn(member, level + 1);
        } else if (level == depth) {
            lacking = true;
            if (names.size() < MOST_NAMES) {
                names.addAll(struct.storedMembers().keySet());
            }
        }
    }

    /** The path's names as far as the one that no record had. Empty if all were found, or if the records show nothing. */
    List<String> namesUpToMissing() {
        return segments.stream()
                .limit(lacking && !isFound() ? depth + 1 : 0)
                .map(FieldRead.Segment::name)
                .filter(Objects::nonNull)
                .map(FieldName::text)
                .toList();
    }

    /** For a search with a missing name. */
    @Nullable
    String nearName() {
        return NearNames.find(String.valueOf(segments.get(depth).name()), names);
    }

    /** For a search with a missing name. */
    Diagnostic warning(boolean hasEnvelopes) {
        StringBuilder path = new StringBuilder(read.root().toString());
        for (FieldRead.Segment segment : segments.subList(0, depth + 1)) {
            String name = segment.name() == null ? null : segment.name().text();
            path.append(name == null ? "[]" : name.matches("(?U)\\w+") ? "." + name : "['" + name + "']");
        }
        return segments.get(depth)
                .place()
                .fault("unknown-field", "no sample record has " + path + " here")
                .withHint(hint(hasEnvelopes));
    }

    private String hint(boolean hasEnvelopes) {
        String near = nearName();
        if (near != null) {
            return "did you mean " + near + "?";
        } else if (depth > 0 || read.root() != FieldRead.Root.VALUE) {
            return "";
        } else if (segments.size() > 1 && namesUpToMissing().equals(List.of("value"))) {
            return "this path starts inside the value, so leave out value.";
        }
        return !hasEnvelopes && names.containsAll(List.of("key", "value"))
                ? "if the lines are envelopes, give --envelope"
                : "";
    }
}
