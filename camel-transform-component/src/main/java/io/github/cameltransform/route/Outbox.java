package io.github.cameltransform.route;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.group.RecordBytes;
import io.github.cameltransform.kafka.PendingSends;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.state.KeyedState;
import io.github.cameltransform.state.StateException;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/**
 * Released groups on their way to the output. Each is saved in the transaction that closes it and sent afterwards, in
 * order, until a send has succeeded. So it may be sent twice, but then with the same id.
 */
final class Outbox {
    private static final String PENDING = "outbox";
    private static final String FORM = "form";
    private static final int LONGEST = 100_000;

    private final FlowState state;
    private final Processor output;
    private final boolean toTopic;
    private final CamelContext context;
    private final String run = UUID.randomUUID() + "-";
    private long released;
    private boolean refused;
    private BodyForm form;

    Outbox(FlowState state, Processor output, boolean toTopic, CamelContext context) {
        this.state = state;
        this.output = output;
        this.toTopic = toTopic;
        this.context = context;
        form = BodyForm.valueOf(requireNonNullElse(state.note(FORM), BodyForm.TEXT.name()));
    }

    /** Hears of each record that arrives. */
    void noteForm(TransformRecord record) {
        BodyForm latest = BodyForm.of(record);
        if (latest != null && latest != form) {
            form = latest;
            state.note(FORM, form.name());
        }
    }

    Exchange exchangeFor(TransformRecord record) {
        Exchange exchange = new DefaultExchange(context);
        (toTopic && form == BodyForm.RECORD ? BodyForm.BYTES : form).fill(record, exchange.getMessage());
        return exchange;
    }

    /** How many groups have been added since the start, whether or not they were kept. */
    long added() {
        return released;
    }

    int size() {
        return state.notes().length(PENDING);
    }

    /** One record may release any number, but they do not pile up behind an output that refuses them. */
    void add(TransformRecord record) {
        if (refused && size() >= LONGEST) {
            throw new StateException(LONGEST + " released groups wait for an output that does not take them");
        }
        append(RecordBytes.of(run + ++released, record));
    }

    private void append(byte[] entry) {
        if (size() == 0) {
            state.notes().put(PENDING, new byte[0], KeyedState.NEVER);
        }
        state.notes().append(PENDING, entry);
    }

    private Exchange read(byte[] entry) {
        RecordBytes stored = new RecordBytes(entry);
        Exchange exchange = exchangeFor(stored.record(null));
        if (!state.isScratch()) {
            exchange.getMessage().setHeader(TransformConstants.RESULT_ID, stored.label());
        }
        return exchange;
    }

    /** Sends what has been saved, up to the first that fails. Their removal is saved with the next transaction. */
    void deliver() throws Exception {
        if (size() == 0) {
            return;
        }
        List<byte[]> pending = state.notes().items(PENDING);
        Sent sent = toTopic ? Together.send(this, pending) : sendEach(pending, (exchange, index) -> {});
        refused = sent.failure != null;
        if (sent.count > 0) {
            List<byte[]> rest = List.copyOf(pending.subList(sent.count, pending.size()));
            state.notes().remove(PENDING);
            rest.forEach(this::append);
        }
        if (sent.failure != null) {
            throw sent.failure;
        }
    }

    private record Sent(int count, @Nullable Exception failure) {}

    private Sent sendEach(List<byte[]> pending, BiConsumer<Exchange, Integer> prepare) throws Exception {
        for (int index = 0; index < pending.size(); index++) {
            Exchange exchange = read(pending.get(index));
            prepare.accept(exchange, index);
            output.process(exchange);
            if (exchange.isFailed()) {
                return new Sent(index, exchange.getException());
            }
        }
        return new Sent(pending.size(), null);
    }

    /** A class of its own, as it needs Kafka's. */
    private static final class Together {
        static Sent send(Outbox outbox, List<byte[]> pending) throws Exception {
            PendingSends sends = new PendingSends();
            Sent started = outbox.sendEach(pending, sends::begin);
            PendingSends.Failure failure = sends.await();
            return failure == null ? started : new Sent(sends.done(started.count), failure.cause());
        }
    }
}
