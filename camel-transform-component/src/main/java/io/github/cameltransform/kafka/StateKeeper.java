package io.github.cameltransform.kafka;

import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.step.Lookahead;
import java.io.Flushable;
import java.util.List;
import java.util.Map;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/**
 * Keyed state as a topic's consumer sees it: something that is saved once a poll, together with the offsets. Callers
 * hold its monitor. It names no Kafka class.
 */
public interface StateKeeper {
    /** An endpoint that may have keyed state behind it. */
    interface Owner {
        @Nullable
        StateKeeper keeper();
    }

    /** A record's place in a poll, which travels with its exchange. */
    interface Place {
        String PROPERTY = "CamelTransformPendingSends";

        /** Has the state's next changes saved with this record's poll, if they can be. The caller holds its monitor. */
        Joining join(StateKeeper keeper);

        /** Its number in the poll. */
        int index();

        /** Gives a message the headers that say where the record was read. */
        void describeIn(Message message);

        /** Has an output flushed at the end of the poll. False, if that has passed. */
        boolean flushLater(Flushable output);

        /** The poll's later records, if this node of the route is a pipeline that gets each of them as it was polled. */
        @Nullable
        Lookahead lookahead(@Nullable String node);

        /** Keeps the record from being committed, whatever an error handler makes of it. */
        void fail(Exception cause);
    }

    enum Joining {
        JOINED,
        /** The state has this record already, though Kafka had not heard of it. */
        REPLAYED,
        /** No poll is waiting for this record, so the caller must save it. */
        TOO_LATE
    }

    FlowState state();

    /** Keeps others from the state until {@link #endTurn}. It may wait, and lets go of the monitor meanwhile. */
    void takeTurn();

    void endTurn();

    /** Whether the poll, which has the turn and asks without the monitor, should take no more records. */
    boolean isFull();

    /** So many of the poll's records are about to be saved, and the others are undone. */
    void keep(int done);

    /** The right inputs of its joins. */
    List<String> joinedTopics();

    /** For each topic, the time that every one of its partitions has come to, or {@link Long#MIN_VALUE}. */
    void advance(Map<String, Long> times);

    /** Sends the results that were saved and have not been sent. */
    void deliver() throws Exception;

    /** While no records can come, no group counts as idle. */
    void setReading(boolean reading);

    /** The input has ended. */
    void finish() throws Exception;
}
