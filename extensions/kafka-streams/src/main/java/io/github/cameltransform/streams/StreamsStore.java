package io.github.cameltransform.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.Packer;
import io.github.cameltransform.record.Row;
import io.github.cameltransform.record.Unpacker;
import io.github.cameltransform.state.KeyedState;
import io.github.cameltransform.state.Store;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * Keyed state in a store of Kafka Streams, whose transaction keeps it or not. A key there is a table's number, a kind
 * and more: a row by its key; a run of items by that key and the index of its first; an alarm by a time and that key.
 *
 * <p>An alarm is set for a row's deadline and stays when that is put off, so a busy key writes none. When it rings,
 * it is set again or removed.
 */
final class StreamsStore implements Store {
    private static final byte ROW = 'r';
    private static final byte ITEMS = 'i';
    private static final byte ALARM = 'a';
    private static final int PREFIX = Integer.BYTES + 1;
    private static final int ROW_HEAD = 2 * Long.BYTES + Integer.BYTES;
    private static final byte[] NOTHING = {};

    /** So many alarms may be looked at for each key that is asked for. */
    private static final int MOST_ALARMS = 20;

    private final KeyValueStore<Bytes, byte[]> store;

    /** For each table, a time before which it has no alarm. A search that starts there passes no removed ones. */
    private final Map<Integer, Long> floors = new HashMap<>();

    StreamsStore(KeyValueStore<Bytes, byte[]> store) {
        this.store = store;
    }

    private static ByteBuffer start(int table, byte kind, int more) {
        return ByteBuffer.allocate(PREFIX + more).putInt(table).put(kind);
    }

    private static Bytes rowKey(int table, String key) {
        byte[] text = key.getBytes(UTF_8);
        return Bytes.wrap(start(table, ROW, text.length).put(text).array());
    }

    private static Bytes itemsKey(int table, String key, int index) {
        byte[] text = key.getBytes(UTF_8);
        return Bytes.wrap(start(table, ITEMS, text.length + Integer.BYTES)
                .put(text)
                .putInt(index)
                .array());
    }

    /** With the sign turned over, so that bytes are in the order of times. */
    private static Bytes alarmKey(int table, long time, String key) {
        byte[] text = key.getBytes(UTF_8);
        return Bytes.wrap(start(table, ALARM, Long.BYTES + text.length)
                .putLong(time ^ Long.MIN_VALUE)
                .put(text)
                .array());
    }

    private static long timeOf(Bytes alarm) {
        return ByteBuffer.wrap(alarm.get()).getLong(PREFIX) ^ Long.MIN_VALUE;
    }

    private static String textFrom(int position, Bytes key) {
        return new String(key.get(), position, key.get().length - position, UTF_8);
    }

    /** The first keys of a range. A store on the heap copies the whole range, so it should be short. */
    private List<Bytes> scan(Bytes first, Bytes last, int limit) {
        List<Bytes> keys = new ArrayList<>();
        try (KeyValueIterator<Bytes, byte[]> entries = store.range(first, last)) {
            while (keys.size() < limit && entries.hasNext()) {
                keys.add(entries.next().key);
            }
        }
        return keys;
    }

    /** It is after all keys of that table and kind, and is no key itself. */
    private static Bytes end(int table, byte kind) {
        return Bytes.wrap(start(table, (byte) (kind + 1), 0).array());
    }

    @Override
    public @Nullable Row read(int table, String key) {
        byte[] stored = store.get(rowKey(table, key));
        return stored == null ? null : row(stored);
    }

    /** A row is its alarm's time, its deadline, the length of its list and its value. */
    private static Row row(byte[] stored) {
        ByteBuffer head = ByteBuffer.wrap(stored);
        return new Row(
                Arrays.copyOfRange(stored, ROW_HEAD, stored.length),
                head.getLong(Long.BYTES),
                head.getInt(2 * Long.BYTES));
    }

    private static long alarmOf(byte @Nullable [] stored) {
        return stored == null ? KeyedState.NEVER : ByteBuffer.wrap(stored).getLong();
    }

