package io.github.cameltransform.cli;

import io.github.cameltransform.format.CsvWriter;
import io.github.cameltransform.format.RecordSchema;
import io.github.cameltransform.format.RecordWriter;
import io.github.cameltransform.settings.YamlSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how the output is written. They do not apply to the files of topics. */
final class OutputFormatOptions {
    @Option(
            names = "--output-format",
            completionCandidates = Candidates.OutputFormats.class,
            paramLabel = "FORMAT",
            description = "jsonl, csv, tsv or avro. Default: what the file's name says, or else jsonl.")
    @Nullable
    FileFormat output;

    @Option(
            names = "--output-schema",
            paramLabel = "FILE",
            description = "The schema of Avro output, as an .avsc file. Default: one that all results fit.")
    @Nullable
    Path schema;

    boolean areGiven() {
        return output != null || schema != null;
    }

    /** What writes standard output and --output, unless that is JSON Lines. To be asked after the input's layout is known. */
    @Nullable
    RecordWriter writer(@Nullable Path file, FormatOptions input) {
        FileFormat format = output != null ? output : FileFormat.of(file);
        if (output == FileFormat.JSON) {
            throw new Stop(Stop.WRONG_CALL, "--output-format must be jsonl, csv, tsv or avro");
        }
        if (schema != null && format != FileFormat.AVRO) {
            throw new Stop(
                    Stop.WRONG_CALL,
                    "--output-schema is for Avro; name the output .avro, or give --output-format avro");
        }
        if (format != null && format.isTable()) {
            return new CsvWriter(input.readsTable() ? format.delimiter() : input.delimiter(format.delimiter()));
        }
        if (input.delimiter != null && !input.readsTable()) {
            throw new Stop(Stop.WRONG_CALL, "--delimiter is for CSV; name the file .csv, or give --input-format csv");
        }
        return format == FileFormat.AVRO
                ? FormatOptions.avro().writer(schema == null ? null : readSchema(schema))
                : null;
    }

    private static RecordSchema readSchema(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            return FormatOptions.avro()
                    .schema(YamlSettings.decode(file.toString(), bytes).content());
        } catch (IOException failure) {
            throw Stop.cannot(Stop.WRONG_CALL, "read", file, failure);
        } catch (IllegalArgumentException wrong) {
            throw new Stop(Stop.WRONG_CALL, file + ": " + wrong.getMessage());
        }
    }
}
