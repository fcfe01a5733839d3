package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.StateSpec;
import io.github.cameltransform.pipeline.YamlPipeline;
import io.github.cameltransform.route.CamelLanguages;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.settings.YamlSettings;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "run",
        description = "Runs a pipeline over records.",
        sortOptions = false,
        footer = "%nExample:%n  camel-transform run orders.transform.yaml --input orders.jsonl")
final class RunCommand implements Callable<Integer> {
    private final Console console;
    private final Supplier<CamelContext> camel;

    @CommandLine.Parameters(paramLabel = "PIPELINE", description = "A pipeline file.")
    Path pipelineFile = Path.of("");

    @Mixin
    FileOptions options = new FileOptions();

    @Mixin
    SettingOptions settings;

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @CommandLine.Option(
            names = "--state",
            paramLabel = "DIR",
            description =
                    "Where keyed steps keep their state, or memory. Default: for Kafka topics, the pipeline's own or .camel-transform/NAME; for files, none is kept.")
    @Nullable
    String state;

    @CommandLine.Option(names = "--flush", description = "Releases the groups that are open at the end of the input.")
    boolean flush;

    RunCommand(Console console, Supplier<CamelContext> camel, Secrets secrets) {
        settings = new SettingOptions(secrets);
        this.camel = camel;
        this.console = console;
    }

    @Override
    public Integer call() {
        SourceFile file;
        try (InputStream bytes = Files.newInputStream(pipelineFile)) {
            file = YamlSettings.decode(pipelineFile.toString(), bytes);
        } catch (IOException failure) {
            throw Stop.cannot(Stop.WRONG_CALL, "read", pipelineFile, failure);
        }
        boolean onKafka = kafka.areGiven(options);
        CamelContext context = camel.get();
        Parameters parameters = settings.load(
                context, requireNonNull(pipelineFile.toAbsolutePath().getParent()));
        String location = "file:" + pipelineFile.toString().replace(File.separatorChar, '/');
        Pipeline written = YamlPipeline.load(file, parameters, new CamelLanguages(context, location));
        // Not the file's own place, which belongs to its real input: this may be a sample.
        Pipeline pipeline = written.withState(new StateSpec(
                state, flush || written.state().flushAtEnd(), written.state().discarded()));
        return onKafka
                ? new KafkaJob(options, kafka, console, pipelineFile).run(pipeline, placeForTopics(written), context)
                : new Job(options, console, pipelineFile).run(pipeline, context);
    }

    private String placeForTopics(Pipeline pipeline) {
        String place = pipeline.state().at(state).place();
        return place != null ? place : ".camel-transform/" + pipeline.name().replaceAll("[^\\p{L}\\p{N}_-]", "_");
    }
}
