package io.github.cameltransform.cli;

import io.github.cameltransform.format.LineFormat;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.settings.Address;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say where records come from and go. */
final class FileOptions {
    @Option(
            names = "--input",
            paramLabel = "FILE",
            description =
                    "JSON Lines, or what its extension says: json (objects, or one array), csv, tsv or avro, and then gz or bz2. Default: standard input.")
    @Nullable
    Path input;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description =
                    "Gets JSON Lines, or what its extension says: csv, tsv or avro, and then gz or bz2. Default: standard output.")
    @Nullable
    Path output;

    @Option(
            names = "--envelope",
            description = "Each line, in and out, is {key, value, properties, topicName, destinationTopic, eventTime}.")
    boolean envelope;

    @Option(
            names = "--no-envelope",
            description = "Writes values only, even if the pipeline makes keys, properties or destinations.")
    boolean noEnvelope;

    @Option(
            names = "--topics",
            paramLabel = "DIR",
            description = "The topic NAME is the file DIR/NAME.jsonl. Output is appended.")
    @Nullable
    Path topics;

    @Option(
            names = "--errors",
            paramLabel = "FILE",
            description = "Failed records go there with the reason, and the run goes on.")
    @Nullable
    Path errors;

    @Mixin
    FormatOptions formats = new FormatOptions();

    @Mixin
    OutputFormatOptions outputFormats = new OutputFormatOptions();

    /** Whether any of them is given. */
    boolean areGiven() {
        return envelope
                || noEnvelope
                || formats.areGiven()
                || outputFormats.areGiven()
                || Stream.of(input, output, topics, errors).anyMatch(Objects::nonNull);
    }

    LineFormat inputFormat() {
        return envelope ? LineFormat.ENVELOPE : LineFormat.VALUE;
    }

    /** For standard output and --output, which all flows share. */
    LineFormat outputFormat(Pipeline pipeline) {
        return outputFormat(!pipeline.enveloping().isEmpty());
    }

    LineFormat outputFormat(boolean needsEnvelope) {
        return !noEnvelope && (envelope || needsEnvelope) ? LineFormat.ENVELOPE : LineFormat.VALUE;
    }

    /** The file of a topic, if the address is one and topics are files. */
    @Nullable
    Path topicFile(@Nullable Address address) {
        return address == null || !address.isTopic() ? null : topicFile(address.text());
    }

    @Nullable
    Path topicFile(String topic) {
        return topics == null ? null : topics.resolve(topic + ".jsonl");
    }
}
