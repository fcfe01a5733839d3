package io.github.cameltransform.kafka;

import java.io.Flushable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.camel.Exchange;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * The sends of one poll or block. They do not wait for their acknowledgements one by one: whoever began the batch waits
 * for them all at its end, and acknowledges only the records before the first that failed.
 */
public final class PendingSends {
    private static final String PROPERTY = "CamelTransformPendingSends";

    /** The earliest record of the batch that failed, or whose send did. */
    public record Failure(int index, Exception cause) {}

    private final Thread owner = Thread.currentThread();
    private final List<Flushable> outputs = new ArrayList<>();
    private final AtomicInteger answered = new AtomicInteger();
    private int sent;
    private int current;
    private boolean open = true;
    private volatile @Nullable Failure failure;

    /** The batch that an exchange may leave its sends to. On another thread, or later, nobody would wait for them. */
    public static @Nullable PendingSends of(Exchange exchange) {
        return exchange.getProperty(PROPERTY) instanceof PendingSends sends
                        && sends.owner.equals(Thread.currentThread())
                        && sends.open
                ? sends
                : null;
    }

    /** Makes this exchange the batch's current record. */
    public void begin(Exchange exchange, int index) {
        current = index;
        exchange.setProperty(PROPERTY, this);
    }

    /** Has an output flushed at the end of the batch. */
    public void flushLater(Flushable output) {
        if (!outputs.contains(output)) {
            outputs.add(output);
        }
    }

    /** Notes a send of the current record. What it returns must be told how the send ended: with null, if well. */
    Consumer<@Nullable Exception> expect() {
        int index = current;
        sent++;
        return problem -> {
            if (problem != null) {
                fail(index, problem);
            }
            answered.incrementAndGet();
        };
    }

    void failCurrent(Exception cause) {
        fail(current, cause);
    }

    synchronized void fail(int index, Exception cause) {
        Failure known = failure;
        if (known == null || index < known.index) {
            failure = new Failure(index, cause);
        }
    }

    boolean hasFailed() {
        return failure != null;
    }

    /** Ends the batch, and waits until every send has succeeded or failed. */
    public @Nullable Failure await() {
        open = false;
        try {
            for (Flushable output : outputs) {
                output.flush();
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
        return failure;
    }
}
