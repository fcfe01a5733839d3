package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.format.InputException;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.route.KeyedRunner;
import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.state.StateException;
import io.github.cameltransform.step.Tally;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultExchange;

/**
 * Takes one input through a flow that has keyed steps, a block at a time and in order. State from a file is saved only
 * when the whole run has succeeded, so that it can simply be run again. Standard input cannot be, and may never end: its
 * state is saved after each block has been written.
 */
final class KeyedPass implements KeyedRunner.Releases {
    private static final long TICK_MILLIS = 100;

    private final Pipeline pipeline;
    private final FilePlan plan;
    private final Batch batch;
    private final Consumer<Batch> writer;
    private final FailedRecords failures;
    private final Console console;
    private final CamelContext context;
    private final FlowState state;

    KeyedPass(
            Pipeline pipeline,
            FilePlan plan,
            Consumer<Batch> writer,
            FailedRecords failures,
            Console console,
            CamelContext context) {
        this.failures = failures;
        this.pipeline = pipeline;
        this.plan = plan;
        this.batch = new Batch(plan);
        this.writer = writer;
        this.console = console;
        this.context = context;
        Path folder = pipeline.state().folder();
        try {
            state = folder == null
                    ? FlowState.scratch()
                    : FlowState.inFolder(folder, pipeline.keyedOrdinal(plan.flow()));
        } catch (StateException refused) {
            throw Stop.of(refused);
        }
    }

    void run(Flow flow, Tally meters, Input input) {
        ExecutorService reader = Executors.newSingleThreadExecutor(task -> {
            Thread thread = new Thread(task, "transform-input");
            // After a failure, it may still be waiting for standard input.
            thread.setDaemon(true);
            return thread;
        });
        Tally counts = (step, outcome, releasedBy) -> batch.count(outcome, releasedBy == null);
        try (state;
                KeyedRunner runner = new KeyedRunner(pipeline, flow, state, true, counts.and(meters), this, context)) {
            runner.start();
            long start = System.currentTimeMillis();
            while (awaitBlock(reader.submit(() -> input.reader().fill(batch.block)), runner, start)) {
                transformBlock(runner, input);
            }
            runner.finish(console::say);
            if (state.folder() != null) {
                runner.settle();
                state.ledger().commit();
            }

        } catch (ExecutionException wrapped) {
            throw wrapped.getCause() instanceof InputException unreadable ? input.stop(unreadable) : Stop.of(wrapped);
        } catch (Exception failure) {
            throw Stop.of(failure);
        } finally {
            reader.shutdown();
        }
    }

    /** What came before a record that stops the run is written, and saved, as if the block had ended there. */
    private void transformBlock(KeyedRunner runner, Input input) throws Exception {
        try {
            batch.transform(runner::run, new DefaultExchange(context), failures::handles);
        } catch (TransformException failure) {
            pause();
            batch.failCurrent(failure);
        } catch (StateException failure) {
            // Not saved, as the store may be what has failed.
            batch.endPiece(null);
            writer.accept(batch);
            throw new Stop(Stop.FAILED, input.name() + ":" + batch.currentLine() + ": " + failure.getMessage());
        }
        pause();
    }

    /** A group is idle only while the input makes us wait. So the result for a file does not depend on the machine's speed. */
    private boolean awaitBlock(Future<Boolean> block, KeyedRunner runner, long start) throws Exception {
        while (plan.input() == null || !Files.isRegularFile(plan.input())) {
            try {
                return block.get(TICK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException waiting) {
                while (runner.tick(
                        start, failure -> console.say("an idle group stays open: " + failure.getMessage()))) {
                    pause();
                }
            }
        }
        return block.get();
    }

    @Override
    public void deliver(TransformRecord result) {
        batch.deliver(result);
    }

    @Override
    public boolean handles(TransformRecord released, TransformException failure) {
        if (!failures.handles(failure)) {
            return false;
        }
        JsonWriter line = new JsonWriter(256);
        plan.reads().write(released, line);
        batch.fail(line.toString().stripTrailing().getBytes(UTF_8), failure);
        return true;
    }

    /** Dead letters are the command's own work here. */
    @Override
    public Exchange exchangeFor(TransformRecord released) {
        return new DefaultExchange(context);
    }

    @Override
    public void pause() {
        batch.endPiece(null);
        writer.accept(batch);
        batch.clear();
        if (plan.input() == null && state.folder() != null) {
            state.ledger().commit();
        } else {
            state.ledger().accept();
        }
    }
}
