package io.github.cameltransform.route;

import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.kafka.PipelineSteps;
import io.github.cameltransform.pipeline.Engine;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.state.MemoryStore;
import io.github.cameltransform.step.Tally;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.processor.SendProcessor;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/** A pipeline as one step of the user's route, which stands in for its input. */
final class PipelineProcessor extends ServiceSupport implements PipelineSteps {
    private final MessageRecords records;
    private final RecordRunner runner;
    private final boolean getsRows;
    private final boolean looksAhead;
    private final @Nullable Processor output;

    PipelineProcessor(RecordRunner runner, Flow flow, @Nullable Processor output, CamelContext context) {
        getsRows = flow.rows() != null;
        // What a poll has ahead is messages, not rows.
        looksAhead = flow.hasCalls() && !getsRows;
        this.records = new MessageRecords(context);
        this.runner = runner;
        this.output = output;
    }

    /** The processor for a flow without keyed steps. */
    static PipelineProcessor stateless(
            Pipeline pipeline, Flow flow, Tally tally, Endpoints endpoints, CamelContext context) {
        return new PipelineProcessor(
                new FlowRunner(pipeline, flow, tally, context, endpoints),
                flow,
                flow.output() == null ? null : new SendProcessor(endpoints.endpoint(flow.output())),
                context);
    }

    /** The processor for a pipeline's records, which is also a service. The memory is for one whose state is there. */
    static Processor of(Pipeline pipeline, MemoryStore memory, CamelContext context) {
        Faults faults = pipeline.secrets().faults();
        Endpoints endpoints = new Endpoints(context, pipeline, faults);
        pipeline.flows().stream()
                .skip(1)
                .forEach(later -> faults.add(later.place()
                        .fault(
                                "several-inputs",
                                "this step has an input of its own, but the calling route is the only one")
                        .withHint("load the file as a route, or remove the input and output in between")));
        Flow flow = pipeline.flows().get(0);
        Address input = flow.input();
        if (input != null && input.values() != null) {
            faults.add(input.source()
                    .fault("several-inputs", "this makes records of its own, but the calling route is the only input")
                    .withHint("run the pipe with the command, or put this in the block of enrich or each"));
        }
        if (pipeline.engine() == Engine.KAFKA_STREAMS) {
            faults.add(
                    StreamsRoutes.refusal(
                            flow.place(),
                            "Kafka Streams reads a pipeline's topics itself, so no route can call it: load the file as a route"));
        }
        RowSplitter.check(flow, faults);
        Tally tally = Tallies.of(pipeline, flow, context);
        Processor processor = flow.isKeyed()
                ? new KeyedProcessor(
                        pipeline,
                        flow,
                        tally,
                        KeyedProcessor.stateOf(pipeline, flow, memory, faults),
                        false,
                        context,
                        faults)
                : stateless(pipeline, flow, tally, endpoints, context);
        faults.throwIfAny();
        return processor;
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        Message message = exchange.getMessage();
        TransformRecord record = getsRows ? RowSplitter.record(exchange) : records.read(message);
        Message[] arrived = {message};
        boolean delivered;
        try {
            delivered = runner.run(record, looksAhead ? Polls.lookahead(exchange) : null, exchange, result -> {
                arrived[0] = output == null ? message : message.copy();
                records.write(result, message);
            });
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
                exchange.getMessage().copyFrom(arrived[0]);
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
