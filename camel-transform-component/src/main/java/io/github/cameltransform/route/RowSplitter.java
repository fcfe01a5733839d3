package io.github.cameltransform.route;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.camel.MessageRecords;
import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.format.Compression;
import io.github.cameltransform.format.RawRow;
import io.github.cameltransform.format.RowFormat;
import io.github.cameltransform.kafka.StateKeeper;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Trees;
import io.github.cameltransform.step.Step;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.apache.camel.Channel;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Message;
import org.apache.camel.Navigate;
import org.apache.camel.Processor;
import org.apache.camel.Route;
import org.apache.camel.processor.errorhandler.ErrorHandlerSupport;
import org.apache.camel.support.ExchangeHelper;
import org.apache.camel.support.MessageHelper;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.service.ServiceHelper;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a message into rows as it reads it, and gives each to a pipeline as a message of its own. As with Camel's
 * splitter, the route's error handler sees each row alone. A failure that it does not handle fails the whole message.
 */
public final class RowSplitter extends ServiceSupport implements Processor, StateKeeper.Owner {
    private static final String RECORD = "CamelTransformRow";

    private final Function<Message, RowFormat> formatOf;
    private final Rest rest;
    private final Processor pipeline;
    private final CamelContext context;
    private final MessageRecords records;
    private final Map<Route, Processor> guarded = new ConcurrentHashMap<>();

    private volatile boolean stopped;

    /** What becomes of the part of a message that cannot be cut into rows. */
    private enum Rest {
        GOES_TO_PIPELINE,
        /** To skip the rest of a message would pass off its start as all of it. */
        FAILS_AFTER_A_ROW,
        FAILS
    }

    private RowSplitter(Function<Message, RowFormat> formatOf, Rest rest, Processor pipeline, CamelContext context) {
        this.formatOf = formatOf;
        this.rest = rest;
        this.pipeline = pipeline;
        this.context = context;
        records = new MessageRecords(context);
    }

    /** The flow's processor itself, unless messages must be cut for it. */
    public static Processor before(Processor pipeline, Flow flow, CamelContext context) {
        RowFormat format = flow.rows();
        if (format == null) {
            return pipeline;
        }
        boolean skips = flow.firstStep().errors().onFailure() == OnFailure.SKIP;
        return new RowSplitter(_ -> format, skips ? Rest.FAILS_AFTER_A_ROW : Rest.GOES_TO_PIPELINE, pipeline, context);
    }

    /** Cuts JSON Lines, or an array of objects, for a flow from {@link #takingObjectsOnly}. */
    static Processor ofRecords(Processor pipeline, CamelContext context) {
        Function<Message, RowFormat> byName = file -> new RowFormat(
                null,
                Optional.ofNullable(Compression.ofFile(file.getHeader(Exchange.FILE_NAME, "", String.class))).stream()
                        .toList(),
                false);
        return new RowSplitter(byName, Rest.FAILS, pipeline, context);
    }

    /** Most steps let plain text pass, so a file of another format would go on as one record. */
    static Flow takingObjectsOnly(Flow flow) {
        Step check = record -> {
            if (!(record.value() instanceof Struct)) {
                throw new TransformException(ErrorCode.BAD_ROW, "the row is not a JSON object");
            }
            return record;
        };
        List<Stage> stages = new ArrayList<>(flow.stages());
        stages.add(0, new Stage("(row)", check, flow.firstStep().errors()));
        return new Flow(flow.place(), flow.input(), stages, flow.output());
    }

    /** Adds the faults of a flow that cannot be given rows in a route. */
    static void check(Flow flow, Faults faults) {
        if (flow.rows() == null) {
            return;
        }
        if (flow.output() == null && !flow.endsInEffect()) {
            faults.add(flow.place()
                    .fault(
                            "missing-option",
                            "a message may hold many rows, which are no one reply, so the pipeline needs an output")
                    .withHint("add one to the last step, or ?output=direct:rows to the transform: URI"));
        }
        checkJoins(flow, faults);
    }

    static void checkJoins(Flow flow, Faults faults) {
        if (flow.rows() != null && !flow.joinedTopics().isEmpty()) {
            faults.add(flow.place()
                    .fault("bad-option", "a join cannot follow a step that cuts messages into rows")
                    .withHint("give this step a topic as its output"));
        }
    }

    /** The record of an exchange that was made here. */
    public static TransformRecord record(Exchange row) {
        return requireNonNull(row.getProperty(RECORD, TransformRecord.class));
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        Message message = exchange.getMessage();
        RowFormat format = formatOf.apply(message);
        try (InputStream stream = MessageRecords.open(message)) {
            if (stream != null) {
                Charset charset = MessageRecords.charset(message);
                format.visitMessage(
                        stream, charset, new Parts(exchange, charset.equals(UTF_8) ? BodyForm.BYTES : BodyForm.TEXT));
            } else {
                TransformRecord whole = records.read(message);
                format.visitValue(whole.storedValue(), new Parts(exchange, BodyForm.of(whole)));
            }
        } finally {
            MessageHelper.resetStreamCache(message);
        }
        if (!hasEnded(exchange)) {
            Outcomes.drop(exchange);
        }
    }

