package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.format.InputException;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.route.KeyedRunner;
import io.github.cameltransform.route.RecordRunner;
import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.state.StateException;
import io.github.cameltransform.step.Tally;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.support.DefaultExchange;

/**
 * Takes one input through a flow that has keyed steps, a block at a time and in order. State from a file is saved only
 * when the whole run has succeeded, so that it can simply be run again. Standard input cannot be, and may never end: its
 * state is saved after each block has been written, unless the output holds its blocks back until the end.
 */
final class KeyedPass implements KeyedRunner.Releases {
    private static final long TICK_MILLIS = 100;

    /** A join may give any number of results for one block. */
    private static final int MOST_UNWRITTEN_BYTES = 4 << 20;

    private final Pipeline pipeline;
    private final FilePlan plan;
    private final Batch batch;
    private final Consumer<Batch> writer;
    private final Outputs outputs;
    private final FailedRecords failures;
    private final Console console;
    private final CamelContext context;
    private final FlowState state;
    private final long start = System.currentTimeMillis();
    private final ExecutorService reader = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "transform-input");
        // After a failure, it may still be waiting for standard input.
        thread.setDaemon(true);
        return thread;
    });
    private FilePlan reading;

    KeyedPass(
            Pipeline pipeline,
            FilePlan plan,
            Batch batch,
            Consumer<Batch> writer,
            Outputs outputs,
            FailedRecords failures,
            Console console,
            CamelContext context) {
        this.failures = failures;
        this.pipeline = pipeline;
        this.plan = plan;
        this.reading = plan;
        this.batch = batch;
        this.writer = writer;
        this.outputs = outputs;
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

    /** The right inputs of joins are read first, so that results come in the order of the left one. */
    void run(Flow flow, Tally meters, Consumer<BiConsumer<FilePlan, Input>> rightInputs, Input input) {
        Tally counts = (step, outcome, releasedBy) -> batch.count(outcome, releasedBy == null);
        boolean succeeded = false;
        try (KeyedRunner runner = new KeyedRunner(pipeline, flow, state, true, counts.and(meters), this, context)) {
            runner.start();
            Map<String, Long> rightTimes = new HashMap<>();
            rightInputs.accept((right, records) -> {
                String topic = requireNonNull(right.topicName());
                rightTimes.put(
                        topic,
                        read(
                                right,
                                records,
                                runner,
                                (record, ahead, exchange, delivery) -> runner.runRight(topic, record, exchange)));
            });
            runner.releasing().endRightInputs();
            long leftTime = read(plan, input, runner, runner::run);
            // Not before, so that the result does not depend on the order within a file.
            runner.releasing().advance(leftTime, topic -> rightTimes.getOrDefault(topic, Long.MIN_VALUE));
            try {
                runner.releasing().finish(console::say);
            } catch (TransformException failure) {
                if (failures.handles(failure)) {
                    throw failure;
                }
                // So that it is counted. Writing it stops the run.
                batch.fail(new byte[0], null, failure);
                write();
            }
            if (state.folder() != null) {
                runner.settle();
                if (!waitsForOutput()) {
                    state.ledger().commit();
                }
            }
            succeeded = true;

        } catch (Exception failure) {
            throw Stop.of(failure);
        } finally {
            reader.shutdown();
            if (waitsForOutput()) {
                outputs.hold(state, succeeded);
            } else {
                state.close();
            }
        }
    }

    private boolean waitsForOutput() {
        return state.folder() != null && outputs.holdsBack(plan.output());
    }

    /** Takes one input through, and gives the time of its last record. */
    private long read(FilePlan source, Input input, KeyedRunner runner, RecordRunner entry) {
        reading = source;
        failures.reading(source, input.name());
        long[] time = {Long.MIN_VALUE};
        RecordRunner timed = (record, ahead, exchange, delivery) -> {
            time[0] = requireNonNullElse(record.eventTime(), time[0]);
            return entry.run(record, ahead, exchange, delivery);
        };
        try {
            while (awaitBlock(reader.submit(() -> input.reader().fill(batch.block)), runner)) {
                transformBlock(runner, timed, input);
            }
            return time[0];
        } catch (ExecutionException wrapped) {
            throw wrapped.getCause() instanceof InputException unreadable ? input.stop(unreadable) : Stop.of(wrapped);
        } catch (Exception failure) {
            throw Stop.of(failure);
        }
    }

    /** What came before a record that stops the run is written, and saved, as if the block had ended there. */
    private void transformBlock(KeyedRunner runner, RecordRunner entry, Input input) throws Exception {
        try {
            try {
                batch.transform(reading, input.rows(), entry, new DefaultExchange(context), failures::handles);
            } finally {
                runner.catchUp();
            }
        } catch (TransformException failure) {
            pause();
            batch.failCurrent(failure);
        } catch (StateException failure) {
            // Not saved, as the store may be what has failed.
            write();
            throw new Stop(Stop.FAILED, input.name() + ":" + batch.currentLine() + ": " + failure.getMessage());
        }
        pause();
    }

    /** A group is idle only while the input makes us wait. So the result for a file does not depend on the machine's speed. */
    private boolean awaitBlock(Future<Boolean> block, KeyedRunner runner) throws Exception {
        while (reading.input() == null || !Files.isRegularFile(reading.input())) {
            try {
                return block.get(TICK_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException waiting) {
                while (runner.releasing()
                        .tick(start, failure -> console.say("an idle group stays open: " + failure.getMessage()))) {
                    pause();
                }
            }
        }
        return block.get();
    }

    @Override
    public void deliver(TransformRecord result) {
        batch.deliver(result);
        if (batch.lines.size() > MOST_UNWRITTEN_BYTES) {
            write();
        }
    }

    @Override
    public KeyedRunner.Origin current() {
        int index = batch.current();
        return new KeyedRunner.Origin() {
            @Override
            public void deliver(TransformRecord result) {
                KeyedPass.this.deliver(result);
            }

            @Override
            public Exchange exchangeFor(TransformRecord released) {
                return KeyedPass.this.exchangeFor(released);
            }

            @Override
            public boolean handles(TransformRecord released, TransformException failure) {
                int present = batch.current();
                batch.moveTo(index);
                boolean handled = KeyedPass.this.handles(released, failure);
                // Otherwise the run stops, and at that record.
                batch.moveTo(handled ? present : index);
                return handled;
            }
        };
    }

    @Override
    public boolean handles(TransformRecord released, TransformException failure) {
        if (!failures.handles(failure)) {
            return false;
        }
        JsonWriter line = new JsonWriter(256);
        plan.reads().write(released, line);
        batch.fail(line.toString().stripTrailing().getBytes(UTF_8), released, failure);
        return true;
    }

    /** Dead letters are the command's own work here. */
    @Override
    public Exchange exchangeFor(TransformRecord released) {
        return new DefaultExchange(context);
    }

    @Override
    public void pause() {
        write();
        if (reading.input() == null && state.folder() != null && !waitsForOutput()) {
            state.ledger().commit();
        } else {
            state.ledger().accept();
        }
    }

    private void write() {
        batch.endPiece(null);
        writer.accept(batch);
        batch.clear();
    }
}
