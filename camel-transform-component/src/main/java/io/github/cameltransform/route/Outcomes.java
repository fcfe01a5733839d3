package io.github.cameltransform.route;

import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.record.TransformException;
import org.apache.camel.Exchange;
import org.apache.camel.support.SynchronizationAdapter;

/** Marks an exchange with what became of its record. */
final class Outcomes {
    private Outcomes() {}

    static void drop(Exchange exchange) {
        MessageRecords.clearBody(exchange.getMessage());
        exchange.setProperty(TransformConstants.DROPPED, true);
        exchange.setRouteStop(true);
        if (exchange.getProperty(Exchange.SPLIT_INDEX) != null
                || exchange.getProperty(Exchange.MULTICAST_INDEX) != null) {
            // Aggregation strategies build on the first part's exchange, so its stop would end the whole message.
            exchange.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
                @Override
                public void onDone(Exchange part) {
                    part.setRouteStop(false);
                }

                @Override
                public boolean allowHandover() {
                    return false;
                }
            });
        }
    }

    /** Properties, not headers: the message reaches the error handler as it arrived. */
    static TransformException fail(Exchange exchange, TransformException failure) {
        forgetFailure(exchange);
        TransformConstants.describe(failure).forEach(exchange::setProperty);
        return failure;
    }

    /** After a retry that succeeded. */
    static void forgetFailure(Exchange exchange) {
        if (exchange.hasProperties() && exchange.getProperty(TransformConstants.ERROR_CODE) != null) {
            TransformConstants.ERROR_NAMES.forEach(exchange::removeProperty);
        }
    }
}
