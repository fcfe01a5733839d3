package io.github.cameltransform.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say where sample records come from. */
final class SampleOptions {
    @Option(names = "--input", paramLabel = "FILE", description = "Sample records, in any format that run reads.")
    @Nullable
    Path input;

    @Option(
            names = "--envelope",
            description = "Each line is {key, value, properties, topicName, destinationTopic, eventTime}.")
    boolean envelope;

    @Option(
            names = "--topics",
            paramLabel = "DIR",
            description = "The samples of the topic NAME are in DIR/NAME.jsonl. Nothing is written there.")
    @Nullable
    Path topics;

    @Mixin
    FormatOptions formats = new FormatOptions();
}
