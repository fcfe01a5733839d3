package io.github.cameltransform.state;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The tables of one flow: a bounded cache before a store, whose changes can be undone until they are written. It is for
 * one thread at a time.
 */
public final class Ledger implements AutoCloseable {
    /** The open ledgers share this much heap. */
    private static final long BUDGET = Math.min(Runtime.getRuntime().maxMemory() / 5, 256L << 20);

    private static final AtomicInteger OPEN = new AtomicInteger();

    private final Supplier<Store> opener;
    private final List<Table> tables = new ArrayList<>();
    private final List<Entry> changed = new ArrayList<>();
    private final List<Entry> undoEntries = new ArrayList<>();
    private final List<Entry.Content> undoContents = new ArrayList<>();
    private final List<Table.Claim> claims = new ArrayList<>();
    private @Nullable Store store;
    private boolean uncommitted;
    long weight;

    public Ledger(Store store) {
        this(() -> store);
        this.store = store;
    }

    /** A ledger that starts empty, and opens its store only when it has to write. */
    public Ledger(Supplier<Store> opener) {
        this.opener = opener;
        OPEN.incrementAndGet();
    }

    Store store() {
        if (store == null) {
            store = opener.get();
        }
        return store;
    }

    /** Opens a table. In one that expires, a key is gone when its deadline has come. */
    public Table table(int number, boolean expires) {
        Table table = new Table(this, number, expires);
        table.reset(store);
        tables.add(table);
        return table;
    }

    void noteChange(Entry entry) {
        undoEntries.add(entry);
        undoContents.add(entry.content);
        if (!entry.changed) {
            entry.changed = true;
            changed.add(entry);
        }
    }

    void noteClaim(Table.Claim claim) {
        claims.add(claim);
    }

    /** Those since {@link #forgetClaims}. */
    public List<Table.Claim> claims() {
        return List.copyOf(claims);
    }

    /** Gives back a key that was claimed in an earlier transaction. */
    public void free(int table, String key) {
        tables.stream().filter(candidate -> candidate.number == table).forEach(owner -> owner.remove(key));
    }

    /** Lets the claims so far stand as they are. */
    public void forgetClaims() {
        claims.clear();
    }

    /** Takes the claims since {@link #forgetClaims} out of the state, until the caller keeps them or gives them up. */
    public List<Table.Claim> suspendClaims() {
        List<Table.Claim> taken = List.copyOf(claims);
        claims.clear();
        taken.forEach(Table.Claim::suspend);
        return taken;
    }

    /** A moment to roll back to. It holds until the changes are written. */
    public int mark() {
        return undoEntries.size();
    }

    public void rollBack(int mark) {
        for (int index = undoEntries.size() - 1; index >= mark; index--) {
            Entry entry = undoEntries.remove(index);
            entry.table.set(entry, undoContents.remove(index));
        }
    }

    /** Makes the changes so far final without saving them. They go to the store only if the cache is full. */
    public void accept() {
        undoEntries.clear();
        undoContents.clear();
        if (weight > BUDGET / OPEN.get()) {
            write();
            while (weight > BUDGET / OPEN.get() * 3 / 4) {
                tables.forEach(Table::shrink);
            }
        }
    }

    Store write() {
        undoEntries.clear();
        undoContents.clear();
        Store target = store();
        try {
            for (Entry entry : changed) {
                uncommitted = true;
                entry.writeTo(target);
                entry.table.forgetIfAbsent(entry);
            }
            changed.clear();
            return target;
        } catch (RuntimeException | Error failure) {
            discard(target, failure);
            throw failure;
        }
    }

    /** Saves all changes in one transaction. If that fails, the state is as after the last one. */
    public void commit() {
        Store target = write();
        try {
            if (uncommitted) {
                target.commit();
            }
        } catch (RuntimeException | Error failure) {
            discard(target, failure);
            throw failure;
        }
        uncommitted = false;
        accept();
    }

    private void discard(Store target, Throwable failure) {
        changed.clear();
        weight = 0;
        uncommitted = false;
        // First, so that nothing unsaved can be read even if the store is beyond use.
        tables.forEach(Table::forgetAll);
        try {
            target.rollBack();
            tables.forEach(table -> table.reset(target));
        } catch (StateException alsoFailed) {
            failure.addSuppressed(alsoFailed);
        }
    }

    /** Removes some expired keys, and says whether there may be more. */
    public boolean purge(long now, int limit) {
        boolean more = false;
        for (Table table : tables) {
            more |= table.purge(now, limit);
        }
        return more;
    }

    /** What was not committed is lost. */
    @Override
    public void close() {
        OPEN.decrementAndGet();
        if (store != null) {
            store.close();
        }
    }
}
