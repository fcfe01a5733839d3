package io.github.cameltransform.column;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.step.Borrowed;
import io.github.cameltransform.step.Option;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One column, as it is written. */
@Borrowed(ignored = "description")
public record ColumnSpec(
        @Option(doc = "A flat name, never a path.", required = true)
        SourceText name,

        @Option(doc = "Its type, and all else about it.", required = true) @Nullable
        Datatype datatype,

        @Option(doc = "Where its value comes from. The default is the field of its own name.") @Nullable
        Source source,

        @Option(doc = "CSV: an older spelling of `source.from_input_index`.", least = 0) @Nullable
        Integer position) {
    @Borrowed
    public record Source(
            @Option(doc = "A CSV field, counted from 0.", least = 0) @Nullable
            Integer fromInputIndex,

            @Option(doc = "A top-level field.") @Nullable SourceText fromInputField,

            @Option(doc = "JSON pointers. The first that finds more than null wins.")
            List<SourceText> fromJsonPointers,

            @Option(doc = "`current_time`, the time of processing.") @Nullable
            SourceText fromAutomaticValue,

            SourceText place) {
        /** How many kinds of source it names. */
        long kinds() {
            return Stream.of(
                            fromInputIndex != null,
                            Columns.isSet(fromInputField),
                            !fromJsonPointers.isEmpty(),
                            Columns.isSet(fromAutomaticValue))
                    .filter(named -> named)
                    .count();
        }
    }
}
