package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.format.InputException;
import io.github.cameltransform.format.RecordWriter;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.route.Endpoints;
import io.github.cameltransform.route.FlowRunner;
import io.github.cameltransform.route.RecordRunner;
import io.github.cameltransform.route.Tallies;
import io.github.cameltransform.step.Tally;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Processor;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.jspecify.annotations.Nullable;

/**
 * Takes one input through one flow. Each thread reads a block, transforms it and writes it; they take turns to read and
 * to write, so the order holds and memory is bounded by a block a thread.
 */
final class FlowPass {
    private static final String BLOCKS = "direct:blocks";
    private static final int THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());

    private final Pipeline pipeline;
    private final FilePlan plan;
    private final Input input;
    private final Outputs outputs;
    private final FailedRecords failures;
    private final Progress progress;
    private final @Nullable RecordWriter writer;

    private final CompletableFuture<@Nullable Void> done = new CompletableFuture<>();
    private final Object readTurn = new Object();

    /** Completes when the block that was read last has been written; null once the input has ended. */
    private @Nullable CompletableFuture<@Nullable Void> lastWrite = CompletableFuture.completedFuture(null);

    FlowPass(
            Pipeline pipeline, FilePlan plan, Input input, Outputs outputs, FailedRecords failures, Progress progress) {
        this.pipeline = pipeline;
        this.plan = plan;
        this.input = input;
        this.outputs = outputs;
        this.failures = failures;
        this.progress = progress;
        writer = outputs.writerFor(plan.output());
    }

    /** A started context, with the route that takes an exchange for each block. */
    static CamelContext startCamel() {
        CamelContext context = new DefaultCamelContext();
        try {
            RouteBuilder.addRoutes(
                    context,
                    routes -> routes.from(BLOCKS)
                            .errorHandler(routes.noErrorHandler())
                            .streamCache(false)
                            .process(exchange -> exchange.getMessage()
                                    .getMandatoryBody(Processor.class)
                                    .process(exchange)));
        } catch (Exception failure) {
            throw RuntimeCamelException.wrapRuntimeCamelException(failure);
        }
        context.start();
        return context;
    }

    /** Runs the pass. The second argument has the right inputs of its joins read, by the reader that it is given. */
    void run(CamelContext context, Consumer<BiConsumer<FilePlan, Input>> rightInputs) {
        Flow flow = retriesOnly(plan.flow());
        ProducerTemplate camel = context.createProducerTemplate();
        Tally meters = Tallies.of(pipeline, flow, context);
        if (flow.isKeyed()) {
            new KeyedPass(
                            pipeline,
                            plan,
                            new Batch(plan, writer),
                            this::write,
                            outputs,
                            failures,
                            progress.console,
                            context)
                    .run(flow, meters, rightInputs, input);
            return;
        }
        FlowRunner runner =
                new FlowRunner(pipeline, flow, meters, context, new Endpoints(context, pipeline, new Faults()));
        runner.start();
        // Calls overlap within a block. A second block would go past their limit, and on past a failure.
        for (int index = 0; index < (flow.hasCalls() ? 1 : THREADS); index++) {
            Thread thread = new Thread(() -> work(new Batch(plan, writer), runner, camel), "transform-" + index);
            // After a failure, one may still be waiting for standard input.
            thread.setDaemon(true);
            thread.start();
        }
        try {
            done.join();
        } catch (CompletionException wrapped) {
            // A call's endpoint may fail in any way.
            throw wrapped.getCause() instanceof Stop || flow.hasCalls() ? Stop.of(wrapped) : wrapped;
        }
    }

    /** Camel retries a record on the spot. What follows a final failure must wait for its turn, to keep the order. */
    private static Flow retriesOnly(Flow flow) {
        return flow.withPolicies(policy -> new ErrorPolicy(OnFailure.FAIL, policy.retries(), null, policy.place()));
    }

    private void work(Batch batch, FlowRunner runner, ProducerTemplate camel) {
        while (!done.isDone()) {
            CompletableFuture<@Nullable Void> before;
            CompletableFuture<@Nullable Void> mine = new CompletableFuture<>();
            boolean more = false;
            Throwable problem = null;
            synchronized (readTurn) {
                before = lastWrite;
                if (before == null) {
                    return;
                }
                try {
                    more = input.reader().fill(batch.block);
                } catch (InputException | RuntimeException | Error failure) {
                    problem = failure;
                }
                lastWrite = more ? mine : null;
            }
            batch.turn = before::join;
            if (more) {
                problem = transform(batch, runner, camel);
            }
            before.join();
            try {
                finishTurn(batch, more, problem);
            } catch (RuntimeException | Error failure) {
                done.completeExceptionally(failure);
            }
            mine.complete(null);
        }
    }

    private @Nullable Throwable transform(Batch batch, FlowRunner runner, ProducerTemplate camel) {
        RecordRunner counting = (record, ahead, exchange, delivery) -> {
            boolean delivered = runner.run(record, ahead, exchange, delivery);
            batch.count(delivered ? Tally.Outcome.PASSED : Tally.Outcome.FILTERED, true);
            return delivered;
        };
        try {
            camel.sendBody(BLOCKS, (Processor) exchange -> {
                try {
                    batch.transform(plan, input.rows(), counting, exchange, failures::handles);
                } catch (TransformException last) {
                    batch.failCurrent(last);
                }
            });
            return null;
        } catch (RuntimeException | Error failure) {
            return failure;
        }
    }

    private void finishTurn(Batch batch, boolean more, @Nullable Throwable problem) {
        if (done.isDone()) {
            return;
        }
        if (problem instanceof InputException unreadable) {
            throw input.stop(unreadable);
        } else if (problem != null) {
            done.completeExceptionally(problem);
        } else if (more) {
            write(batch);
        } else {
            done.complete(null);
        }
    }

    private void write(Batch batch) {
        try {
            writePieces(batch);
        } finally {
            outputs.flush();
        }
        progress.update();
    }

    private void writePieces(Batch batch) {
        int start = 0;
        for (Batch.Piece piece : batch.pieces) {
            if (piece.end() > start) {
                Sink sink = piece.destination() == null
                        ? outputs.file(plan.output(), plan.writes())
                        : outputs.topic(piece.destination(), plan.writes());
                sink.write(batch.lines, start, piece.end());
            }
            start = piece.end();
            piece.toSend().forEach(record -> requireNonNull(outputs.kafka()).send(record, plan.sendsTo()));
            progress.counts.written.add(piece.written());
            progress.counts.filtered.add(piece.filtered());
            progress.counts.merged.add(piece.merged());
            if (piece.failure() != null) {
                progress.counts.failed.increment();
                if (!failures.handle(piece.failure())) {
                    progress.counts.unhandled.increment();
                }
            }
        }
    }
}
