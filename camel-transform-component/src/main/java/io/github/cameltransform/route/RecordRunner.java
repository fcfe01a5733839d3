package io.github.cameltransform.route;

import io.github.cameltransform.record.TransformRecord;
import java.util.function.Consumer;
import org.apache.camel.Exchange;

/** Takes a record through steps. */
@FunctionalInterface
public interface RecordRunner {
    /** See {@link FlowRunner#run}. */
    boolean run(TransformRecord record, Exchange exchange, Consumer<TransformRecord> delivery) throws Exception;
}
