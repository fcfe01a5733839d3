package io.github.cameltransform.step;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.group.GroupKeys;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.state.KeyedState;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@StepKind(
        name = "count",
        doc =
                "Counts the records of each group. A result has the group as its key, and the value `{\"count\": n}`. Each record gives one; on a file, the command writes only the last for each group, in order of first appearance.")
public record Count(
        @Option(doc = "Gives the group.", fallback = "key", code = true)
        SourceText by,

        @Option(doc = Redeliveries.ID_DOC, code = true) @Nullable
        SourceText id,

        @Option(doc = Redeliveries.MEMORY_DOC, fallback = "24h")
        Duration idTimeToLive)
        implements StepDefinition {
    private static final FieldName COUNT = FieldName.constant("count");

    @Override
    public Step create(StepContext context) {
        SourceText expression = context.expand(by);
        return plan(
                context.identify(expression),
                context.formula(expression),
                expression.text().strip().equals("key"),
                Redeliveries.compile(id, idTimeToLive, context));
    }

    /** Counts by a field of the value or, for null, by the key. A record that lacks the field is in the group null. */
    public static StepDefinition byField(@Nullable FieldPath field, SourceText place) {
        return new StepDefinition() {
            @Override
            public Step create(StepContext context) {
                if (field != null) {
                    context.reads(FieldRead.of(FieldRead.Root.VALUE, field, place));
                }
                Formula group = field == null ? TransformRecord::key : record -> field.read(record.value());
                return plan(field == null ? "key" : field.segments().toString(), group, field == null, engine -> null);
            }

            @Override
            public boolean needsEnvelope() {
                return true;
            }
        };
    }

    private static Step plan(
            String identity,
            Formula group,
            boolean byKey,
            Function<KeyedPlan.Engine, @Nullable Redeliveries> redeliveries) {
        Function<TransformRecord, String> keys = record -> GroupKeys.of(group.evaluate(record));
        return new KeyedPlan(
                KeyedPlan.fingerprint("count", List.of(identity)),
                false,
                null,
                Partitioning.by(keys::apply),
                engine -> {
                    Counter counter = new Counter(engine, redeliveries.apply(engine));
                    return record -> {
                        String known = engine.knownKey();
                        String key = known != null ? known : keys.apply(record);
                        long count = counter.count(key, record);
                        if (engine.isFinite()) {
                            return null;
                        }
                        engine.identify(count + " " + key);
                        // The record's own key keeps its bytes, and so its partition.
                        return (byKey ? record : record.withKey(GroupKeys.value(key))).withValue(value(count));
                    };
                });
    }

    @Override
    public boolean needsEnvelope() {
        return true;
    }

    private static Struct value(long count) {
        return Struct.empty().with(COUNT, count);
    }

    /** A key holds its count, and the last finite run that has listed it. A run is a number drawn at its start. */
    private static final class Counter {
        private static final String RUN = "run";

        private final KeyedState counts;
        private final @Nullable KeyedState order;
        private final @Nullable Redeliveries redeliveries;

        Counter(KeyedPlan.Engine engine, @Nullable Redeliveries redeliveries) {
            this.redeliveries = redeliveries;
            counts = engine.table("counts");
            order = engine.isFinite() ? engine.notes("order") : null;
            if (order != null) {
                engine.atEnd(this::results);
            }
        }

        long count(String key, TransformRecord record) {
            return number(redeliveries == null ? increase(key) : redeliveries.once(record, () -> increase(key)), 0);
        }

        private byte[] increase(String key) {
            byte[] before = counts.get(key);
            long run = order == null ? 0 : list(key, number(before, 1), order);
            byte[] after = numbers(number(before, 0) + 1, run);
            counts.put(key, after, KeyedState.NEVER);
            return after;
        }

        private static long list(String key, long listedIn, KeyedState order) {
            byte[] run = order.get(RUN);
            if (run == null) {
                run = numbers(ThreadLocalRandom.current().nextLong() | 1, 0);
                order.put(RUN, run, KeyedState.NEVER);
            }
            if (listedIn != number(run, 0)) {
                order.append(RUN, key.getBytes(UTF_8));
            }
            return number(run, 0);
        }

        private Iterator<TransformRecord> results() {
            List<byte[]> keys = List.copyOf(requireNonNull(order).items(RUN));
            order.remove(RUN);
            return keys.stream()
                    .map(bytes -> new String(bytes, UTF_8))
                    .map(key -> new TransformRecord(new RecordParts(
                            GroupKeys.value(key), value(number(counts.get(key), 0)), Struct.empty(), null, null, null)))
                    .iterator();
        }

        private static byte[] numbers(long first, long second) {
            return ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(first)
                    .putLong(second)
                    .array();
        }

        private static long number(byte @Nullable [] numbers, int index) {
            return numbers == null ? 0 : ByteBuffer.wrap(numbers).getLong(index * Long.BYTES);
        }
    }
}
