package io.github.cameltransform.settings;

import io.github.cameltransform.expression.SourceText;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A node of a settings document that knows its place. */
public sealed interface Setting {
    /** What a message about this node points at. */
    SourceText place();

    /** Text. It is plain if it was written without quotes, so that 5 may be a number. */
    record Scalar(SourceText place, boolean plain) implements Setting {
        public boolean isNull() {
            return plain && Set.of("", "~", "null").contains(place.text());
        }
    }

    record Sequence(SourceText place, List<Setting> items) implements Setting {}

    record Mapping(SourceText place, Map<String, Entry> entries) implements Setting {}

    record Entry(SourceText key, Setting value) {}
}
