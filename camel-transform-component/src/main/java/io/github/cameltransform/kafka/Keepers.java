package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.state.StateException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The keyed states that one client's records reach. Each is saved once a poll, with the offsets and without the records
 * from the first that failed. A state's monitor is always taken before this object's.
 */
final class Keepers {
    private static final Logger LOG = LoggerFactory.getLogger(Keepers.class);

    private final Consumer<?, ?> client;
    private final Cluster cluster;
    private final int consumers;
    private final Set<StateKeeper> known = new CopyOnWriteArraySet<>();
    private final Set<StateKeeper> checked = ConcurrentHashMap.newKeySet();
    private final Map<String, String> topicIds = new ConcurrentHashMap<>();
    private final Map<StateKeeper, Turn> turns = new LinkedHashMap<>();
    private volatile @Nullable Assignment assignment;
    private boolean toldOfReplay;

    /** The first instance goes on when a second one joins: that one finds that it never had every partition. */
    private volatile boolean hadAll;

    /** A state's part in one poll. */
    private final class Turn {
        private final FlowState state;
        private final Map<String, Map<Integer, Long>> saved = new HashMap<>();

        /** Two numbers for each record that joined: its index, and the ledger's mark before it. */
        private int[] marks = new int[256];

        private int used;

        Turn(FlowState state) {
            this.state = state;
        }

        boolean has(ConsumerRecord<?, ?> record) {
            return record.offset()
                    < saved.computeIfAbsent(record.topic(), _ -> new HashMap<>())
                            .computeIfAbsent(record.partition(), partition -> savedOffset(record.topic(), partition));
        }

        private long savedOffset(String topic, int partition) {
            return Long.parseLong(requireNonNullElse(state.note(noteName("offset", topic, partition)), "0"));
        }

        void mark(int index) {
            marks = used < marks.length ? marks : Arrays.copyOf(marks, used * 2);
            marks[used++] = index;
            marks[used++] = state.ledger().mark();
        }

        void undoFrom(int index) {
            for (int position = 0; position < used; position += 2) {
                if (marks[position] >= index) {
                    state.ledger().rollBack(marks[position + 1]);
                    return;
                }
            }
        }

        void note(TopicPartition partition, long next) {
            if (next > savedOffset(partition.topic(), partition.partition())) {
                state.note(noteName("offset", partition.topic(), partition.partition()), next);
            }
        }
    }

    /** @param found the states that are known to be in the route; others make themselves known with their first record */
    Keepers(Consumer<?, ?> client, Cluster cluster, int consumers, Collection<StateKeeper> found) {
        this.client = client;
        this.cluster = cluster;
        this.consumers = consumers;
        known.addAll(found);
    }

    boolean isEmpty() {
        return known.isEmpty();
    }

    /** A topic that is made anew starts its offsets again, so they go by its id. */
    private String noteName(String what, String topic, int partition) {
        return what + " " + topic + " " + topicIds.computeIfAbsent(topic, cluster::topicId) + " " + partition;
    }

    /** Before a poll's records enter: checks the states against the group, if that has changed. */
    void check() {
        int generation = client.groupMetadata().generationId();
        Assignment last = assignment;
        if (generation < 0 && client.assignment().isEmpty()) {
            return;
        }
        if (last == null || last.generation() != generation) {
            Assignment now = Assignment.of(client, cluster.patience());
            if (hadAll && now.isShared() && !known.isEmpty()) {
                LOG.warn(
                        "Another consumer has joined the group {}, and has {} of its {} partitions. A keyed pipeline runs as one instance: stop the other one, or run both with engine: kafka-streams.",
                        client.groupMetadata().groupId(),
                        now.allPartitions() - now.partitions(),
                        now.allPartitions());
            }
            hadAll |= !now.isShared() && now.partitions() > 0;
            assignment = now;
            checked.clear();
            topicIds.clear();
        }
        for (StateKeeper keeper : known) {
            if (!checked.contains(keeper)) {
                synchronized (keeper) {
                    check(keeper);
                }
            }
        }
    }

    private void check(StateKeeper keeper) {
        Assignment now = requireNonNull(assignment);
        if (consumers > 1) {
            throw new StateException("a route with a keyed step has one consumer: remove consumersCount");
        }
        if (now.isShared() && !hadAll) {
            throw new StateException(
                    "another instance is reading this topic in the same group, and this one was given only "
                            + now.partitions() + " of its " + now.allPartitions()
                            + " partitions. The state of a keyed pipeline is"
                            + " local, so it runs as one instance: stop the other one before you start this one. To run it on several, use engine: kafka-streams, or --engine kafka-streams");
        }
        if (!client.subscription().containsAll(keeper.joinedTopics())) {
            throw new StateException("a join needs its route to read both inputs: add "
                    + String.join(",", keeper.joinedTopics()) + " to the topics of transform-topic:, after a comma");
        }
        now.stamps()
                .check(
                        keeper.state(),
                        known.stream().map(other -> other.state().id()).collect(Collectors.toSet()));
        checked.add(keeper);
        keeper.setReading(true);
    }

