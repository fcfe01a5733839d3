package io.github.cameltransform.state;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** State on the heap. A ledger writes to it only what it has decided to keep, so there is nothing to roll back. */
public final class MemoryStore implements Store {
    private record Deadline(long time, String key) {}

    private static final class Content {
        final Map<String, Row> rows = new HashMap<>();
        final Map<String, List<byte[]>> lists = new HashMap<>();
        final TreeSet<Deadline> deadlines =
                new TreeSet<>(Comparator.comparingLong(Deadline::time).thenComparing(Deadline::key));

        void forgetDeadline(String key, @Nullable Row row) {
            if (row != null && row.deadline() != KeyedState.NEVER) {
                deadlines.remove(new Deadline(row.deadline(), key));
            }
        }
    }

    private final Map<Integer, Content> tables = new HashMap<>();

    private Content content(int table) {
        return tables.computeIfAbsent(table, _ -> new Content());
    }

    @Override
    public @Nullable Row read(int table, String key) {
        return content(table).rows.get(key);
    }

    @Override
    public void write(int table, String key, Row row) {
        Content content = content(table);
        content.forgetDeadline(key, content.rows.put(key, row));
        if (row.deadline() != KeyedState.NEVER) {
            content.deadlines.add(new Deadline(row.deadline(), key));
        }
    }

    @Override
    public void delete(int table, String key) {
        Content content = content(table);
        content.forgetDeadline(key, content.rows.remove(key));
    }

    @Override
    public List<byte[]> items(int table, String key) {
        return content(table).lists.getOrDefault(key, List.of());
    }

    @Override
    public void append(int table, String key, int length, List<byte[]> items) {
        content(table)
                .lists
                .computeIfAbsent(key, _ -> new ArrayList<>(items.size()))
                .addAll(items);
    }

    @Override
    public void deleteItems(int table, String key) {
        content(table).lists.remove(key);
    }

    @Override
    public long size(int table) {
        return content(table).rows.size();
    }

    @Override
    public List<String> keys(int table, int limit) {
        return content(table).rows.keySet().stream().sorted().limit(limit).toList();
    }

    @Override
    public List<String> due(int table, long now, int limit) {
        return content(table).deadlines.stream()
                .takeWhile(deadline -> deadline.time <= now)
                .limit(limit)
                .map(Deadline::key)
                .toList();
    }

    @Override
    public long earliestDeadline(int table) {
        TreeSet<Deadline> deadlines = content(table).deadlines;
        return deadlines.isEmpty() ? KeyedState.NEVER : deadlines.first().time;
    }

    @Override
    public void commit() {}

    @Override
    public void rollBack() {}

    @Override
    public void close() {}
}
