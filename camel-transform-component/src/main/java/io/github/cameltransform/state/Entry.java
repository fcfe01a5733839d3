package io.github.cameltransform.state;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One key of a table, as the ledger has it. */
final class Entry {
    /** About what the heap spends on an entry, and on an item, beside their bytes. */
    private static final int ENTRY_BYTES = 200;

    private static final int ITEM_BYTES = 24;

    /**
     * What the key holds at one moment, so that undoing a change is putting the earlier one back.
     *
     * @param value null if the key is absent
     * @param tail the list's items from {@code tailStart} on. Later contents share it, so it may run past the length.
     * @param saved how many of the list's items the store has
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Content(
            byte @Nullable [] value,
            long deadline,
            int length,
            List<byte[]> tail,
            int tailStart,
            long tailBytes,
            int saved) {
        static final Content ABSENT = new Content(null, KeyedState.NEVER, 0, List.of(), 0, 0, 0);

        static Content of(Store.Row row) {
            return new Content(row.value(), row.deadline(), row.length(), List.of(), row.length(), 0, row.length());
        }

        Content with(byte[] newValue, long newDeadline) {
            return new Content(newValue, newDeadline, length, tail, tailStart, tailBytes, saved);
        }

        Content plus(byte[] item) {
            int held = length - tailStart;
            List<byte[]> items = held == 0 ? new ArrayList<>(2) : tail;
            while (items.size() > held) {
                items.remove(items.size() - 1);
            }
            items.add(item);
            return new Content(
                    value, deadline, length + 1, items, tailStart, tailBytes + item.length + ITEM_BYTES, saved);
        }

        /** With the items before the tail at hand too. */
        Content whole(List<byte[]> stored) {
            List<byte[]> items = new ArrayList<>(stored.subList(0, tailStart));
            long bytes = tailBytes
                    + items.stream().mapToLong(item -> item.length + ITEM_BYTES).sum();
            items.addAll(itemsFrom(tailStart));
            return new Content(value, deadline, length, items, 0, bytes, saved);
        }

        List<byte[]> itemsFrom(int index) {
            return tail.subList(index - tailStart, length - tailStart);
        }

        Content asSaved() {
            return saved == length ? this : new Content(value, deadline, length, tail, tailStart, tailBytes, length);
        }
    }

    final Table table;
    final String key;
    Content content;
    boolean changed;
    private boolean hasRow;
    private int storedItems;

    Entry(Table table, String key, Store.@Nullable Row row) {
        this.table = table;
        this.key = key;
        content = row == null ? Content.ABSENT : Content.of(row);
        hasRow = row != null;
        storedItems = content.length;
    }

    long weight() {
        return ENTRY_BYTES + key.length() + (content.value == null ? 0 : content.value.length) + content.tailBytes;
    }

    void writeTo(Store store) {
        if (content.saved < storedItems) {
            store.deleteItems(table.number, key);
        }
        if (content.saved < content.length) {
            store.append(table.number, key, content.saved, content.itemsFrom(content.saved));
        }
        if (content.value != null) {
            store.write(table.number, key, new Store.Row(content.value, content.deadline, content.length));
        } else if (hasRow) {
            store.delete(table.number, key);
        }
        content = content.asSaved();
        storedItems = content.length;
        hasRow = content.value != null;
        changed = false;
    }
}
