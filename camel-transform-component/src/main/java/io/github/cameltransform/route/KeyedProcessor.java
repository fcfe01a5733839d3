package io.github.cameltransform.route;

import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.kafka.PipelineSteps;
import io.github.cameltransform.kafka.StateKeeper;
import io.github.cameltransform.kafka.TopicEndpoint;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.state.Ledger;
import io.github.cameltransform.state.MemoryStore;
import io.github.cameltransform.state.StateException;
import io.github.cameltransform.state.Table;
import io.github.cameltransform.step.Lookahead;
import io.github.cameltransform.step.Tally;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.CamelExchangeException;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.processor.SendProcessor;
import org.apache.camel.spi.LifecycleStrategy;
import org.apache.camel.support.ExchangeHelper;
import org.apache.camel.support.LifecycleStrategySupport;
import org.apache.camel.support.SynchronizationAdapter;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/** A flow with keyed steps in a route. A record's changes are saved with its poll or, from any other source, at once. */
final class KeyedProcessor extends ServiceSupport implements PipelineSteps, StateKeeper.Owner {
    private static final long TICK_MILLIS = 100;

    /** Marks an exchange whose record is in the state, though the group that it released was not sent. */
    private static final String COUNTED_BY = "CamelTransformCountedBy";

    private final Pipeline pipeline;
    private final Flow flow;
    private final Tally tally;
    private final Supplier<FlowState> opener;
    private final boolean finite;

    private final CamelContext context;
    private final @Nullable Endpoint endpoint;
    private final @Nullable Processor output;
    private final PipelineProcessor steps;
    private volatile @Nullable OpenFlow open;
    private @Nullable ScheduledExecutorService timer;

    /** By the time we are stopped, so may be the route that the output leads to. */
    private final LifecycleStrategy flushFirst = new LifecycleStrategySupport() {
        @Override
        public void onContextStopping(CamelContext stopping) {
            open().endInput();
        }
    };

    /** @param finite whether the input is sure to end, and the state with it */
    KeyedProcessor(
            Pipeline pipeline,
            Flow flow,
            Tally tally,
            Supplier<FlowState> opener,
            boolean finite,
            CamelContext context,
            Faults faults) {
        this.pipeline = pipeline;
        this.flow = flow;
        this.tally = tally;
        this.opener = opener;
        this.finite = finite;

        this.context = context;
        Endpoints endpoints = new Endpoints(context, pipeline, faults);
        check(endpoints, faults);
        endpoint = flow.output() == null ? null : endpoints.endpoint(flow.output());
        output = endpoint == null ? null : new SendProcessor(endpoint);
        steps = new PipelineProcessor(this::run, flow, output, context);
    }

    /** What opens the state where the pipeline says. */
    static Supplier<FlowState> stateOf(Pipeline pipeline, Flow flow, MemoryStore memory, Faults faults) {
        requireState(pipeline, flow, faults);
        Path folder = pipeline.state().folder();
        return () ->
                folder == null ? FlowState.onStore(memory) : FlowState.inFolder(folder, pipeline.keyedOrdinal(flow));
    }

    static void requireState(Pipeline pipeline, Flow flow, Faults faults) {
        if (pipeline.state().place() == null) {
            faults.add(
                    flow.keyed()
                            .get(0)
                            .place()
                            .fault("missing-option", "this step keeps state, and the pipeline does not say where")
                            .withHint(
                                    "add state: FOLDER to have it survive a restart, or state: memory to have it lost then; a transform: URI takes ?state="));
        }
    }

    private void check(Endpoints endpoints, Faults faults) {
        for (Stage.Keyed keyed : flow.keyed()) {
            if (keyed.plan().aggregates() && flow.output() == null && !flow.endsInEffect()) {
                faults.add(keyed.place()
                        .fault(
                                "missing-option",
                                (keyed.plan().joined() == null ? "a released group" : "a joined pair")
                                        + " is no one caller's reply, so the pipeline needs an output")
                        .withHint("add one to the last step, such as direct:results"));
            }
        }
        flow.policies().stream()
                .filter(policy -> policy.onFailure() == OnFailure.DEAD_LETTER)
                .forEach(policy -> endpoints.deadLetters(policy, flow.input()));
    }

    @Override
    public @Nullable StateKeeper keeper() {
        return open;
    }

