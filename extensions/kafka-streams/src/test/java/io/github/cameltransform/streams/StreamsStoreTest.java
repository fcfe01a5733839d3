package io.github.cameltransform.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.state.KeyedState;
import io.github.cameltransform.state.Ledger;
import io.github.cameltransform.state.MemoryStore;
import io.github.cameltransform.state.Store;
import io.github.cameltransform.state.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.kafka.streams.state.Stores;
import org.junit.jupiter.api.Test;

/** Holds the store to the one in memory, behind the ledger that both serve. */
class StreamsStoreTest {
    private static String content(Table table, String key) {
        return Arrays.toString(table.get(key))
                + table.items(key).stream().map(Arrays::toString).toList();
    }

    @Test
    void itAgreesWithTheStoreInMemory() {
        Random random = new Random(10);
        var bytes = Stores.inMemoryKeyValueStore("test").get();
        MemoryStore memory = new MemoryStore();
        long now = -50;
        // Each round starts with empty caches, as a task does after a rebalance.
        for (int round = 0; round < 60; round++) {
            try (Ledger ours = new Ledger(new StreamsStore(bytes));
                    Ledger theirs = new Ledger(memory)) {
                int number = 1 + random.nextInt(2);
                List<Table> tables = List.of(ours.table(number, false), theirs.table(number, false));
                for (int step = 0; step < 100; step++) {
                    String key = "k".repeat(random.nextInt(4)) + random.nextInt(3);
                    byte[] value = {(byte) random.nextInt()};
                    long deadline = random.nextInt(5) == 0 ? KeyedState.NEVER : now + random.nextInt(40);
                    switch (random.nextInt(5)) {
                        case 0 -> tables.forEach(table -> table.remove(key));
                        case 1 ->
                            tables.stream()
                                    .filter(table -> table.get(key) != null)
                                    .forEach(table -> table.append(key, value));
                        case 2 -> {
                            List<String> due = tables.get(1).due(++now, 100);
                            assertThat(tables.get(0).due(now, 100)).containsExactlyInAnyOrderElementsOf(due);
                            due.forEach(each -> tables.forEach(table -> table.remove(each)));
                        }
                        default -> tables.forEach(table -> table.put(key, value, deadline));
                    }
                    ours.commit();
                    theirs.commit();
                    assertThat(content(tables.get(0), key)).isEqualTo(content(tables.get(1), key));
                }
                assertThat(tables.get(0).size()).isEqualTo(tables.get(1).size());
                assertThat(tables.get(0).keys(100)).isEqualTo(tables.get(1).keys(100));
            }
        }

        Store store = new StreamsStore(bytes);
        for (int table = 1; table <= 2; table++) {
            for (String key : store.keys(table, 100)) {
                store.deleteItems(table, key);
                store.delete(table, key);
            }
            assertThat(store.due(table, KeyedState.NEVER - 1, 100)).isEmpty();
        }
        assertThat(bytes.approximateNumEntries()).isZero();
    }
}
