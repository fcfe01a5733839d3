package io.github.cameltransform.column;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.step.Borrowed;
import io.github.cameltransform.step.Literal;
import io.github.cameltransform.step.Option;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column's type and rules, or those of the elements of an array or a map. */
@Borrowed(ignored = {"index", "index_options", "name"})
public record Datatype(
        @Option(doc = "See [types](columns.md#types).", required = true)
        SourceText type,

        @Option(doc = "Times: a Go layout, a regular expression, or an epoch's unit.") @Nullable
        SourceText format,

        @Option(doc = "Times: `seconds` (also `s`; the default) or `ms`.") @Nullable
        SourceText resolution,

        @Option(doc = "Times: a row without it fails.", fallback = "false")
        boolean primary,

        @Option(doc = "It is not looked up by its name.", fallback = "false")
        boolean virtual,

        @Option(doc = "Stands in for a missing, null or empty value.", key = "default") @Nullable
        Literal fallback,

        @Option(doc = "A JavaScript expression over `row`, which gives the value.", code = true) @Nullable
        SourceText script,

        @Option(doc = "As beside `datatype`.") ColumnSpec.@Nullable Source source,
        @Option(doc = "More texts that stand for null.") List<SourceText> nullValues,

        @Option(doc = "The datatype of an array's elements, or those of a map's keys and values.")
        List<Datatype> elements,

        @Option(doc = "Bounds on a number, or on the length of a string or an array.") @Nullable
        Bounds limits,

        @Option(doc = "Null becomes 0, empty text, false, `[]` or `{}`.", fallback = "false")
        boolean denullify,

        @Option(doc = "It is not read, checked or written.", fallback = "false")
        boolean ignore,

        @Option(doc = "Scripts see it, but it is not written.", fallback = "false")
        boolean suppress,

        @Option(doc = "It gets the fields that no column names.", fallback = "false")
        boolean catchAll,

        @Option(doc = "It gets the values that do not fit, and their rows are kept.", fallback = "false")
        boolean catchRejects) {}
