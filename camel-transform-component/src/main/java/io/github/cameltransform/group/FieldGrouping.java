package io.github.cameltransform.group;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.record.BrokenJson;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.StoredList;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Aggregation without a script. A group's summary is a JSON list of its size and what each field keeps; an item is a
 * JSON list of one record's values for the fields that collect.
 *
 * @param size the size that releases a group; 0 for none
 * @param until releases the group of a record for which it holds
 * @param untilResult releases a group for whose result so far it holds
 */
public record FieldGrouping(
        Formula by,
        List<Field> fields,
        long size,
        @Nullable Condition until,
        @Nullable Condition untilResult) implements Grouping {
    public record Field(FieldName name, Reducer reducer, Formula formula) {}

    @Override
    public Member admit(TransformRecord record, @Nullable String knownKey) {
        return new Member(
                knownKey != null ? knownKey : GroupKeys.of(by.evaluate(record)),
                group -> add(digest(record), record.eventTime(), group));
    }

    /** Like {@link #admit}, for what {@link #digest} gave. */
    public Member admit(String key, List<?> digest, @Nullable Long eventTime) {
        return new Member(key, group -> add(digest, eventTime, group));
    }

    /** The record's value for each field, and then whether it releases its group. */
    public List<?> digest(TransformRecord record) {
        List<@Nullable Object> digest = new ArrayList<>(fields.size() + 1);
        for (int index = 0; index < fields.size(); index++) {
            Field field = fields.get(index);
            try {
                Object value = field.reducer.operand(field.formula.evaluate(record), record);
                BrokenJson.refuse(value);
                Values.requireFinite(value);
                digest.add(value);
            } catch (TransformException failure) {
                throw failure.writing(field.name.text());
            }
        }
        digest.add(until != null && until.test(record));
        return digest;
    }

    private @Nullable TransformRecord add(List<?> digest, @Nullable Long eventTime, Group group) {

        List<@Nullable Object> summary = summary(group);
        long count = ((Number) requireNonNull(Deferred.resolve(summary.get(0)))).longValue() + 1;
        summary.set(0, count);
        List<@Nullable Object> collected = new ArrayList<>(0);
        for (int index = 0; index < fields.size(); index++) {
            Field field = fields.get(index);
            try {
                Object value = digest.get(index);
                if (field.reducer == Reducer.COLLECT) {
                    collected.add(value);
                } else if (value != null) {
                    summary.set(index + 1, field.reducer.add(summary.get(index + 1), value));
                }
            } catch (TransformException failure) {
                throw failure.writing(field.name.text());
            }
        }
        byte[] item = collected.isEmpty() ? null : Payload.bytes(collected);
        byte[] written = requireNonNull(Payload.bytes(summary));
        if (Objects.equals(digest.get(fields.size()), true)
                || (size > 0 && count >= size)
                || (untilResult != null && untilResult.test(soFar(group, written, item)))) {
            return group.result(value(group, list(written), item, false), Struct.empty(), eventTime);
        }
        group.setSummary(written);
        if (item != null) {
            group.add(item);
        }
        return null;
    }

    private TransformRecord soFar(Group group, byte[] summary, byte @Nullable [] item) {
        return group.result(value(group, list(summary), item, true), Struct.empty(), null);
    }

    @Override
    public TransformRecord release(Group group) {
        return group.result(value(group, summary(group), null, false), Struct.empty(), null);
    }

    private List<@Nullable Object> summary(Group group) {
        byte[] stored = group.summary();
        if (stored != null) {
            return list(stored);
        }
        List<@Nullable Object> empty = new ArrayList<@Nullable Object>(Collections.nCopies(fields.size() + 1, null));
        empty.set(0, 0);
        return empty;
    }

    /** The stored values in a JSON list. */
    private static List<@Nullable Object> list(byte[] json) {
        List<?> parsed = (List<?>) requireNonNull(Deferred.resolve(Json.parse(json, 0, json.length)));
        List<@Nullable Object> elements = new ArrayList<>(parsed.size());
        for (int index = 0; index < parsed.size(); index++) {
            elements.add(StoredList.stored(parsed, index));
        }
        return elements;
    }

    /** @param lazily whether to collect only what is read, so that a condition need not cost as much as the group is long */
    private Struct value(Group group, List<@Nullable Object> summary, byte @Nullable [] last, boolean lazily) {
        Struct value = Struct.empty();
        int collectors = 0;
        for (int index = 0; index < fields.size(); index++) {
            Field field = fields.get(index);
            if (field.reducer == Reducer.COLLECT) {
                Collected collected = new Collected(group, last, collectors++);
                value = value.with(field.name, lazily ? collected : collected.decode());
            } else {
                value = value.with(field.name, field.reducer.result(summary.get(index + 1)));
            }
        }
        return value;
    }

    private static final class Collected extends Deferred {
        private final Group group;
        private final byte @Nullable [] last;
        private final int position;

        Collected(Group group, byte @Nullable [] last, int position) {
            this.group = group;
            this.last = last;
            this.position = position;
        }

        @Override
        protected Object decode() {
            List<@Nullable Object> values = new ArrayList<>();
            group.items().forEach(item -> values.add(list(item).get(position)));
            if (last != null) {
                values.add(list(last).get(position));
            }
            values.removeIf(stored -> Deferred.resolve(stored) == null);
            return StoredList.of(values);
        }
    }
}
