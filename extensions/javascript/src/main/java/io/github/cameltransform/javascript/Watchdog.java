package io.github.cameltransform.javascript;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Closes a sandbox whose call runs too long. A call only writes a number, and one thread looks at all of them. */
final class Watchdog {
    private static final long PERIOD_MILLIS = 20;
    private static final Set<Watchdog> ALL = ConcurrentHashMap.newKeySet();
    private static boolean watching;

    private final WeakReference<Sandbox> sandbox;

    /** Odd while a call runs, and negative once it has been stopped. */
    private final AtomicLong calls = new AtomicLong();

    private long limitMillis;
    private long seen;
    private long seenAt;

    Watchdog(Sandbox sandbox) {
        this.sandbox = new WeakReference<>(sandbox);
        watch(this);
    }

    private static synchronized void watch(Watchdog watchdog) {
        ALL.add(watchdog);
        if (!watching) {
            watching = true;
            Thread thread = new Thread(Watchdog::patrol, "camel-transform-script-limit");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static synchronized boolean goesOn() {
        watching = !ALL.isEmpty();
        return watching;
    }

    private static void patrol() {
        // Rounds are counted, not time: while the whole process stands still, as for the collector, no call is to
        // blame.
        for (long now = 0; goesOn(); now += PERIOD_MILLIS) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PERIOD_MILLIS));
            try {
                for (Watchdog watchdog : ALL) {
                    watchdog.look(now);
                }
            } catch (RuntimeException | OutOfMemoryError passing) {
                // A script may have filled the heap, and the others must still be watched.
            }
        }
    }

    private void look(long now) {
        Sandbox watched = sandbox.get();
        long call = calls.get();
        if (watched == null || watched.isClosed()) {
            ALL.remove(this);
        } else if (call != seen) {
            seen = call;
            seenAt = now;
        } else if (call % 2 == 1 && now - seenAt >= limitMillis && calls.compareAndSet(call, Long.MIN_VALUE)) {
            watched.close();
        }
    }

    void begin(Duration limit) {
        limitMillis = limit.toMillis();
        calls.incrementAndGet();
    }

    /** If the call was stopped just as it ended, the sandbox must be seen to be closed all the same. */
    void end() {
        Sandbox watched = calls.incrementAndGet() < 0 ? sandbox.get() : null;
        if (watched != null) {
            watched.close();
        }
    }
}
