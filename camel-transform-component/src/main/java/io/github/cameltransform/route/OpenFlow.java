package io.github.cameltransform.route;

import io.github.cameltransform.kafka.StateKeeper;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.state.StateException;
import java.io.Flushable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.camel.Exchange;
import org.apache.camel.RuntimeCamelException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A keyed flow while it runs in a route: its state, and whose turn it is to use that. A poll has the turn from its first
 * record to its transaction. Anyone else holds the monitor, while no poll has the turn.
 */
final class OpenFlow implements StateKeeper, KeyedRunner.Releases {
    private static final Logger LOG = LoggerFactory.getLogger(OpenFlow.class);
    private static final long RETRY_MILLIS = 1000;
    private static final long COMPLAINT_MILLIS = 30_000;

    /** A poll that has released so many takes no more records, as they are all on the heap. */
    private static final int FULL = 50_000;

    /** A result that came after later records had changed the state. Undoing those must not take it along. */
    private record Late(int index, TransformRecord result) {}

    final KeyedRunner runner;
    final Outbox outbox;
    private final String name;
    private final List<String> joinedTopics;
    private final @Nullable String inputTopic;
    private final boolean discards;
    private final FlowState state;
    private final List<Late> late = new ArrayList<>();
    private final Flushable catchUp = this::catchUp;
    private StateKeeper.@Nullable Place joinedAt;
    private @Nullable Thread turn;
    private boolean closed;
    private boolean busy;
    private boolean used;
    private long nextRetry;
    private long nextComplaint;
    private volatile long readingSince = System.currentTimeMillis();

    OpenFlow(
            String name,
            Flow flow,
            FlowState state,
            Outbox outbox,
            Function<KeyedRunner.Releases, KeyedRunner> runner) {
        this.name = name;
        joinedTopics = flow.joinedTopics();
        inputTopic = Address.topicName(flow.input());
        discards = flow.endsInEffect();
        this.state = state;
        this.outbox = outbox;
        this.runner = runner.apply(this);
        state.ledger().commit();
        this.runner.start();
    }

    /** Work on the state. It is told whether it is part of a poll; if not, it must save its changes. */
    interface Work {
        void run(boolean inPoll) throws Exception;
    }

    /** Does the work for a record, unless the state has had that record. */
    synchronized boolean work(StateKeeper.@Nullable Place place, Work work) throws Exception {
        if (busy) {
            throw new StateException("the pipeline " + name + " is called from its own output; put a queue in between");
        }
        Joining joining = place == null ? Joining.TOO_LATE : place.join(this);
        if (joining == Joining.REPLAYED) {
            return false;
        }
        // A poll's own thread would wait for ever.
        boolean inPoll = joining == Joining.JOINED || Thread.currentThread().equals(turn);
        if (!inPoll) {
            awaitTurn();
        }
        busy = true;
        used |= joining == Joining.JOINED;
        joinedAt = joining == Joining.JOINED ? place : null;
        try {
            work.run(inPoll);
            return true;
        } finally {
            busy = false;
            joinedAt = null;
        }
    }

