package io.github.cameltransform.workbench;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.route.KeyedRunner;
import io.github.cameltransform.state.FlowState;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/** One flow of a trial, on state of its own. A failure is an event, and the next record goes on. */
final class TrialFlow implements KeyedRunner.Releases {
    private final Flow flow;
    private final CamelContext context;
    private final Consumer<Event> observer;
    private final Consumer<TransformRecord> delivery;
    private final BiConsumer<Event.Failed, TransformRecord> deadLetters;
    private final FlowState state = FlowState.scratch();
    private final KeyedRunner runner;

    TrialFlow(
            Pipeline pipeline,
            Flow flow,
            CamelContext context,
            Consumer<Event> observer,
            Consumer<TransformRecord> delivery,
            BiConsumer<Event.Failed, TransformRecord> deadLetters) {
        this.flow = flow.withoutHandOver();
        this.context = context;
        this.observer = observer;
        this.delivery = delivery;
        this.deadLetters = deadLetters;
        Probes probes = new Probes(this.flow, observer);
        runner = new KeyedRunner(pipeline, probes.watchedFlow(), state, true, probes, this, context);
        runner.start();
    }

    void run(Entrance entrance, TransformRecord record) {
        Exchange exchange = new DefaultExchange(context);
        attempt(
                record,
                () -> entrance.right()
                        ? runner.runRight(requireNonNull(entrance.topic()), record, exchange)
                        : runner.run(record, null, exchange, delivery));
    }

    void tick() {
        while (runner.releasing().tick(0, failure -> report(failure, null))) {
            pause();
        }
    }

    void finish(Consumer<String> openGroups) {
        attempt(null, () -> {
            runner.releasing().finish(openGroups);
            return true;
        });
    }

    private void attempt(@Nullable TransformRecord record, Callable<Boolean> work) {
        try {
            work.call();
        } catch (Exception failure) {
            report(failure, record);
        }
        pause();
    }

    private void report(Exception failure, @Nullable TransformRecord record) {
        if (!(failure instanceof TransformException own)) {
            throw RuntimeCamelException.wrapRuntimeException(failure);
        }
        fail(own, record);
        // Each of the groups that have failed at the end.
        Stream.of(own.getSuppressed())
                .filter(TransformException.class::isInstance)
                .forEach(other -> fail((TransformException) other, null));
    }

    /** The record is null where there is none that could be a dead letter. */
    void fail(TransformException cause, @Nullable TransformRecord record) {
        Event.Failed failure = new Event.Failed(flow.stageOf(cause), cause, flow.policyFor(cause));
        observer.accept(failure);
        if (record != null && failure.policy().onFailure() == OnFailure.DEAD_LETTER) {
            deadLetters.accept(failure, record);
        }
    }

    @Override
    public void deliver(TransformRecord result) {
        delivery.accept(result);
    }

    @Override
    public boolean handles(TransformRecord released, TransformException failure) {
        fail(failure, released);
        return true;
    }

    @Override
    public Exchange exchangeFor(TransformRecord released) {
        return new DefaultExchange(context);
    }

    @Override
    public void pause() {
        state.ledger().accept();
    }

    @Override
    public KeyedRunner.@Nullable Origin current() {
        return null;
    }

    void close() {
        runner.stop();
        state.close();
    }
}
