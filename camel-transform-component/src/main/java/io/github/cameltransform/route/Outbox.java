package io.github.cameltransform.route;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.kafka.PendingSends;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.state.KeyedState;
import io.github.cameltransform.state.StateException;
import java.util.Arrays;
import java.util.Base64;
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

    /** An entry is a JSON list: id, key, value, properties, destination, time, and whether key and value are Base64. */
    void add(TransformRecord record) {
        if (size() >= LONGEST) {
            throw new StateException(LONGEST + " released groups wait for an output that does not take them");
        }
        Object key = record.key();
        Object value = record.value();
        append(requireNonNull(Payload.bytes(Arrays.asList(
                run + ++released,
                record.storedKey(),
                record.storedValue(),
                record.properties(),
                record.destinationTopic(),
                record.eventTime(),
                key instanceof byte[],
                value instanceof byte[]))));
    }

    private void append(byte[] entry) {
        if (size() == 0) {
            state.notes().put(PENDING, new byte[0], KeyedState.NEVER);
        }
        state.notes().append(PENDING, entry);
    }

    private Exchange read(byte[] entry) {
        List<?> parts = (List<?>) requireNonNull(Deferred.resolve(Json.parse(entry, 0, entry.length)));
        Exchange exchange = exchangeFor(new TransformRecord(new RecordParts(
                content(parts, 1, 6),
                content(parts, 2, 7),
                (Struct) parts.get(3),
                null,
                (String) parts.get(4),
                parts.get(5) instanceof Number time ? time.longValue() : null)));
        exchange.getMessage().setHeader(TransformConstants.RESULT_ID, parts.get(0));
        return exchange;
    }

    private static @Nullable Object content(List<?> parts, int index, int isBytes) {
        Object content = parts.get(index);
        return parts.get(isBytes).equals(true) ? Base64.getDecoder().decode((String) content) : content;
    }

    /** Sends what has been saved, up to the first that fails. Their removal is saved with the next transaction. */
    void deliver() throws Exception {
        if (size() == 0) {
            return;
        }
        List<byte[]> pending = state.notes().items(PENDING);
        Sent sent = toTopic ? Together.send(this, pending) : sendEach(pending, (exchange, index) -> {});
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