    /** See {@link StateKeeper.Place#join}. */
    StateKeeper.Joining join(StateKeeper keeper, PendingSends.Ticket ticket, ConsumerRecord<?, ?> record) {
        synchronized (this) {
            Turn turn = turns.get(keeper);
            if (turn != null || !ticket.isCurrent()) {
                return turn == null ? StateKeeper.Joining.TOO_LATE : enter(turn, ticket, record);
            }
        }
        known.add(keeper);
        if (!checked.contains(keeper)) {
            try {
                check(keeper);
            } catch (StateException refused) {
                // The route's error handler must not make a dead letter of every record.

                ticket.fail(refused);
                throw refused;
            }
        }
        keeper.takeTurn();
        synchronized (this) {
            if (!ticket.isCurrent()) {
                keeper.endTurn();
                return StateKeeper.Joining.TOO_LATE;
            }
            Turn turn = new Turn(keeper.state());
            turns.put(keeper, turn);
            return enter(turn, ticket, record);
        }
    }

    private StateKeeper.Joining enter(Turn turn, PendingSends.Ticket ticket, ConsumerRecord<?, ?> record) {
        if (!ticket.isCurrent()) {
            return StateKeeper.Joining.TOO_LATE;
        }
        if (turn.has(record)) {
            if (!toldOfReplay) {
                toldOfReplay = true;
                LOG.info(
                        "Skipping records of the topic {} that the state in {} has had already",
                        record.topic(),
                        requireNonNullElse(turn.state.folder(), "memory"));
            }
            return StateKeeper.Joining.REPLAYED;
        }
        turn.mark(ticket.index());
        return StateKeeper.Joining.JOINED;
    }

    /** Saves the changes of so many of the poll's records, with the offsets that come next. */
    void save(Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> polled, int done) {
        // The last first: after a crash in between, a record must still get past the states that lie before one that
        // lacks it.
        for (Map.Entry<StateKeeper, Turn> entry = lastTurn(); entry != null; entry = lastTurn()) {
            Turn turn = entry.getValue();
            synchronized (entry.getKey()) {
                turn.undoFrom(done);
                entry.getKey().keep(done);
                if (done > 0) {
                    Offsets.next(polled, done).forEach(turn::note);
                    Map<String, Long> times = entry.getKey().joinedTopics().isEmpty()
                            ? Map.of()
                            : noteTimes(turn.state, InputTimes.of(polled, done));
                    requireNonNull(assignment).stamps().save(turn.state);
                    entry.getKey().advance(times);
                }
                end(entry.getKey());
            }
        }
    }

    private Map<String, Long> noteTimes(FlowState state, Map<TopicPartition, Long> reached) {
        Function<TopicPartition, String> name = partition -> noteName("time", partition.topic(), partition.partition());
        reached.forEach((partition, time) -> state.note(name.apply(partition), time));
        return InputTimes.least(requireNonNull(assignment).all(), partition -> state.note(name.apply(partition)));
    }

    /** Whether a state that this poll has changed asks it to take no more records. */
    synchronized boolean areFull() {
        for (StateKeeper keeper : turns.keySet()) {
            if (keeper.isFull()) {
                return true;
            }
        }
        return false;
    }

    /** Undoes whatever has not been saved. */
    void abort() {
        save(Map.of(), 0);
    }

    private synchronized Map.@Nullable Entry<StateKeeper, Turn> lastTurn() {
        return turns.entrySet().stream().reduce((earlier, later) -> later).orElse(null);
    }

    private synchronized void end(StateKeeper keeper) {
        turns.remove(keeper);
        keeper.endTurn();
    }

    /** For the offsets that are committed now. */
    String metadata() {
        Assignment now = assignment;
        return now == null ? "" : now.stamps().metadata();
    }

    /** Sends the saved results, and gives the reason if some are left. */
    @Nullable
    Exception deliver() {
        try {
            for (StateKeeper keeper : checked) {
                synchronized (keeper) {
                    keeper.deliver();
                }
            }
            return null;
        } catch (Exception failure) {
            return failure;
        }
    }

    void finish() {
        try {
            for (StateKeeper keeper : known) {
                synchronized (keeper) {
                    keeper.finish();
                }
            }
        } catch (Exception failure) {
            throw new StateException("the open groups were not all released: " + failure.getMessage(), failure);
        }
    }
}