    private synchronized void awaitTurn() {
        try {
            while (turn != null) {
                wait();
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new StateException("the pipeline " + name + " was interrupted", stopped);
        }
        if (closed) {
            throw new StateException("the pipeline " + name + " has stopped");
        }
    }

    @Override
    public FlowState state() {
        return state;
    }

    @Override
    public synchronized void takeTurn() {
        awaitTurn();
        turn = Thread.currentThread();
    }

    @Override
    public synchronized void endTurn() {
        turn = null;
        notifyAll();
    }

    /** Only a poll knows all the partitions of both inputs, without which nothing could expire. */
    void requirePoll() {
        if (joinedAt == null) {
            throw new StateException("the pipeline " + name
                    + " has a join, so its route must read both inputs on one thread, with from(\"transform-topic:LEFT,"
                    + String.join(",", joinedTopics()) + "\")");
        }
    }

    @Override
    public List<String> joinedTopics() {
        return joinedTopics;
    }

    /** Whether a topic is a join's right input, and not the flow's own as well. */
    boolean isRightOnly(@Nullable String topic) {
        return topic != null && joinedTopics.contains(topic) && !topic.equals(inputTopic);
    }

    @Override
    public void advance(Map<String, Long> times) {

        long left = times.keySet().stream()
                .filter(topic -> !isRightOnly(topic))
                .mapToLong(times::get)
                .min()
                .orElse(Long.MIN_VALUE);
        runner.releasing().advance(left, topic -> times.getOrDefault(topic, Long.MIN_VALUE));
    }

    @Override
    public boolean isFull() {
        return outbox.size() + late.size() >= FULL;
    }

    @Override
    public KeyedRunner.@Nullable Origin current() {
        StateKeeper.Place place = joinedAt;
        if (place == null || !place.flushLater(catchUp)) {
            return null;
        }
        return new KeyedRunner.Origin() {
            @Override
            public void deliver(TransformRecord result) {
                late.add(new Late(place.index(), result));
            }

            @Override
            public boolean handles(TransformRecord released, TransformException failure) {
                return false;
            }

            @Override
            public Exchange exchangeFor(TransformRecord released) {
                return OpenFlow.this.exchangeFor(released, place);
            }

            @Override
            public void fail(Exception cause) {
                place.fail(cause);
            }
        };
    }

    private void catchUp() {
        try {
            work(null, inPoll -> runner.catchUp());
        } catch (Exception failure) {
            throw RuntimeCamelException.wrapRuntimeException(failure);
        }
    }

    @Override
    public void keep(int done) {
        runner.forgetWaiting();
        List<Late> results = List.copyOf(late);
        late.clear();
        results.stream().filter(result -> result.index < done).forEach(result -> deliver(result.result));
    }

    @Override
    public void deliver() throws Exception {
        work(null, inPoll -> outbox.deliver());
    }

    @Override
    public void setReading(boolean reading) {
        readingSince = reading ? Math.min(readingSince, System.currentTimeMillis()) : Long.MAX_VALUE;
    }

    @Override
    public void finish() throws Exception {
        work(null, inPoll -> runner.releasing().finish(report -> LOG.warn("The pipeline {}, {}", name, report)));
    }

    @Override
    public void deliver(TransformRecord result) {
        if (!discards) {
            outbox.add(result);
        }
    }

    @Override
    public boolean handles(TransformRecord released, TransformException failure) {
        return false;
    }

    @Override
    public Exchange exchangeFor(TransformRecord released) {
        return exchangeFor(released, joinedAt);
    }

    private Exchange exchangeFor(TransformRecord released, StateKeeper.@Nullable Place releasedAt) {
        Exchange exchange = outbox.exchangeFor(released);
        if (releasedAt != null) {
            releasedAt.describeIn(exchange.getMessage());
        }
        return exchange;
    }

    @Override
    public void pause() throws Exception {
        state.ledger().commit();
        outbox.deliver();
    }

    /** Releases idle groups, and sends what an earlier run or a failed send has left. Says whether there is more to do. */
    synchronized boolean tick() {
        boolean[] more = {false};
        boolean idle = !used;
        try {
            if (!closed && System.currentTimeMillis() >= nextRetry) {
                work(null, inPoll -> {
                    more[0] = runner.releasing()
                            .tick(
                                    readingSince,
                                    failure -> complain("cannot release an idle group, which stays open", failure));
                    // While records come, their own transactions do this.
                    if (idle || more[0] || outbox.size() > 0) {
                        pause();
                    }
                });
            }
        } catch (Exception failure) {
            nextRetry = System.currentTimeMillis() + RETRY_MILLIS;
            // A look ends at its next poll, which meets the same failure.
            if (!state.isScratch()) {
                complain("cannot pass on its released groups, and tries again", failure);
            }
            return false;
        } finally {
            used = false;
        }
        return more[0];
    }

    private void complain(String what, Exception failure) {
        if (!closed && System.currentTimeMillis() >= nextComplaint) {
            nextComplaint = System.currentTimeMillis() + COMPLAINT_MILLIS;
            LOG.error("The pipeline {} {}: {}", name, what, failure.getMessage());
        }
    }

    /** For state in memory, whose stop is the end of its input. */
    void endInput() {
        try {
            finish();
            deliver();
        } catch (Exception failure) {
            LOG.error("The pipeline {} cannot pass on all its groups before it stops: {}", name, failure.getMessage());
        }
    }

    synchronized void close() {
        // Counts of a look that was cut short would pass for final ones.
        if (state.folder() == null && !state.isScratch()) {
            endInput();
        }
        try {
            work(null, inPoll -> {
                state.ledger().commit();
                runner.settle();
                state.ledger().commit();
            });
        } catch (Exception failure) {
            LOG.error("The pipeline {} did not stop cleanly: {}", name, failure.getMessage());
        } finally {
            closed = true;
            runner.stop();
            state.close();
        }
    }
}
