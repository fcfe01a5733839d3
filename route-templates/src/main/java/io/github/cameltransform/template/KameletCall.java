package io.github.cameltransform.template;

import io.github.cameltransform.camel.TransformConstants;
import org.apache.camel.AsyncCallback;
import org.apache.camel.AsyncProcessor;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Service;
import org.apache.camel.support.AsyncProcessorConverterHelper;
import org.apache.camel.support.AsyncProcessorSupport;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/** Stands around a node that calls a Kamelet. It notes the {@link Caller}. */
final class KameletCall extends AsyncProcessorSupport {
    private final AsyncProcessor node;
    private final boolean isOurs;

    /** What keeps the Kamelet's state open, if it is one of ours. */
    private final @Nullable Service state;

    KameletCall(Processor node, boolean isOurs, @Nullable Service state) {
        this.state = state;
        this.node = AsyncProcessorConverterHelper.convert(node);
        this.isOurs = isOurs;
    }

    @Override
    public boolean process(Exchange exchange, AsyncCallback callback) {
        if (isOurs && exchange.getProperty(TransformConstants.ERROR_CODE) != null) {
            // Those of an earlier attempt. What the Kamelet removes from its copy would stay here.
            TransformConstants.ERROR_NAMES.forEach(exchange::removeProperty);
        }
        Caller caller = Caller.enter(exchange);
        return node.process(exchange, synchronously -> {
            caller.leave(exchange);
            callback.done(synchronously);
        });
    }

    @Override
    protected void doInit() {
        ServiceHelper.initService(node);
    }

    @Override
    protected void doStart() {
        ServiceHelper.startService(node, state);
    }

    @Override
    protected void doStop() {
        ServiceHelper.stopService(node, state);
    }

    @Override
    protected void doShutdown() {
        ServiceHelper.stopAndShutdownService(node);
    }
}
