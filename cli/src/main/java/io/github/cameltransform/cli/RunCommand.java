package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.pipeline.Engine;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.StateSpec;
import io.github.cameltransform.route.CamelFacilities;
import io.github.cameltransform.route.StreamsRoutes;
import io.github.cameltransform.settings.Secrets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "run",
        description = "Runs a pipeline over records.",
        sortOptions = false,
        footer =
                "%nExamples:%n  camel-transform run orders.transform.yaml --input orders.jsonl%n  camel-transform run --kafka localhost:9092 -e 'cat /dev/kafka/local/books | cut .title'")
final class RunCommand implements Callable<Integer> {
    private final Console console;
    private final Supplier<CamelContext> camel;

    @Mixin
    PipelineOptions named = new PipelineOptions();

    @Mixin
    FileOptions options = new FileOptions();

    @Mixin
    SettingOptions settings;

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @CommandLine.Option(
            names = "--until-end",
            description =
                    "Stops once it has read what the input topics hold now. Without it, a run on Kafka goes on until it is stopped.")
    boolean untilEnd;

    @CommandLine.Option(
            names = "--state",
            paramLabel = "DIR",
            description =
                    "Where keyed steps keep their state, or memory. Default: for Kafka topics, the pipeline's own or .camel-transform/NAME; for files, none is kept.")
    @Nullable
    String state;

    @CommandLine.Option(names = "--flush", description = "Releases the groups that are open at the end of the input.")
    boolean flush;

    @CommandLine.Option(
            names = "--engine",
            paramLabel = "NAME",
            description =
                    "With --kafka: camel, or kafka-streams, on which keyed steps may run on several instances. Default: the pipeline's own, or camel.")
    @Nullable
    Engine engine;

    RunCommand(Console console, Supplier<CamelContext> camel, Secrets secrets) {
        settings = new SettingOptions(secrets);
        this.camel = camel;
        this.console = console;
    }

    @Override
    public Integer call() {
        PipelineSource source = named.source(settings);
        boolean onKafka = kafka.areGiven(options.topics);
        if (untilEnd && !onKafka) {
            throw new Stop(Stop.WRONG_CALL, "--until-end needs --kafka HOST:PORT");
        }
        if (engine == Engine.KAFKA_STREAMS && !onKafka) {
            throw new Stop(Stop.WRONG_CALL, "--engine kafka-streams needs --kafka HOST:PORT");
        }
        CamelContext context = camel.get();
        CamelFacilities facilities = source.facilities(context);
        Pipeline written = source.load(settings.load(context, source.folder()), facilities);
        // Not the file's own place, which belongs to its real input: this may be a sample.
        Pipeline pipeline = written.withEngine(requireNonNullElse(engine, written.engine()))
                .withState(new StateSpec(
                        state,
                        flush || written.state().flushAtEnd(),
                        written.state().discarded()));
        if (onKafka && pipeline.engine() == Engine.KAFKA_STREAMS) {
            checkForStreams(pipeline);
        }
        List<Path> sources = Stream.concat(Stream.ofNullable(source.path()), facilities.files().stream())
                .toList();
        return onKafka
                ? new KafkaJob(
                                options,
                                kafka,
                                untilEnd,
                                console,
                                sources,
                                source.pipeName() != null && state == null && !kafka.namesGroup())
                        .run(pipeline, placeForTopics(written), context)
                : new Job(options, console, sources).run(pipeline, context);
    }

    private void checkForStreams(Pipeline pipeline) {
        if (options.areGiven() || flush) {
            throw new Stop(
                    Stop.WRONG_CALL,
                    (flush
                                    ? "Kafka Streams cannot release groups at the end of the input, as other instances may go on: leave out --flush"
                                    : "Kafka Streams reads and writes topics only: leave out the options for files")
                            + ", or give --engine camel");
        }
        Faults faults = pipeline.secrets().faults();
        pipeline.flows().forEach(flow -> StreamsRoutes.check(flow, faults));
        faults.throwIfAny();
    }

    private String placeForTopics(Pipeline pipeline) {
        String place = pipeline.state().at(state).place();
        return place != null ? place : ".camel-transform/" + pipeline.name().replaceAll("[^\\p{L}\\p{N}_-]", "_");
    }
}
