package io.github.cameltransform.workbench;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.camel.TransformConstants;
import io.github.cameltransform.format.RowFormat;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.StateSpec;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.TypedValue;
import io.github.cameltransform.settings.Address;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.RuntimeCamelException;
import org.jspecify.annotations.Nullable;

/**
 * Takes records through all flows of a pipeline, on the caller's thread and with the runners of a real run. Topics and
 * state are in memory, and no endpoint is opened. Calls are made as the pipeline was loaded: see {@link Replies}.
 */
public final class Trial implements AutoCloseable {
    private static final int MOST_HOPS = 100;
    private static final String RELEASED = "a released group";

    private record Hop(Entrance entrance, TransformRecord record) {}

    private final List<Entrance> entrances;
    private final List<TrialFlow> flows = new ArrayList<>();

    /** By identity, as the hash of a flow goes through all its steps. */
    private final IdentityHashMap<Flow, TrialFlow> byFlow = new IdentityHashMap<>();

    private final Consumer<Event> observer;
    private final List<Hop> waiting = new ArrayList<>();
    private boolean circling;
    private String origin = "";

    /** @param flush whether open groups are released at the end, even if the pipeline does not say so */
    public Trial(Pipeline pipeline, boolean flush, CamelContext context, Consumer<Event> observer) {
        this.observer = observer;
        entrances = Entrance.of(pipeline);
        StateSpec state = new StateSpec(null, flush || pipeline.state().flushAtEnd(), List.of());
        Pipeline fused = new Pipeline(
                pipeline.name(),
                pipeline.named(),
                true,
                pipeline.engine(),
                pipeline.enveloping(),
                state,
                pipeline.topics(),
                pipeline.flows(),
                pipeline.secrets());
        for (Flow flow : pipeline.flows()) {
            TrialFlow own = new TrialFlow(
                    fused,
                    flow,
                    context,
                    observer,
                    result -> deliver(flow, result),
                    (failure, record) -> deadLetter(flow, failure, record));
            flows.add(own);
            byFlow.put(flow, own);
        }
    }

    public List<Entrance> entrances() {
        return entrances;
    }

    /**
     * Takes one record in, or each of its rows, as far as it gets.
     *
     * @param rows how the record holds rows, if it does
     * @param most how many rows to take
     * @param record it may fail, as a broken line does
     * @return the number of records or rows
     */
    public long give(
            Entrance entrance, String place, @Nullable RowFormat rows, long most, Supplier<TransformRecord> record) {
        origin = place;
        TransformRecord message;
        try {
            message = record.get();
        } catch (TransformException unreadable) {
            observer.accept(new Event.Given(entrance, place, null));
            flowOf(entrance).fail(unreadable, null);
            return 1;
        }
        return cut(message, rows, most, (row, line) -> {
            observer.accept(new Event.Given(entrance, rows == null ? place : place + ", row on line " + line, row));
            flowOf(entrance).run(entrance, row);
            forwardAll();
        });
    }

    /** Releases the groups that have been idle for their time, by the {@link WallClock}. */
    public void tick() {
        origin = RELEASED;
        for (TrialFlow flow : flows) {
            flow.tick();
            forwardAll();
        }
    }

    /** Ends the input. The consumer hears of groups that are still open. */
    public void finish(Consumer<String> openGroups) {
        origin = RELEASED;
        observer.accept(new Event.Ended());
        for (TrialFlow flow : flows) {
            flow.finish(openGroups);
            forwardAll();
        }
    }

    private TrialFlow flowOf(Entrance entrance) {
        return requireNonNull(byFlow.get(entrance.flow()));
    }

    private static long cut(
            TransformRecord message, @Nullable RowFormat rows, long most, BiConsumer<TransformRecord, Long> taker) {
        if (rows == null) {
            taker.accept(message, 0L);
            return 1;
        }
        long[] count = {0};
        try {
            rows.visitValue(message.storedValue(), row -> {
                taker.accept(message.withValue(row), row.line());
                return ++count[0] < most;
            });
        } catch (Exception failure) {
            throw RuntimeCamelException.wrapRuntimeException(failure);
        }
        return count[0];
    }

    private void deliver(Flow flow, TransformRecord result) {
        String named = result.destinationTopic();
        if (named == null && flow.endsInEffect()) {
            return;
        }
        String topic = named != null ? named : Address.topicName(flow.output());
        // Here, so that a value which cannot be written fails its record.
        TransformRecord sent = overTopic(result, topic);
        List<Entrance> readers = entrances.stream()
                .filter(entrance -> named != null ? entrance.readsTopic(named) : entrance.reads(flow.output()))
                .toList();
        observer.accept(new Event.Delivered(
                result,
                topic != null || flow.output() == null ? topic : flow.output().withoutOptions(),
                readers.isEmpty()));
        readers.forEach(reader -> waiting.add(new Hop(reader, topic == null ? result : sent)));
    }

    /** Steps may read the dead letters of others. */
    private void deadLetter(Flow flow, Event.Failed failure, TransformRecord record) {
        Address destination = failure.policy().deadLetters(flow.input());
        for (Entrance reader : entrances) {
            if (reader.reads(destination)) {
                Map<String, @Nullable Object> properties =
                        new LinkedHashMap<>(record.properties().storedMembers());
                properties.putAll(TransformConstants.describe(failure.cause()));
                properties.put(TransformConstants.ERROR_ORIGIN, origin);
                waiting.add(new Hop(
                        reader,
                        record.withProperties(Struct.of(properties))
                                .withTopicName(Address.topicName(destination))
                                .withDestinationTopic(null)));
            }
        }
    }

    /** A topic holds bytes, so a time arrives as text. What has a schema keeps its types. */
    private static TransformRecord overTopic(TransformRecord record, @Nullable String topic) {
        return new TransformRecord(new RecordParts(
                asSent(record.storedKey(), Payload::ofKey),
                asSent(record.storedValue(), Payload::ofBody),
                record.properties(),
                topic,
                null,
                record.eventTime()));
    }

    private static @Nullable Object asSent(@Nullable Object stored, Function<Object, Payload> reading) {
        if (stored instanceof TypedValue || Struct.hasShape(stored)) {
            return stored;
        }
        byte[] bytes = Payload.bytes(stored);
        return bytes == null ? null : reading.apply(bytes);
    }

    private void forwardAll() {
        circling = false;
        forward(1);
    }

    /** Not from within a delivery, as the flow that delivers may be the one that reads. */
    private void forward(int hops) {
        List<Hop> due = List.copyOf(waiting);
        waiting.clear();
        for (Hop hop : due) {
            TrialFlow flow = flowOf(hop.entrance);
            if (circling) {
                return;
            } else if (hops > MOST_HOPS) {
                circling = true;
                flow.fail(
                        new TransformException(
                                ErrorCode.OVER_LIMIT,
                                "the record goes in a circle: it has crossed " + MOST_HOPS + " topics"),
                        null);
                return;
            }
            cut(hop.record, hop.entrance.rows(), Long.MAX_VALUE, (row, _) -> {
                observer.accept(new Event.Forwarded(hop.entrance, row));
                flow.run(hop.entrance, row);
                forward(hops + 1);
            });
        }
    }

    @Override
    public void close() {
        flows.forEach(TrialFlow::close);
    }
}
