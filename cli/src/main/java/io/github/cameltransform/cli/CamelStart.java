package io.github.cameltransform.cli;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** The command's CamelContext. It starts on another thread, and only who needs it waits for it. */
final class CamelStart implements Supplier<CamelContext>, AutoCloseable {
    private @Nullable CompletableFuture<CamelContext> starting;

    synchronized CompletableFuture<CamelContext> begin() {
        if (starting == null) {
            starting = CompletableFuture.supplyAsync(FlowPass::startCamel);
        }
        return starting;
    }

    @Override
    public CamelContext get() {
        return begin().join();
    }

    /** One that is still starting was never used, and is not waited for. */
    @Override
    public synchronized void close() {
        if (starting != null) {
            var _ = starting.thenAccept(CamelContext::stop);
        }
    }
}