    @Override
    public void write(int table, String key, Row row) {
        Bytes place = rowKey(table, key);
        write(
                table,
                key,
                place,
                row,
                row.deadline() == KeyedState.NEVER ? KeyedState.NEVER : alarmOf(store.get(place)));
    }

    private void write(int table, String key, Bytes place, Row row, long alarm) {
        if (row.deadline() < alarm) {
            store.put(alarmKey(table, row.deadline(), key), NOTHING);
            floors.computeIfPresent(table, (_, floor) -> Math.min(floor, row.deadline()));
        }
        store.put(
                place,
                ByteBuffer.allocate(ROW_HEAD + row.value().length)
                        .putLong(Math.min(alarm, row.deadline()))
                        .putLong(row.deadline())
                        .putInt(row.length())
                        .put(row.value())
                        .array());
    }

    @Override
    public void delete(int table, String key) {
        remove(rowKey(table, key));
    }

    /** The store's own delete would read the value first. */
    @SuppressWarnings("NullAway")
    private void remove(Bytes key) {
        store.put(key, null);
    }

    @Override
    public List<byte[]> items(int table, String key) {
        List<byte[]> items = new ArrayList<>();
        for (byte[] run; (run = store.get(itemsKey(table, key, items.size()))) != null; ) {
            Unpacker content = new Unpacker(run);
            for (long left = content.number(); left > 0; left--) {
                items.add(requireNonNull(content.bytes()));
            }
        }
        return items;
    }

    @Override
    public void append(int table, String key, int length, List<byte[]> items) {
        Packer run = new Packer(items.get(0).length + 16).number(items.size());
        items.forEach(run::bytes);
        store.put(itemsKey(table, key, length), run.toBytes());
    }

    @Override
    public void deleteItems(int table, String key) {
        int index = 0;
        for (byte[] run; (run = store.delete(itemsKey(table, key, index))) != null; ) {
            index += (int) new Unpacker(run).number();
        }
    }

    @Override
    public long size(int table) {
        long size = 0;
        try (KeyValueIterator<Bytes, byte[]> rows = store.range(rowKey(table, ""), end(table, ROW))) {
            for (; rows.hasNext(); rows.next()) {
                size++;
            }
        }
        return size;
    }

    @Override
    public List<String> keys(int table, int limit) {
        return scan(rowKey(table, ""), end(table, ROW), limit).stream()
                .map(key -> textFrom(PREFIX, key))
                .toList();
    }

    @Override
    public List<String> due(int table, long now, int limit) {
        List<String> due = new ArrayList<>();
        for (int round = 0; round < MOST_ALARMS && due.isEmpty() && earliestDeadline(table) <= now; round++) {
            // No key is empty, so the range ends just after this moment's alarms.
            List<Bytes> alarms =
                    scan(alarmKey(table, earliestDeadline(table), ""), alarmKey(table, now + 1, ""), limit);
            floors.put(table, alarms.isEmpty() ? now + 1 : timeOf(alarms.get(0)));
            alarms.forEach(alarm -> ring(table, alarm, now, due));
        }
        return due;
    }

    private void ring(int table, Bytes alarm, long now, List<String> due) {
        String key = textFrom(PREFIX + Long.BYTES, alarm);
        Bytes place = rowKey(table, key);
        byte[] stored = store.get(place);
        Row row = stored == null || alarmOf(stored) != timeOf(alarm) ? null : row(stored);
        if (row != null && row.deadline() <= now) {
            due.add(key);
            return;
        }
        remove(alarm);
        if (row != null) {
            write(table, key, place, row, KeyedState.NEVER);
        }
    }

    /** It may be earlier than the true one. */
    @Override
    public long earliestDeadline(int table) {
        return floors.computeIfAbsent(
                table,
                _ -> scan(alarmKey(table, Long.MIN_VALUE, ""), end(table, ALARM), 1).stream()
                        .map(StreamsStore::timeOf)
                        .findFirst()
                        .orElse(KeyedState.NEVER));
    }

    @Override
    public void commit() {}

    /** A write that fails ends the task, and its transaction with it. */
    @Override
    public void rollBack() {}

    @Override
    public void close() {}
}
