package io.github.cameltransform.delivery;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** Keeps numbered records flowing into a topic until it is closed. */
final class Feed implements AutoCloseable {
    private final AtomicBoolean stop = new AtomicBoolean();
    private final CompletableFuture<Integer> count = new CompletableFuture<>();

    Feed(Broker broker, String topic, int pauseMillis) {
        new Thread(() -> {
                    try {
                        int sent = 0;
                        for (; !stop.get(); sent += 400) {
                            broker.sendNumbers(topic, sent, sent + 400);
                            Thread.sleep(pauseMillis);
                        }
                        count.complete(sent);
                    } catch (Exception failure) {
                        count.completeExceptionally(failure);
                    }
                })
                .start();
    }

    /** Stops, and says how many were sent. */
    int finish() {
        close();
        return count.join();
    }

    @Override
    public void close() {
        stop.set(true);
    }
}
