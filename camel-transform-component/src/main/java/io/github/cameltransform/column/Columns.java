package io.github.cameltransform.column;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.format.Compression;
import io.github.cameltransform.format.RowFormat;
import io.github.cameltransform.step.Borrowed;
import io.github.cameltransform.step.Option;
import io.github.cameltransform.step.Step;
import io.github.cameltransform.step.StepContext;
import io.github.cameltransform.step.StepDefinition;
import io.github.cameltransform.step.StepKind;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

@StepKind(
        name = "columns",
        doc =
                "Makes the value into typed columns, and a message that holds CSV or JSON rows into a record a row. See [typed columns](columns.md).")
public record Columns(
        @Option(
                doc =
                        "A Hydrolix transform document, in place of the other options: a path from the pipeline's folder, or a `classpath:` or `file:` location.")
        @Nullable
        SourceText document,

        @Option(doc = "What each message holds rows of. Without it, the value is the one row.") @Nullable
        Format format,

        Settings settings)
        implements StepDefinition {
    public enum Format {
        JSON,
        CSV;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What a transform document has under {@code settings}. */
    @Borrowed(ignored = {"is_default", "sample_data", "rate_limit", "wurfl", "shadow_table"})
    public record Settings(
            @Option(
                    doc =
                            "Of the whole message: `none`, `gzip`, `zip` or `deflate` (both zlib), `bzip2`, or layers such as `gzip, bzip2`.")
            @Nullable
            SourceText compression,

            @Option(doc = "How the rows are written.") @Nullable
            FormatDetails formatDetails,

            @Option(doc = "Texts that stand for null in every column.")
            List<SourceText> nullValues,

            @Option(doc = "The columns, in the order of the output.")
            List<ColumnSpec> outputColumns,

            @Option(doc = "Refused unless it is empty.", code = true) @Nullable
            SourceText sqlTransform,

            SourceText place) {
        /** Whether nothing is set. */
        public boolean isEmpty() {
            return compression == null && formatDetails == null && nullValues.isEmpty() && outputColumns.isEmpty();
        }
    }

    /** The step that a document describes. */
    public static Columns of(SourceText document) {
        return new Columns(document, null, new Settings(null, null, List.of(), List.of(), null, document));
    }

    @Override
    public Step create(StepContext context) {
        if (isSet(settings.sqlTransform)) {
            context.fault(
                    requireNonNull(settings.sqlTransform)
                            .fault(0, 0, "unsupported", "sql_transform is ClickHouse SQL, which is not implemented")
                            .withHint(
                                    "remove it; the columns that it filled are then null, and a script or a compute step can fill them"));
        }
        if (settings.outputColumns.isEmpty()) {
            context.fault(settings.place.fault("missing-option", "output_columns must list the columns"));
        }
        FormatDetails details = requireNonNullElse(settings.formatDetails, FormatDetails.NONE);
        List<Compression> layers =
                settings.compression == null ? List.of() : Compression.parse(settings.compression, context::fault);
        boolean firehose = details.isFirehose(format, context);
        if (format == null && !layers.isEmpty()) {
            context.fault(requireNonNull(settings.compression)
                    .fault("missing-option", "compression needs a format")
                    .withHint("add format: csv or format: json"));
        }
        RowFormat rows = format == null
                ? null
                : new RowFormat(format == Format.CSV ? details.dialect(context) : null, layers, firehose);
        return new Typing(settings, rows, details.flattening(), context);
    }

    /** Exported documents write an empty text for what is not set. */
    static boolean isSet(@Nullable SourceText option) {
        return option != null && !option.text().isBlank();
    }
}
