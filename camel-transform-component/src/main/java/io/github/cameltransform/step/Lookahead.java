package io.github.cameltransform.step;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.group.GroupKeys;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Has the calls of a poll or a block overlap. While the source takes its records through the engine one by one, those
 * that come next go through the chain's calls on other threads. Their outcomes wait until it is their turn, so order,
 * error policies and commits are as they would be without it. It is for one thread at a time.
 */
public final class Lookahead implements AutoCloseable {
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "transform-call");
        thread.setDaemon(true);
        return thread;
    });

    /**
     * A chain that has calls.
     *
     * @param calls for each step up to the last that calls, whether it will for a record
     */
    public record Plan(Chain chain, List<Condition> calls, Calling calling) {}

    private final IntFunction<@Nullable TransformRecord> records;
    private final ArrayDeque<Journey> ahead = new ArrayDeque<>();
    private final Set<String> keysInFlight = new HashSet<>();
    private Predicate<TransformRecord> leftOut = record -> false;
    private int inFlight;
    private int current = -1;
    private int taken = -1;
    private int next;
    private int lastCalled = -1;

    /** Looks ahead in the records that the function gives by their index. Null or an exception is as far as it sees. */
    public Lookahead(IntFunction<@Nullable TransformRecord> records) {
        this.records = records;
    }

    /** Names the records that will not come to the chain. */
    public void leaveOut(Predicate<TransformRecord> others) {
        leftOut = others;
    }

    /** Says whose turn it is. */
    public void moveTo(int index) {
        current = index;
    }

    /** Whether a call has been made for this record or a later one, which a source that stopped here would repeat. */
    public boolean hasCalledFrom(int index) {
        return index <= lastCalled;
    }

    /** What the chain gives for the record whose turn it is. A second attempt for that record starts afresh. */
    public @Nullable TransformRecord apply(Plan plan, TransformRecord record) {
        if (taken == current) {
            return plan.chain.apply(record);
        }
        taken = current;
        while (!ahead.isEmpty() && ahead.getFirst().index < current) {
            ahead.removeFirst().land();
        }
        if (ahead.isEmpty() || ahead.getFirst().index > current) {
            ahead.addFirst(new Journey(plan, current, record));
            next = Math.max(next, current + 1);
        }
        // The last may have been held back by its key.
        while (ahead.getLast().depart() && inFlight < plan.calling.concurrency()) {
            if (!addNext(plan)) {
                break;
            }
        }
        return ahead.removeFirst().finish();
    }

    private boolean addNext(Plan plan) {
        try {
            TransformRecord upcoming = records.apply(next);
            if (upcoming != null && !leftOut.test(upcoming)) {
                ahead.addLast(new Journey(plan, next, upcoming));
            }
            next += upcoming == null ? 0 : 1;
            return upcoming != null;
        } catch (RuntimeException unreadable) {
            // The source meets this again, in that record's turn.
            return false;
        }
    }

    /** Gives up the calls whose turn has not come. */
    @Override
    public void close() {
        ahead.forEach(Journey::cancel);
        ahead.clear();
    }

    /** One record's way through the chain. Where it ended is told to the chain's tally only in its turn. */
    private final class Journey implements Tally {
        final int index;
        private final Plan plan;
        private @Nullable TransformRecord record;
        private int step;
        private @Nullable RuntimeException failure;
        private @Nullable Outcome outcome;
        private String endedAt = "";
        private @Nullable String key;
        private @Nullable Future<?> flight;

        /** Goes as far as the first call, so that only records which need one take a thread and a place in flight. */
        Journey(Plan plan, int index, TransformRecord record) {
            this.plan = plan;
            this.index = index;
            this.record = record;
            advance(false);
        }

        private boolean isUnderWay() {
            return failure == null && outcome == null && step < plan.calls.size();
        }

        private void advance(boolean mayCall) {
            try {
                while (isUnderWay() && (mayCall || !willCall())) {
                    record = plan.chain.applyOne(step++, requireNonNull(record), this);
                }
                if (!mayCall
                        && isUnderWay()
                        && plan.calling.forEffect()
                        && requireNonNull(record).key() != null) {
                    key = GroupKeys.of(record.key());
                }
            } catch (RuntimeException thrown) {
                failure = thrown;
            }
        }

        private boolean willCall() {
            try {
                return plan.calls.get(step).test(requireNonNull(record));
            } catch (TransformException _) {
                // The step itself fails in the same way, and under its name.
                return false;
            }
        }

        /** Starts the calls, if there are any. False, if an earlier record with this key is in flight. */
        boolean depart() {
            if (flight != null || !isUnderWay()) {
                return true;
            } else if (key != null && !keysInFlight.add(key)) {
                return false;
            }
            flight = THREADS.submit(() -> advance(true));
            inFlight++;
            lastCalled = Math.max(lastCalled, index);
            return true;
        }

        void land() {
            if (flight == null) {
                return;
            }
            try {
                flight.get();
            } catch (InterruptedException stopped) {
                cancel();
                Thread.currentThread().interrupt();
                throw new CancellationException("a call was interrupted");
            } catch (ExecutionException wrapped) {
                throw (Error) requireNonNull(wrapped.getCause());
            } finally {
                inFlight--;
                keysInFlight.remove(key);
            }
        }

        void cancel() {
            if (flight != null) {
                flight.cancel(true);
            }
        }

        @Nullable
        TransformRecord finish() {
            land();
            if (failure != null) {
                throw failure;
            } else if (outcome == null) {
                return plan.chain.applyFrom(step, requireNonNull(record));
            }
            plan.chain.tally.count(endedAt, outcome);
            return record;
        }

        @Override
        public void count(String name, Outcome reached, @Nullable String releasedBy) {
            endedAt = name;
            outcome = reached;
        }
    }
}
