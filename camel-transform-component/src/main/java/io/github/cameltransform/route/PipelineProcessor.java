package io.github.cameltransform.route;

import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.processor.SendProcessor;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/** A pipeline as one step of the user's route, which stands in for its input. */
final class PipelineProcessor extends ServiceSupport implements Processor {
    private final MessageRecords records;
    private final FlowRunner runner;
    private final @Nullable Processor output;

    PipelineProcessor(Pipeline pipeline, CamelContext context) {
        Faults faults = new Faults();
        Endpoints endpoints = new Endpoints(context, pipeline, faults);
        pipeline.flows().stream()
                .skip(1)
                .forEach(later -> faults.add(later.place()
                        .fault(
                                "several-inputs",
                                "this step has an input of its own, but the calling route is the only one")
                        .withHint("load the file as a route, or remove the input and output in between")));
        Flow flow = pipeline.flows().get(0);
        records = new MessageRecords(context);
        runner = new FlowRunner(pipeline, flow, context, endpoints);
        Endpoint endpoint = flow.output() == null ? null : endpoints.endpoint(flow.output());
        faults.throwIfAny();
        output = endpoint == null ? null : new SendProcessor(endpoint);
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        Message message = exchange.getMessage();
        TransformRecord record = records.read(message);
        Message arrived = output == null ? message : message.copy();
        boolean delivered;
        try {
            delivered = runner.run(record, exchange, result -> records.write(result, message));
        } catch (TransformException failure) {
            throw Outcomes.fail(exchange, failure);
        }
        Outcomes.forgetFailure(exchange);
        if (!delivered) {
            Outcomes.drop(exchange);
        } else if (output != null) {
            output.process(exchange);
            if (exchange.isFailed()) {
                // The caller may retry the whole call, or keep the message as a dead letter.
                exchange.getMessage().copyFrom(arrived);
            }
        }
    }

    @Override
    protected void doStart() {
        ServiceHelper.startService(runner, output);
    }

    @Override
    protected void doStop() {
        ServiceHelper.stopService(runner, output);
    }
}
