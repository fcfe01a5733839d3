package io.github.cameltransform.route;

import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.step.Lookahead;
import java.util.function.Consumer;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** Takes a record through steps. */
@FunctionalInterface
public interface RecordRunner {
    /** See {@link FlowRunner#run}. */
    boolean run(
            TransformRecord record, @Nullable Lookahead ahead, Exchange exchange, Consumer<TransformRecord> delivery)
            throws Exception;
}
