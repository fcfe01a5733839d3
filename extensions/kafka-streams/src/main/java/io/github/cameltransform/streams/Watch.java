package io.github.cameltransform.streams;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.kafka.TopicException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides when an application has ended, and meanwhile keeps the topics between its steps short. */
final class Watch {
    private static final Logger LOG = LoggerFactory.getLogger(Watch.class);
    private static final long LOOK_MILLIS = 100;
    private static final long PURGE_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** For the records before a failed one. What is not done by then is done by the next run. */
    private static final long CATCH_UP_NANOS = TimeUnit.SECONDS.toNanos(60);

    private final GroupProgress progress;
    private final Map<TopicPartition, Long> limits;
    private final List<String> links;
    private final Consumer<@Nullable TopicException> end;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private volatile @Nullable TopicException failure;
    private volatile long giveUp;
    private @Nullable Thread thread;

    /** The offsets that are waited for now. Null while there is no end in sight. */
    private @Nullable Map<TopicPartition, Long> targets;

    private int linksDone;

    /**
     * Watches nothing yet.
     *
     * @param inputEnds null if the input has none
     * @param links the topics before the keyed steps, in order
     */
    Watch(
            GroupProgress progress,
            Map<TopicPartition, Long> limits,
            @Nullable Map<TopicPartition, Long> inputEnds,
            List<String> links,
            Consumer<@Nullable TopicException> end) {
        this.progress = progress;
        this.limits = limits;
        this.links = links;
        this.end = end;
        targets = inputEnds;
    }

    void start(CamelContext context) {
        thread = context.getExecutorServiceManager().newThread("TransformStreams", this::watch);
        thread.start();
    }

    /** Ends once the records before the limits are through. */
    synchronized void failAtLimits(TopicException cause) {
        if (failure == null) {
            giveUp = System.nanoTime() + CATCH_UP_NANOS;
            failure = cause;
        }
    }

    synchronized void failNow(TopicException cause) {
        giveUp = System.nanoTime();
        failure = requireNonNullElse(failure, cause);
    }

    private void watch() {
        long lastPurge = System.nanoTime();
        TopicException known = null;
        try {
            while (!stopped.await(LOOK_MILLIS, TimeUnit.MILLISECONDS)) {
                if (known == null && (known = failure) != null) {
                    targets = new HashMap<>(limits);
                    linksDone = 0;
                }
                try {
                    if ((known != null && System.nanoTime() - giveUp >= 0)
                            || (isThrough() && (known != null || failure == null))) {
                        end.accept(known);
                        return;
                    }
                    if (System.nanoTime() - lastPurge > PURGE_NANOS) {
                        lastPurge = System.nanoTime();
                        progress.purge(links);
                    }
                } catch (TopicException away) {
                    if (stopped.getCount() > 0) {
                        LOG.warn("Trying again: {}", away.getMessage());
                    }
                }
            }
        } catch (InterruptedException | InterruptException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean isThrough() {
        while (targets != null) {
            targets.replaceAll((partition, offset) -> Math.min(offset, limits.getOrDefault(partition, offset)));
            if (!progress.hasReached(targets)) {
                return false;
            } else if (linksDone == links.size()) {
                return true;
            }
            // With what is not yet committed, as an open transaction would hide the records behind it.
            targets = progress.ends(List.of(links.get(linksDone)), IsolationLevel.READ_UNCOMMITTED);
            linksDone++;
        }
        return false;
    }

    void stop() {
        stopped.countDown();
        if (thread != null) {
            thread.interrupt();
            try {
                thread.join();
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
