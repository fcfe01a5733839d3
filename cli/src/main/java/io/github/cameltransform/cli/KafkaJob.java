package io.github.cameltransform.cli;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.pipeline.Address;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.route.Endpoints;
import io.github.cameltransform.route.PipelineRoutes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.jspecify.annotations.Nullable;

/** A run whose topics are Kafka's. Flows become routes, but for a first one that a file or standard input feeds. */
final class KafkaJob {
    private final FileOptions files;
    private final KafkaOptions kafka;
    private final Console console;
    private final Path pipelineFile;
    private final Counts counts = new Counts();
    private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    private volatile boolean stopAsked;

    KafkaJob(FileOptions files, KafkaOptions kafka, Console console, Path pipelineFile) {
        this.files = files;
        this.kafka = kafka;
        this.console = console;
        this.pipelineFile = pipelineFile;
    }

    /** Runs the pipeline. Flows that are routes keep their state in the given place. */
    int run(Pipeline pipeline, String statePlace, CamelContext context) {
        kafka.configure(context);
        // After SIGTERM or Ctrl-C the JVM ends when its hooks have, and only halt can choose the exit code.
        Thread hook = new Thread(() -> {
            stopAsked = true;
            Runtime.getRuntime().halt(exitCode.join());
        });
        Runtime.getRuntime().addShutdownHook(hook);
        int code = Stop.FAILED;
        try {
            code = counts.report(() -> runFlows(pipeline, statePlace, context), console);
            return code;
        } finally {
            exitCode.complete(code);
            if (!stopAsked) {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        }
    }

    private void runFlows(Pipeline pipeline, String statePlace, CamelContext context) {
        List<Flow> flows = pipeline.flows();
        Faults faults = pipeline.secrets().faults();
        Endpoints endpoints = new Endpoints(context, pipeline, faults);
        boolean fileFed = files.input != null || flows.get(0).input() == null;
        List<Flow> routed = flows.subList(fileFed ? 1 : 0, flows.size());
        checkEnds(routed, faults);
        List<FilePlan> plans = fileFed ? List.of(FilePlan.toKafka(pipeline, files)) : List.of();
        Map<Address, Endpoint> sentTo = fileFed ? plans.get(0).endpoints(files, endpoints) : Map.of();
        faults.throwIfAny();
        try (Input input = fileFed ? Input.open(files.input, 0, console) : null;
                TopicWriter topics = new TopicWriter(context, endpoints);
                Outputs outputs = new Outputs(files, plans, pipelineFile, console, topics, !routed.isEmpty())) {
            try {
                RouteFiles routeFiles = new RouteFiles(pipeline, files, outputs, topics, context);
                Function<Flow, Optional<Flow>> standIns = flow -> Optional.of(flow)
                        .filter(routed::contains)
                        .map(unused -> routeFiles.redirect(flow, flow.equals(flows.get(flows.size() - 1))));
                RouteRun routes = new RouteRun(
                        new PipelineRoutes(
                                unused -> pipeline.withState(pipeline.state().at(statePlace)), standIns, counts),
                        kafka.untilEnd,
                        context);
                sentTo.forEach(topics::open);
                Progress progress = new Progress(
                        console,
                        counts,
                        files.output == null && flows.stream().anyMatch(flow -> flow.output() == null));
                routes.start();
                FutureTask<@Nullable Void> finite = new FutureTask<>(() -> {
                    if (input != null) {
                        FilePlan plan = plans.get(0);
                        FailedRecords failures =
                                new FailedRecords(plan, input.name(), files, outputs, context, console);
                        new FlowPass(pipeline, plan, input, outputs, failures, progress).run(context);
                    }
                    routes.runFinite();
                    return null;
                });
                watch(finite, routes, progress);
                context.getRouteController().stopAllRoutes();
                routes.check();
            } catch (Exception failure) {
                throw Stop.of(failure);
            } finally {
                // Before the outputs close: a route that stops still flushes and commits.
                context.stop();
            }
        }
    }

    private void checkEnds(List<Flow> routed, Faults faults) {
        for (Flow flow : routed) {
            Address input = flow.input();
            if (kafka.untilEnd && input != null && Endpoints.topicName(input) == null && !input.isDirect()) {
                faults.add(input.source().fault("bad-endpoint", "--until-end can tell the end of a topic only"));
            }
        }
    }

    private void watch(FutureTask<@Nullable Void> finite, RouteRun routes, Progress progress) throws Exception {
        Thread worker = new Thread(finite, "finite-input");
        // It may still be waiting for standard input when the command ends.
        worker.setDaemon(true);
        worker.start();
        while (!stopAsked) {
            routes.check();
            if (finite.isDone()) {
                finite.get();
                if (!routes.isEndless()) {
                    return;
                }
            }
            progress.update();
            Thread.sleep(20);
        }
        if (!finite.isDone()) {
            throw new Stop(Stop.FAILED, "stopped before the end of the input");
        }
    }
}