    private OpenFlow open() {
        OpenFlow running = open;
        if (running == null) {
            throw new StateException("the pipeline " + pipeline.name() + " is not started");
        }
        return running;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    protected void doStart() {
        FlowState state = opener.get();
        OpenFlow running;
        try {
            steps.start();
            running = new OpenFlow(
                    pipeline.name(),
                    flow,
                    state,
                    new Outbox(
                            state,
                            output != null ? output : KeyedProcessor::refuse,
                            endpoint instanceof TopicEndpoint,
                            context),
                    releases -> new KeyedRunner(pipeline, flow, state, finite, tally, releases, context));
        } catch (RuntimeException failure) {
            state.close();
            throw failure;
        }
        open = running;
        if (state.folder() == null && !state.isScratch() && pipeline.state().flushAtEnd()) {
            context.addLifecycleStrategy(flushFirst);
        }
        timer = context.getExecutorServiceManager().newSingleThreadScheduledExecutor(this, "TransformState");
        timer.scheduleWithFixedDelay(() -> tick(running), TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    private static void refuse(Exchange released) {
        released.setException(
                new StateException("the state holds released groups, and the pipeline has no output for them"));
    }

    private void tick(OpenFlow running) {
        // Not before the routes that the output may lead to have started.
        boolean more = true;
        while (more && context.isStarted() && open != null) {
            more = running.tick();
        }
    }

    @Override
    protected void doStop() {
        context.getLifecycleStrategies().remove(flushFirst);
        OpenFlow running = open;
        open = null;
        if (running != null) {
            // A tick that waits for a broker which is away is interrupted; its groups are saved.
            context.getExecutorServiceManager().shutdownGraceful(timer, 2000);
            running.close();
        }
        steps.stop();
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        OpenFlow running = open();
        StateKeeper.Place place = Polls.place(exchange);
        try {
            if (!running.work(place, inPoll -> process(exchange, running, inPoll))) {
                Outcomes.drop(exchange);
            }
        } catch (StateException failure) {
            // No fault of the record's, so the route's error handler must not dispose of it.
            if (place != null) {
                place.fail(failure);
            }
            throw failure;
        }
    }

    private void process(Exchange exchange, OpenFlow running, boolean inPoll) throws Exception {
        Message arrived = inPoll ? exchange.getMessage() : exchange.getMessage().copy();
        long before = running.outbox.added();
        boolean counted =
                !inPoll && equals(exchange.removeProperty(COUNTED_BY)) && ExchangeHelper.isRedelivered(exchange);
        if (!(counted || apply(exchange, running)) || inPoll) {
            return;
        }
        try {
            running.state().ledger().commit();
            if (counted || running.outbox.added() > before) {
                deliver(exchange, running.outbox);
            }
        } catch (Exception failure) {
            // The error handler must see it as it arrived, and not take it for done.
            exchange.getMessage().copyFrom(arrived);
            exchange.removeProperty(TransformConstants.DROPPED);
            exchange.setRouteStop(false);
            throw failure;
        }
    }

    /** Says whether the record has had its effect on the state. */
    private boolean apply(Exchange exchange, OpenFlow running) throws Exception {
        Ledger ledger = running.state().ledger();
        int mark = ledger.mark();
        steps.process(exchange);
        if (exchange.isFailed()) {
            ledger.rollBack(mark);
            return false;
        }
        if (!exchange.isRouteStop() && exchange.getUnitOfWork() != null) {
            settleLater(ledger.suspendClaims(), exchange, running);
        }
        return true;
    }

    private boolean run(
            TransformRecord record, @Nullable Lookahead ahead, Exchange exchange, Consumer<TransformRecord> delivery)
            throws Exception {
        OpenFlow running = open();
        running.outbox.noteForm(record);
        if (!running.joinedTopics().isEmpty() && !offerRight(record, ahead, exchange, running)) {
            return false;
        }
        return running.runner.run(record, ahead, exchange, result -> {
            delivery.accept(result);
            String id = running.runner.resultId();
            if (id != null) {
                exchange.getMessage().setHeader(TransformConstants.RESULT_ID, id);
            }
        });
    }

    /** Gives a record to the joins whose right input it is from, and says whether it is for the left as well. */
    private static boolean offerRight(
            TransformRecord record, @Nullable Lookahead ahead, Exchange exchange, OpenFlow running) throws Exception {
        running.requirePoll();
        if (ahead != null) {
            ahead.leaveOut(later -> running.isRightOnly(later.topicName()));
        }
        String topic = record.topicName();
        return topic == null
                || !running.joinedTopics().contains(topic)
                || (running.runner.runRight(topic, record, exchange) && !running.isRightOnly(topic));
    }

    private void deliver(Exchange exchange, Outbox outbox) throws Exception {
        try {
            outbox.deliver();
        } catch (Exception failure) {

            exchange.setProperty(COUNTED_BY, this);
            throw new CamelExchangeException(
                    "The record was counted, but the group that it released was not sent; the group is saved, and will be sent again",
                    exchange,
                    failure);
        }
        Outcomes.drop(exchange);
    }

    /** Were a claim saved now, a record that fails further on would be discarded when it comes again. */
    private static void settleLater(List<Table.Claim> claims, Exchange exchange, OpenFlow running) {
        if (claims.isEmpty()) {
            return;
        }
        exchange.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
            @Override
            public void onDone(Exchange done) {
                boolean succeeded =
                        !done.isFailed() && !done.isRollbackOnly() && !ExchangeHelper.isFailureHandled(done);
                try {
                    running.work(Polls.place(done), inPoll -> {
                        claims.forEach(succeeded ? Table.Claim::keep : Table.Claim::giveUp);
                        if (!inPoll) {
                            running.state().ledger().commit();
                        }
                    });
                } catch (Exception failure) {
                    done.setException(failure);
                }
            }

            @Override
            public boolean allowHandover() {
                return false;
            }
        });
    }
}
