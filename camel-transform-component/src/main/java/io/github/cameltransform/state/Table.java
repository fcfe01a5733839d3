package io.github.cameltransform.state;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.WallClock;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A ledger's table. Beyond what a step sees, an engine can list its keys. */
public final class Table implements KeyedState {
    private static final byte[] NO_VALUE = {};

    /** A key that was taken for a record which is still on its way. It counts as taken, but is not saved. */
    public final class Claim {
        private final String key;
        private final long deadline;

        private Claim(String key, long deadline) {
            this.key = key;
            this.deadline = deadline;
        }

        public int table() {
            return number;
        }

        public String key() {
            return key;
        }

        void suspend() {
            remove(key);
            suspended.add(key);
        }

        public void keep() {
            giveUp();
            put(key, NO_VALUE, deadline);
        }

        public void giveUp() {
            suspended.remove(key);
        }
    }

    final int number;
    private final Ledger ledger;
    private final boolean expires;
    private final Map<String, Entry> cache = new LinkedHashMap<>();
    private final Set<String> suspended = new HashSet<>();
    private long size;

    /** No deadline is before this. */
    private long earliest;

    /** Whether the cache has every key, so that the store need not be asked for a new one. */
    private boolean complete;

    Table(Ledger ledger, int number, boolean expires) {
        this.ledger = ledger;
        this.number = number;
        this.expires = expires;
    }

    void forgetAll() {
        cache.clear();
        complete = false;
    }

    /** Starts from what the store has. */
    void reset(@Nullable Store store) {
        size = store == null ? 0 : store.size(number);
        earliest = store == null ? NEVER : store.earliestDeadline(number);
        complete = size == 0;
    }

    private Entry entry(String key) {
        Entry entry = cache.get(key);
        if (entry == null) {
            entry = new Entry(this, key, complete ? null : ledger.store().read(number, key));
            cache.put(key, entry);
            ledger.weight += entry.weight();
        }
        return entry;
    }

    private void change(Entry entry, Entry.Content content) {
        ledger.noteChange(entry);
        set(entry, content);
    }

    void set(Entry entry, Entry.Content content) {
        size += (content.value() == null ? 0 : 1) - (entry.content.value() == null ? 0 : 1);
        earliest = Math.min(earliest, content.deadline());
        ledger.weight -= entry.weight();
        entry.content = content;
        ledger.weight += entry.weight();
    }

    @Override
    public byte @Nullable [] get(String key) {
        Entry.Content content = entry(key).content;
        return expires && content.deadline() != NEVER && content.deadline() <= WallClock.millis()
                ? null
                : content.value();
    }

    @Override
    public void put(String key, byte[] value, long deadline) {
        Entry entry = entry(key);
        change(entry, entry.content.with(value, deadline));
    }

    @Override
    public void remove(String key) {
        change(entry(key), Entry.Content.ABSENT);
    }

    @Override
    public void append(String key, byte[] item) {
        Entry entry = entry(key);
        requireNonNull(entry.content.value(), "a list needs a value");
        change(entry, entry.content.plus(item));
    }

    @Override
    public int length(String key) {
        return entry(key).content.length();
    }

    @Override
    public List<byte[]> items(String key) {
        Entry entry = entry(key);
        if (entry.content.tailStart() > 0) {
            set(entry, entry.content.whole(ledger.store().items(number, key)));
        }
        return entry.content.itemsFrom(0);
    }

    @Override
    public boolean claim(String key, long deadline) {
        if (get(key) != null || suspended.contains(key)) {
            return false;
        }
        put(key, NO_VALUE, deadline);
        ledger.noteClaim(new Claim(key, deadline));
        return true;
    }

    public long size() {
        return size;
    }

    /** The first keys in their own order. Like {@link #due}, it makes the changes so far final. */
    public List<String> keys(int limit) {
        return size == 0 ? List.of() : ledger.write().keys(number, limit);
    }

    /** The first keys whose deadline has come. */
    public List<String> due(long now, int limit) {
        if (earliest > now) {
            return List.of();
        }
        Store store = ledger.write();
        earliest = store.earliestDeadline(number);
        return store.due(number, now, limit);
    }

    /** Removes up to so many expired keys, and says whether there may be more. */
    boolean purge(long now, int limit) {
        List<String> expired = expires ? due(now, limit) : List.of();
        expired.forEach(this::remove);
        return expired.size() == limit;
    }

    /** For an entry that the store has. One that is absent there is simply forgotten. */
    void forgetIfAbsent(Entry entry) {
        if (entry.content.value() == null) {
            cache.remove(entry.key);
            ledger.weight -= entry.weight();
        }
    }

    /** Forgets the older half of the cache, all of which the store must have. */
    void shrink() {
        Iterator<Entry> entries = cache.values().iterator();
        for (int left = (cache.size() + 1) / 2; left > 0; left--) {
            Entry entry = entries.next();
            entries.remove();
            ledger.weight -= entry.weight();
            complete &= entry.content.value() == null;
        }
    }
}
