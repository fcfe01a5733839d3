package io.github.cameltransform.route;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.kafka.PipelineSteps;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Undecoded;
import io.github.cameltransform.step.Chain;
import io.github.cameltransform.step.Choice;
import io.github.cameltransform.step.Drop;
import io.github.cameltransform.step.Lookahead;
import io.github.cameltransform.step.Step;
import io.github.cameltransform.step.Tally;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Predicate;
import org.apache.camel.model.ChoiceDefinition;
import org.apache.camel.model.FilterDefinition;
import org.apache.camel.model.OnExceptionDefinition;
import org.apache.camel.model.ProcessDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.util.ObjectHelper;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns a flow into the nodes of a Camel route: EIPs and a processor for each step, or one fused processor. */
final class Lowering {
    private static final Logger LOG = LoggerFactory.getLogger(Lowering.class);

    /** Marks a failure of our own steps, as the output may be another pipeline that throws the same exception. */
    private static final String FAILED_IN = "CamelTransformFailedIn";

    private final Flow flow;
    private final RouteDefinition route;
    private final Tally tally;

    Lowering(Flow flow, RouteDefinition route, Tally tally) {
        this.tally = tally;
        this.flow = flow;
        this.route = route;
    }

    /** Fusing would hide the steps from Camel's tracer and debugger. */
    static boolean fuses(Pipeline pipeline, CamelContext context) {
        return pipeline.fuse()
                && Stream.of(context.isTracing(), context.isBacklogTracing(), context.isDebugging())
                        .noneMatch(Boolean.TRUE::equals);
    }

    /** Adds a clause of Camel's error handler for each policy. A failed send is no failed record, so none applies to it. */
    void handleErrors(Function<ErrorPolicy, Endpoint> deadLetters, boolean logUnhandled) {
        for (ErrorPolicy policy : flow.policies()) {
            if (policy.isDefault()) {
                continue;
            }
            OnExceptionDefinition clause = route.onException(TransformException.class)
                    .onWhen(exchange -> equals(exchange.getProperty(FAILED_IN))
                            && flow.policyFor(failure(exchange)).equals(policy))
                    .maximumRedeliveries(policy.retries())
                    .redeliveryDelay(0)
                    .logExhausted(logUnhandled)
                    .process(exchange -> countFailure(failure(exchange)));
            if (policy.onFailure() == OnFailure.SKIP) {
                clause.handled(true).process(Lowering::logSkipped);
            } else if (policy.onFailure() == OnFailure.DEAD_LETTER) {
                // Unlike the dead letter channel, a clause lets a failure of this send fail the record.
                clause.handled(true).process(Lowering::addErrorHeaders).to(deadLetters.apply(policy));
            }
            if (policy.onFailure() != OnFailure.FAIL) {
                clause.process(Passage::end);
            }
            clause.end();
        }
    }

