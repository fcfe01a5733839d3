package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.step.Lookahead;
import java.io.Flushable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/**
 * The sends of one poll or block. They do not wait for their acknowledgements one by one: whoever began the batch waits
 * for them all at its end, and acknowledges only the records before the first that failed.
 */
public final class PendingSends {
    private static final String PROPERTY = StateKeeper.Place.PROPERTY;

    /** A record of the batch that failed, or whose send did. */
    public record Failure(int index, Exception cause) {
        /** Whether another attempt may well succeed, as when a broker was away. */
        boolean isPassing() {
            return cause instanceof TopicException && cause.getCause() instanceof RetriableException;
        }
    }

    /** A record's place in its batch. It travels with the exchange, also to other threads. */
    public final class Ticket implements StateKeeper.Place {
        private final int index;
        private @Nullable Keepers keepers;
        private @Nullable ConsumerRecord<?, ?> record;
        private @Nullable Upcoming upcoming;

        private Ticket(int index) {
            this.index = index;
        }

        /** Says that the record was polled, and is the one that its poll now waits for. */
        void setPolled(ConsumerRecord<?, ?> polled, Keepers states, Upcoming later) {
            record = polled;
            upcoming = later;
            keepers = states;
            current = this;
        }

        @Override
        public int index() {
            return index;
        }

        @Override
        public @Nullable Lookahead lookahead(@Nullable String node) {
            return upcoming != null && isCurrent() ? upcoming.at(node) : null;
        }

        @Override
        public void describeIn(Message message) {
            if (record != null) {
                message.setHeader(KafkaHeaders.TOPIC, record.topic());
                message.setHeader(KafkaHeaders.PARTITION, record.partition());
                message.setHeader(KafkaHeaders.OFFSET, record.offset());
            }
        }

        boolean isCurrent() {
            return equals(current);
        }

        @Override
        public StateKeeper.Joining join(StateKeeper keeper) {
            return keepers == null ? StateKeeper.Joining.TOO_LATE : keepers.join(keeper, this, requireNonNull(record));
        }

        @Override
        public boolean flushLater(Flushable output) {
            synchronized (joining) {
                if (open && !outputs.contains(output)) {
                    outputs.add(output);
                }
                return open;
            }
        }

        /** Sends a record as part of the batch. False, if that has ended and nobody would wait for the send. */
        boolean send(ProducerRecord<byte[], byte[]> record, Destinations destinations) {
            int batchSize = destinations.of(record.topic()).batchSize();
            Sender sender;
            synchronized (joining) {
                // After a failure it would overtake that record, and its own will be read again anyway.
                if (!open || firstFailed <= index) {
                    return open;
                }
                sender = senders.computeIfAbsent(destinations, Destinations::forBatches);
                sent++;
            }
            sender.send(record, batchSize, this::answer);
            return true;
        }

        private void answer(@Nullable Exception problem) {
            if (problem != null) {
                fail(problem);
            }
            answered.incrementAndGet();
        }

        @Override
        public void fail(Exception cause) {
            PendingSends.this.fail(index, cause);
        }
    }

    /** Guards the next four fields while the batch is open. They do not change after that. */
    private final Object joining = new Object();

    private final List<Flushable> outputs = new ArrayList<>();
    /** Kept for the whole batch: once one has aborted, its successor would let later records overtake. */
    private final Map<Destinations, Sender> senders = new HashMap<>();

    private int sent;
    private boolean open = true;

    private final AtomicInteger answered = new AtomicInteger();
    private volatile int firstFailed = Integer.MAX_VALUE;
    private volatile @Nullable Ticket current;
    private @Nullable Failure failure;

    public PendingSends() {}

    /** A batch that begins while the sends of the one before it are still on their way. */
    PendingSends(PendingSends before) {
        senders.putAll(before.senders);
    }

    /** The exchange's place in a batch, if its source works in batches. */
    public static @Nullable Ticket ticket(Exchange exchange) {
        return exchange.getProperty(PROPERTY) instanceof Ticket ticket ? ticket : null;
    }

    /** Sends one record, and waits for its acknowledgement. */
    static void sendAlone(ProducerRecord<byte[], byte[]> record, Destinations destinations) throws Exception {
        PendingSends alone = new PendingSends();
        alone.senders.put(destinations, destinations.forSingles());
        alone.new Ticket(0).send(record, destinations);
        Failure failure = alone.await();
        if (failure != null) {
            throw failure.cause;
        }
    }

    /** Makes an exchange one of the batch's records. */
    public Ticket begin(Exchange exchange, int index) {
        Ticket ticket = new Ticket(index);
        exchange.setProperty(PROPERTY, ticket);
        return ticket;
    }

    private synchronized void fail(int index, Exception cause) {
        firstFailed = Math.min(firstFailed, index);
        Failure known = failure;
        Failure added = new Failure(index, cause);
        // One failure may abort the sends around it, and theirs must not hide it.
        if (known == null || (known.isPassing() == added.isPassing() ? index < known.index : known.isPassing())) {
            failure = added;
        }
    }

    boolean hasFailed() {
        return firstFailed != Integer.MAX_VALUE;
    }

    /** After {@link #await}: how many of so many records are done, and all before them. */
    public int done(int entered) {
        return Math.min(entered, firstFailed);
    }

    /** From now on a send waits for itself. */
    void close() {
        current = null;
        synchronized (joining) {
            open = false;
        }
    }

    /** Ends the batch, waits until every send has succeeded or failed, and gives the failure that matters most. */
    public @Nullable Failure await() {
        close();
        try {
            for (Flushable output : outputs) {
                output.flush();
            }
            // Only if need be, as a flush also waits for the sends of later batches.
            if (answered.get() < sent) {
                senders.values().forEach(Sender::flush);
            }
            // Kafka's flush returns early if the broker has made it split a batch.
            while (answered.get() < sent) {
                Thread.sleep(1);
            }
        } catch (InterruptedException stopped) {
            fail(0, new InterruptException(stopped));
        } catch (IOException | RuntimeException notFlushed) {
            fail(0, notFlushed);
        }
        synchronized (this) {
            return failure;
        }
    }
}
