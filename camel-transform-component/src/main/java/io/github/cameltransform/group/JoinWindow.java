package io.github.cameltransform.group;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.state.KeyedState;
import io.github.cameltransform.state.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The records of a join's two inputs that may still find a partner. A key's records lie in slices of time as wide as the
 * window, so a record looks at three slices however far ahead the other input is, and expiry removes whole slices.
 */
public final class JoinWindow {
    private static final byte[] PRESENT = {};

    /** Stands for the time, and the slice, of a record that has none. */
    private static final long TIMELESS = Long.MIN_VALUE;

    /**
     * What a join is asked for. Times are in milliseconds.
     *
     * @param topic the right input
     */
    public record Rules(String topic, long window, long grace) {}

    /**
     * One input's records.
     *
     * @param keys each lists its slices, and has the number of the earliest as its deadline
     * @param slices each lists its records, after their times
     */
    private record Side(Table keys, Table slices) {}

    private final Rules rules;
    private final Side left;
    private final Side right;

    public JoinWindow(Rules rules, Function<String, Table> tables) {
        this.rules = rules;
        left = new Side(tables.apply("left keys"), tables.apply("left slices"));
        right = new Side(tables.apply("right keys"), tables.apply("right slices"));
    }

    /** Null for a record that joins nothing. */
    public static @Nullable String keyOf(TransformRecord record) {
        if (record.key() == null || record.value() == null) {
            return null;
        } else if (!(record.value() instanceof Struct)) {
            throw Values.hasNoFields(record.value()).reading("value");
        }
        return GroupKeys.of(record.key());
    }

    /**
     * Gives the results of a record and its partners so far; null if it is one that joins nothing.
     *
     * @param keep whether more partners may come
     */
    public @Nullable List<TransformRecord> add(TransformRecord record, boolean isRight, boolean keep) {
        String key = keyOf(record);
        if (key == null) {
            return null;
        }
        long time = requireNonNullElse(record.eventTime(), TIMELESS);
        List<TransformRecord> results = new ArrayList<>();
        for (TransformRecord partner : partners(isRight ? left : right, key, time)) {
            results.add(isRight ? merge(partner, record) : merge(record, partner));
        }
        if (keep) {
            // Of a right record, only the value and the time go into a result.
            keep(
                    isRight ? right : left,
                    key,
                    time,
                    isRight ? record.withKey(null).withProperties(Struct.empty()) : record);
        }
        return results;
    }

    private long slice(long time) {
        return time == TIMELESS ? TIMELESS : Math.floorDiv(time, rules.window);
    }

    private List<TransformRecord> partners(Side side, String key, long time) {
        List<TransformRecord> partners = new ArrayList<>();
        if (side.keys.get(key) == null) {
            return partners;
        }
        long own = slice(time);
        // Most keys have one slice, and to ask for one that is absent costs as much as for one that is there.
        boolean all = time == TIMELESS || side.keys.length(key) == 1;
        for (long slice : all ? slices(side, key) : List.of(TIMELESS, own - 1, own, own + 1)) {
            if (time != TIMELESS && slice != TIMELESS && (slice < own - 1 || slice > own + 1)) {
                continue;
            }
            for (byte[] entry : side.slices.items(slice + " " + key)) {
                long other = number(entry);
                if (time == TIMELESS || other == TIMELESS || Math.abs(time - other) <= rules.window) {
                    RecordBytes stored = new RecordBytes(Arrays.copyOfRange(entry, Long.BYTES, entry.length));
                    partners.add(stored.record(stored.label()));
                }
            }
        }
        return partners;
    }

    private static List<Long> slices(Side side, String key) {
        return side.keys.items(key).stream().map(JoinWindow::number).toList();
    }

    private void keep(Side side, String key, long time, TransformRecord record) {
        String name = slice(time) + " " + key;
        if (side.slices.get(name) == null) {
            side.slices.put(name, PRESENT, KeyedState.NEVER);
            list(side, key, slice(time));
        }
        side.slices.append(name, numbered(time, RecordBytes.of(record.topicName(), record)));
    }

    private static void list(Side side, String key, long slice) {
        byte[] before = side.keys.get(key);
        long earliest = Math.min(
                before == null ? KeyedState.NEVER : number(before), slice == TIMELESS ? KeyedState.NEVER : slice);
        side.keys.put(key, numbered(earliest, PRESENT), earliest);
        side.keys.append(key, numbered(slice, PRESENT));
    }

    private TransformRecord merge(TransformRecord first, TransformRecord second) {
        Struct own = (Struct) requireNonNull(first.value());
        Map<String, ?> added = ((Struct) requireNonNull(second.value())).storedMembers();
        Struct merged = own;
        for (Map.Entry<String, ?> member : added.entrySet()) {
            FieldName name = new FieldName(member.getKey());
            if (own.has(name)) {
                do {
                    name = new FieldName(rules.topic + "_" + name.text());
                } while (merged.has(name) || added.containsKey(name.text()));
            }
            merged = merged.with(name, member.getValue());
        }
        long time = Math.max(
                requireNonNullElse(first.eventTime(), TIMELESS), requireNonNullElse(second.eventTime(), TIMELESS));
        return new TransformRecord(new RecordParts(
                first.storedKey(),
                merged,
                first.properties(),
                first.topicName(),
                first.destinationTopic(),
                time == TIMELESS ? null : time));
    }

    /**
     * Removes some records that no partner is to be expected for, and says whether there may be more. It makes the
     * state's changes so far final.
     *
     * @param leftTime what every partition of the left input has come to, or {@link Long#MIN_VALUE}
     */
    public boolean expire(long leftTime, long rightTime, int limit) {
        boolean more = expire(left, rightTime, limit);
        return expire(right, leftTime, limit) || more;
    }

    private boolean expire(Side side, long otherTime, int limit) {
        if (otherTime < 0) {
            return false;
        }
        // A partner of this slice's last moment would lie at the very end of the next slice.
        long last = slice(otherTime - rules.grace) - 2;
        List<String> due = side.keys.due(last, limit);
        for (String key : due) {
            List<Long> slices = slices(side, key);
            side.keys.remove(key);
            for (long slice : slices) {
                if (slice != TIMELESS && slice <= last) {
                    side.slices.remove(slice + " " + key);
                } else {
                    list(side, key, slice);
                }
            }
        }
        return due.size() == limit;
    }

    private static long number(byte[] numbered) {
        return ByteBuffer.wrap(numbered).getLong();
    }

    private static byte[] numbered(long number, byte[] rest) {
        return ByteBuffer.allocate(Long.BYTES + rest.length)
                .putLong(number)
                .put(rest)
                .array();
    }
}
