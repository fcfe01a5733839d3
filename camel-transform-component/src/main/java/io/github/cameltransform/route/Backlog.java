package io.github.cameltransform.route;

import io.github.cameltransform.group.GroupKeys;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.state.Ledger;
import io.github.cameltransform.step.Calling;
import io.github.cameltransform.step.Lookahead;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Released records that wait for the steps after the last keyed one, so that those steps' calls can overlap. Each ends
 * as it would have on the spot: a failure that nothing handles undoes the record that released it, and all later ones.
 */
final class Backlog {
    /** Enough to keep the calls in flight most of the time, and few enough for a poll to end soon. */
    private static final int ROUNDS = 4;

    /** @param mark the ledger's, before the record that released this one */
    record Entry(TransformRecord released, @Nullable String releasedBy, int mark, KeyedRunner.Origin origin) {}

    /** Takes an entry through the remaining steps. */
    interface Rest {
        void run(Entry entry, Lookahead ahead) throws Exception;
    }

    private final Ledger ledger;
    private final Calling calling;
    private final Set<String> keys = new HashSet<>();
    private int repeatedKeys;
    private final Rest rest;
    private final List<Entry> entries = new ArrayList<>();

    Backlog(Ledger ledger, Calling calling, Rest rest) {
        this.ledger = ledger;
        this.calling = calling;
        this.rest = rest;
    }

    void add(Entry entry) {
        entries.add(entry);
        Object key = calling.forEffect() ? entry.released.key() : null;
        if (key != null && !keys.add(GroupKeys.of(key))) {
            // Its call will wait for that key's last one, which makes one more round.
            repeatedKeys++;
            keys.clear();
            keys.add(GroupKeys.of(key));
        }
    }

    int size() {
        return entries.size();
    }

    boolean isFull() {
        return entries.size() / calling.concurrency() + repeatedKeys >= ROUNDS;
    }

    void truncate(int size) {
        entries.subList(size, entries.size()).clear();
    }

    void run() throws Exception {
        List<Entry> due = List.copyOf(entries);
        entries.clear();
        keys.clear();
        repeatedKeys = 0;
        try (Lookahead ahead = new Lookahead(index -> index < due.size() ? due.get(index).released : null)) {
            for (int index = 0; index < due.size(); index++) {
                Entry entry = due.get(index);
                ahead.moveTo(index);
                try {
                    rest.run(entry, ahead);
                } catch (Exception failure) {
                    ledger.rollBack(entry.mark);
                    entry.origin.fail(failure);
                    return;
                }
            }
        }
    }
}
