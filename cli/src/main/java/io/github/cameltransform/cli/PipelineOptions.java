package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The arguments that name one pipeline. */
final class PipelineOptions {
    @CommandLine.Parameters(
            paramLabel = "PIPELINE",
            arity = "0..1",
            description = "A pipeline file: YAML, a Hydrolix transform document, or a pipe if it is named .pipe.")
    @Nullable
    Path file;

    @CommandLine.Option(names = "-e", paramLabel = "PIPE", description = "A pipe, in place of a file.")
    @Nullable
    String pipe;

    PipelineSource source(SettingOptions settings) {
        if ((pipe == null) == (file == null)) {
            throw new Stop(
                    Stop.WRONG_CALL,
                    pipe == null
                            ? "give a pipeline file, or a pipe with -e 'PIPE'"
                            : "give a pipeline file or -e, not both; a pipe goes in one pair of quotes, and its input after --input");
        }
        return pipe != null ? PipelineSource.ofPipe(pipe, settings.given) : PipelineSource.of(requireNonNull(file));
    }
}
