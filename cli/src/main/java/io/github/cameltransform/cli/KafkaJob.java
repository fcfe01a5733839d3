package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.route.Endpoints;
import io.github.cameltransform.route.PipelineRoutes;
import io.github.cameltransform.settings.Address;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** A run whose topics are Kafka's. Flows become routes, but for those that a file, standard input or their own text feeds. */
final class KafkaJob {
    private static final String SQLITE_FOLDER = "org.sqlite.tmpdir";

    private final FileOptions files;
    private final KafkaOptions kafka;
    private final boolean untilEnd;
    private final Console console;
    private final List<Path> pipelineFiles;
    private final boolean peeks;
    private final Counts counts = new Counts();
    private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
    private volatile boolean stopAsked;

    /** @param peeks whether a flow that only prints a topic's records leaves nothing behind */
    KafkaJob(
            FileOptions files,
            KafkaOptions kafka,
            boolean untilEnd,
            Console console,
            List<Path> pipelineFiles,
            boolean peeks) {
        this.peeks = peeks;
        this.files = files;
        this.kafka = kafka;
        this.untilEnd = untilEnd;
        this.console = console;
        this.pipelineFiles = pipelineFiles;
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
        Path nativeCode = pipeline.flows().stream().anyMatch(Flow::isKeyed) ? folderForNativeCode() : null;
        int code = Stop.FAILED;
        try {
            code = counts.report(() -> runFlows(pipeline, statePlace, context), console);
            return code;
        } finally {
            FileUtils.deleteQuietly(nativeCode == null ? null : nativeCode.toFile());
            exitCode.complete(code);
            if (!stopAsked) {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        }
    }

    /** SQLite unpacks its library, and has it deleted by a hook that a halt skips. */
    private static @Nullable Path folderForNativeCode() {
        if (System.getProperty(SQLITE_FOLDER) != null) {
            return null;
        }
        try {
            Path folder = Files.createTempDirectory("camel-transform");
            System.setProperty(SQLITE_FOLDER, folder.toString());
            return folder;
        } catch (IOException failure) {
            throw Stop.cannot(Stop.FAILED, "write", System.getProperty("java.io.tmpdir"), failure);
        }
    }

    private void runFlows(Pipeline pipeline, String statePlace, CamelContext context) {
        List<Flow> flows = pipeline.flows();
        Faults faults = pipeline.secrets().faults();
        Endpoints endpoints = new Endpoints(context, pipeline, faults);
        List<FilePlan> plans = FilePlan.toKafka(pipeline, files, faults);
        List<Flow> routed = new ArrayList<>(flows);
        Map<Address, Endpoint> sentTo = new LinkedHashMap<>();
        for (FilePlan plan : plans) {
            routed.remove(plan.flow());
            sentTo.putAll(plan.endpoints(files, endpoints));
        }
        checkEnds(routed, faults);
        faults.throwIfAny();
        try (Input first = plans.isEmpty() ? null : Input.open(plans.get(0), 0, files, console);
                TopicWriter topics = new TopicWriter(context, endpoints);
                Outputs outputs = new Outputs(
                        files,
                        plans,
                        pipelineFiles,
                        console,
                        topics,
                        !routed.stream().allMatch(this::onlyLooks))) {
            try {
                RouteFiles routeFiles = new RouteFiles(pipeline, files, outputs, topics, context);
                Function<Flow, Optional<Flow>> standIns = flow -> Optional.of(flow)
                        .filter(routed::contains)
                        .map(_ -> routeFiles.redirect(
                                onlyLooks(flow) ? peeking(flow) : flow, flow.equals(flows.get(flows.size() - 1))));
                RouteRun routes = new RouteRun(
                        PipelineRoutes.of(
                                _ -> pipeline.withState(pipeline.state().at(statePlace)), standIns, counts),
                        untilEnd,
                        context);
                sentTo.forEach(topics::open);
                Progress progress = new Progress(
                        console,
                        counts,
                        files.output == null && flows.stream().anyMatch(flow -> flow.output() == null));
                CompletableFuture<Stop> unread = outputs.standard().unread;
                // The routes would log it as a send that failed.
                var unusedSilence =
                        unread.thenRun(() -> System.setErr(new PrintStream(OutputStream.nullOutputStream())));
                routes.start();
                FutureTask<@Nullable Void> finite = new FutureTask<>(() -> {
                    for (FilePlan plan : plans) {
                        Input input =
                                plan.equals(plans.get(0)) ? requireNonNull(first) : Input.open(plan, 0, files, console);
                        FailedRecords failures =
                                new FailedRecords(plan, input.name(), files, outputs, context, console);
                        new FlowPass(pipeline, plan, input, outputs, failures, progress).run(context, _ -> {});
                    }
                    routes.runFinite();
                    return null;
                });
                watch(finite, routes, progress, unread);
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

    private boolean onlyLooks(Flow flow) {
        return peeks && flow.output() == null && !flow.endsInEffect();
    }

    private Flow peeking(Flow flow) {
        SourceText topic = requireNonNull(flow.input()).source();
        return flow.withInput(new Address(topic.derive("kafka:" + topic + "?peek=true&untilEnd=" + untilEnd, _ -> 0)));
    }

    private void checkEnds(List<Flow> routed, Faults faults) {
        for (Flow flow : routed) {
            Address input = flow.input();
            if (untilEnd && input != null && Address.topicName(input) == null && !input.isDirect()) {
                faults.add(input.source().fault("bad-endpoint", "--until-end can tell the end of a topic only"));
            }
        }
    }

    private void watch(
            FutureTask<@Nullable Void> finite, RouteRun routes, Progress progress, CompletableFuture<Stop> unread)
            throws Exception {
        Thread worker = new Thread(finite, "finite-input");
        // It may still be waiting for standard input when the command ends.
        worker.setDaemon(true);
        worker.start();
        while (!stopAsked) {
            if (unread.isDone()) {
                // An idle group's release stops no route: it would be tried again and again.
                throw unread.join();
            }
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