    private static boolean hasEnded(Exchange exchange) {
        return exchange.isFailed() || exchange.isRollbackOnly() || exchange.isRollbackOnlyLast();
    }

    /** The rows of one message. */
    private final class Parts implements RawRow.Visitor {
        private final Exchange whole;
        private final @Nullable BodyForm form;
        private final Processor each;
        private long count;

        Parts(Exchange whole, @Nullable BodyForm form) {
            this.whole = whole;
            this.form = form;
            each = guard(whole);
        }

        @Override
        public boolean visit(RawRow row) throws Exception {
            if (stopped) {
                throw new RejectedExecutionException("the route has stopped before the end of the message");
            }
            Exchange part = exchangeFor(row);
            if (row.raw() == null && (rest == Rest.FAILS || (rest == Rest.FAILS_AFTER_A_ROW && count > 0))) {
                throwFailure(row);
            }
            each.process(part);
            if (!hasEnded(part)) {
                return true;
            }
            for (String name : TransformConstants.ERROR_NAMES) {
                whole.setProperty(name, part.getProperty(name));
            }
            whole.setException(part.getException());
            whole.setRollbackOnly(part.isRollbackOnly());
            whole.setRollbackOnlyLast(part.isRollbackOnlyLast());
            // An error handler that has had the row must not start the message again.
            whole.getExchangeExtension().setRedeliveryExhausted(ExchangeHelper.isFailureHandled(part));
            return false;
        }

        private void throwFailure(RawRow unreadable) {
            try {
                Deferred.resolve(unreadable);
            } catch (TransformException failure) {
                throw Outcomes.fail(whole, failure.atLine(unreadable.line()));
            }
        }

        private Exchange exchangeFor(RawRow row) {
            Exchange part = ExchangeHelper.createCorrelatedCopy(whole, false);
            Message message = part.getMessage();
            message.setHeader(TransformConstants.LINE, row.line());
            byte[] raw = row.raw();
            if (raw == null) {
                MessageHelper.resetStreamCache(message);
                part.setProperty(RECORD, new TransformRecord(RecordParts.ofValue(row, null)));
                return part;
            }
            count++;
            // Or each row that is sent to a folder would replace the one before it.
            if (message.getHeader(Exchange.FILE_NAME) instanceof String name) {
                message.setHeader(Exchange.FILE_NAME, name + "." + count);
            }
            message.setBody(
                    form == BodyForm.TEXT
                            ? new String(raw, UTF_8)
                            : form == BodyForm.JAVA ? Trees.copy(Payload.ofBody(raw)) : raw);
            part.setProperty(RECORD, records.read(message).withValue(row));
            return part;
        }
    }

    /** The pipeline, inside the error handler of the route that the exchange is in. */
    private Processor guard(Exchange exchange) {
        Route route = ExchangeHelper.getRoute(exchange);
        if (route == null || exchange.getProperty(ExchangePropertyKey.TRY_ROUTE_BLOCK, false, Boolean.class)) {
            return this::processRow;
        }
        return guarded.computeIfAbsent(route, _ -> {
            ErrorHandlerSupport own = errorHandlerIn(route.navigate());
            Processor handler = own == null ? this::processRow : own.clone(this::processRow);
            Processor unit = PluginHelper.getInternalProcessorFactory(context)
                    .addUnitOfWorkProcessorAdvice(context, handler, route);
            ServiceHelper.startService(handler, unit);
            return unit;
        });
    }

    /** That of one of the route's nodes, as a started route no longer has the model to make another from. */
    private static @Nullable ErrorHandlerSupport errorHandlerIn(@Nullable Object node) {
        if (node instanceof Channel channel && channel.getErrorHandler() instanceof ErrorHandlerSupport handler) {
            return handler;
        }
        List<?> children = node instanceof Navigate<?> parent && parent.hasNext() ? parent.next() : List.of();
        return children.stream()
                .map(RowSplitter::errorHandlerIn)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private void processRow(Exchange part) {
        try {
            pipeline.process(part);
        } catch (TransformException failure) {
            part.setException(failure.atLine(part.getMessage().getHeader(TransformConstants.LINE, 0L, Long.class)));
        } catch (Exception failure) {
            part.setException(failure);
        }
    }

    @Override
    public @Nullable StateKeeper keeper() {
        return pipeline instanceof StateKeeper.Owner owner ? owner.keeper() : null;
    }

    @Override
    protected void doStart() {
        stopped = false;
        ServiceHelper.startService(pipeline);
    }

    @Override
    protected void doStop() {
        stopped = true;
        ServiceHelper.stopService(guarded.values(), pipeline);
        guarded.clear();
    }
}
