package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.format.AvroFormat;
import io.github.cameltransform.format.BlockReader;
import io.github.cameltransform.format.Compression;
import io.github.cameltransform.format.CsvDialect;
import io.github.cameltransform.format.RowFormat;
import io.github.cameltransform.record.AvroRecords;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how the input is written. They do not apply to the files of topics. */
final class FormatOptions {
    @Option(
            names = "--input-format",
            paramLabel = "FORMAT",
            description =
                    "jsonl, json, avro, or csv or tsv with a header line. Default: what a transform document or the file's name says, or else jsonl.")
    @Nullable
    FileFormat input;

    @Option(
            names = "--delimiter",
            paramLabel = "CHARACTER",
            description = "Between the fields of CSV input, or else of CSV output: one character, or tab.")
    @Nullable
    String delimiter;

    @Option(
            names = "--skip-lines",
            paramLabel = "N",
            description = "Skips so many lines at the start of CSV input, such as a title.")
    int skipLines;

    @Option(
            names = "--compression",
            completionCandidates = Candidates.Compressions.class,
            paramLabel = "NAME",
            description =
                    "Of the input: none, gzip, deflate or bzip2. Default: what a transform document or the file's name says.")
    @Nullable
    String compression;

    private boolean readsTable;

    boolean areGiven() {
        return skipLines != 0 || Stream.of(input, delimiter, compression).anyMatch(Objects::nonNull);
    }

    /**
     * How the command's own input is read.
     *
     * @param rows what the pipeline says of it, if anything
     */
    Input.Layout layout(@Nullable Path file, @Nullable RowFormat rows, boolean envelope) {
        FileFormat format = input != null ? input : FileFormat.of(file);
        CsvDialect own = rows == null || format == FileFormat.AVRO ? null : rows.csv();
        boolean isTable = format != null && format.isTable();
        // A document's CSV, or rows in envelopes, can be in JSON Lines only as the messages that hold them.
        boolean holdsMessages = rows != null && (envelope || (own != null && input != null && !isTable));
        List<Compression> layers = layers(file, rows == null || holdsMessages ? List.of() : rows.compression());
        readsTable = isTable || (own != null && !holdsMessages);
        if (skipLines < 0 || (skipLines > 0 && !readsTable)) {
            throw new Stop(
                    Stop.WRONG_CALL,
                    skipLines < 0
                            ? "--skip-lines must be 0 or more"
                            : "--skip-lines is for CSV input; name the file .csv, or give --input-format csv");
        }
        if (envelope && isTable) {
            throw new Stop(Stop.WRONG_CALL, "CSV input holds values, not envelopes; leave out --envelope");
        }
        if (format == FileFormat.AVRO) {
            return new Input.Layout(layers(file, List.of()), avro()::reader, envelope ? rows : null);
        }
        if (own != null && !holdsMessages) {
            CsvDialect dialect = own.with(delimiter(input == FileFormat.TSV ? '\t' : own.delimiter()), skipLines);
            return new Input.Layout(layers, stream -> BlockReader.ofCsv(stream, dialect), null);
        }
        if (isTable) {
            char chosen = delimiter(requireNonNull(format).delimiter());
            return new Input.Layout(
                    layers,
                    stream -> BlockReader.ofCsvWithHeader(
                            stream, CsvDialect.of(chosen).with(chosen, skipLines), delimiter != null),
                    null);
        }
        boolean isDocument = format == FileFormat.JSON || (rows != null && !holdsMessages && input == null);
        return new Input.Layout(
                layers,
                isDocument ? BlockReader::ofDocument : BlockReader::ofLines,
                rows == null || holdsMessages ? rows : rows.ofValues());
    }

    private List<Compression> layers(@Nullable Path file, List<Compression> declared) {
        if (compression != null) {
            Faults faults = new Faults();
            List<Compression> given = Compression.parse(SourceText.of("--compression", compression), faults::add);
            faults.throwIfAny();
            return given;
        }
        Compression named = Compression.ofFile(String.valueOf(file));
        return !declared.isEmpty() || named == null ? declared : List.of(named);
    }

    char delimiter(char otherwise) {
        Character chosen = delimiter == null ? (Character) otherwise : CsvDialect.character(delimiter);
        if (chosen == null || chosen == '"') {
            throw new Stop(
                    Stop.WRONG_CALL, "--delimiter must be one character, or tab, and neither a quote nor a line break");
        }
        return chosen;
    }

    boolean readsTable() {
        return readsTable;
    }

    static AvroFormat avro() {
        return AvroFormat.find().orElseThrow(() -> new Stop(Stop.WRONG_CALL, AvroRecords.NEEDED));
    }
}