    private static TransformException failure(Exchange exchange) {
        Exception thrown = exchange.getException();
        return requireNonNull(ObjectHelper.getException(
                TransformException.class,
                thrown != null ? thrown : exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Throwable.class)));
    }

    private void countFailure(TransformException failure) {
        tally.count(flow.stageOf(failure).name(), Tally.Outcome.FAILED);
    }

    private static void logSkipped(Exchange exchange) {
        String origin = KafkaHeaders.origin(exchange.getMessage());
        LOG.warn(
                "Skipped a record{}: {}",
                origin == null ? "" : " of " + origin,
                failure(exchange).getMessage());
    }

    private static void addErrorHeaders(Exchange exchange) {
        if (exchange.getMessage().getBody() instanceof Undecoded body) {
            exchange.getMessage().setBody(body.bytes());
        }
        TransformConstants.ERROR_NAMES.forEach(exchange.getMessage()::removeHeader);
        exchange.getMessage()
                .getHeaders()
                .putAll(TransformConstants.describe(failure(exchange), exchange.getMessage()));
    }

    /** Adds the steps for a route of its own, where the record is read from the message and written back to it. */
    void addSteps(boolean fused, MessageRecords records) {
        Function<Exchange, Passage> enter = exchange -> new Passage(
                records.read(exchange.getMessage()), result -> records.write(result, exchange.getMessage()), null);
        if (fused) {
            addChain(enter);
        } else {
            process(route, "(record)", exchange -> enter.apply(exchange).attachTo(exchange));
            addEachStep();
        }
    }

    /** Adds the steps for exchanges that bring their {@link Passage} along. */
    void addSteps(boolean fused) {
        if (fused) {
            addChain(Passage::of);
        } else {
            addEachStep();
        }
    }

    private void addChain(Function<Exchange, Passage> passage) {
        Chain chain = flow.chain(tally);
        Lookahead.Plan overlap = flow.overlap(chain);
        process(route, "(steps)", exchange -> {
            Lookahead ahead = overlap == null ? null : Polls.lookahead(exchange);
            passage.apply(exchange)
                    .finish(ahead == null ? chain : record -> ahead.apply(requireNonNull(overlap), record), exchange);
        });
    }

    private void addEachStep() {
        ProcessorDefinition<?> parent = route;
        for (Stage stage : flow.stages()) {
            add(parent, stage.name(), stage.name(), stage.step());
            if (stage.dispatches()
                    && !stage.equals(flow.stages().get(flow.stages().size() - 1))) {
                parent = filter(parent, test(stage.name(), "not dispatched", record -> !record.isDispatched()));
            }
        }
        String last = flow.stages().get(flow.stages().size() - 1).name();
        Chain end = new Chain(Map.of(last, record -> record), tally, true);
        // A dispatched record was counted at its step.
        Step result = record -> record.isDispatched() ? record : end.apply(record);
        process(route, "(result)", exchange -> Passage.of(exchange).finish(result, exchange));
    }

    @SuppressWarnings("ReferenceEquality")
    private void add(ProcessorDefinition<?> parent, String stage, String id, Step step) {
        if (!(step instanceof Choice choice)) {
            Chain named = new Chain(Map.of(stage, step), tally, false);
            process(parent, id, exchange -> Passage.of(exchange).advance(named, exchange));
            return;
        }
        List<Choice.Branch> branches = choice.branches();
        if (branches.size() == 1 && branches.get(0).step() == Drop.ALWAYS) {
            add(filter(parent, test(stage, "drops", branches.get(0).condition())), stage, id, Drop.ALWAYS);
        } else if (!branches.isEmpty()) {
            ChoiceDefinition definition = new ChoiceDefinition();
            parent.addOutput(definition);
            for (int index = 0; index < branches.size(); index++) {
                Choice.Branch branch = branches.get(index);
                definition.when(test(stage, "applies", branch.condition()));
                add(definition, stage, branches.size() == 1 ? id : id + "/" + (index + 1), branch.step());
            }
        }
    }

    private static FilterDefinition filter(ProcessorDefinition<?> parent, Predicate predicate) {
        FilterDefinition filter = new FilterDefinition(predicate);
        parent.addOutput(filter);
        return filter;
    }

    private void process(ProcessorDefinition<?> parent, String name, Consumer<Exchange> work) {
        ProcessDefinition node = new ProcessDefinition((PipelineSteps) exchange -> {
            try {
                work.accept(exchange);
                Outcomes.forgetFailure(exchange);
                exchange.removeProperty(FAILED_IN);
            } catch (TransformException failure) {
                throw fail(exchange, failure);
            }
        });
        node.setId(route.getRouteId() + "/" + name);
        parent.addOutput(node);
    }

    private TransformException fail(Exchange exchange, TransformException failure) {
        exchange.setProperty(FAILED_IN, this);
        // Under any other policy its clause counts it, once the retries are used up.
        if (flow.policyFor(failure).isDefault()) {
            countFailure(failure);
        }
        return Outcomes.fail(exchange, failure);
    }

    private Predicate test(String stage, String label, Condition condition) {
        return new Predicate() {
            @Override
            public boolean matches(Exchange exchange) {
                try {
                    return condition.test(Passage.of(exchange).record());
                } catch (TransformException failure) {
                    throw fail(exchange, failure.inStep(stage));
                }
            }

            @Override
            public String toString() {
                return stage + " " + label;
            }
        };
    }
}
