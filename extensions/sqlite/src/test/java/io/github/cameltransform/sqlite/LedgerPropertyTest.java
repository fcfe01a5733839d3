package io.github.cameltransform.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.state.KeyedState;
import io.github.cameltransform.state.Ledger;
import io.github.cameltransform.state.MemoryStore;
import io.github.cameltransform.state.Store;
import io.github.cameltransform.state.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random changes, undone and committed at random, against a plain map; on both stores, and across reopening. */
class LedgerPropertyTest {
    private record Held(String value, long deadline, List<String> items) {}

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void agreesWithAMap(int seed) {
        MemoryStore memory = new MemoryStore();
        Supplier<Store> stores =
                () -> seed % 2 == 0 ? memory : new SqliteProvider().open(folder.resolve("a b?c=%41#.db"));
        Random random = new Random(seed);
        Map<String, Held> committed = new TreeMap<>();
        for (int run = 0; run < 10; run++) {
            try (Ledger ledger = new Ledger(stores.get())) {
                Table table = ledger.table(1, false);
                for (int transaction = 0; transaction < 10; transaction++) {
                    committed = change(ledger, table, committed, random);
                    ledger.commit();
                    assertThat(table.keys(100)).isEqualTo(List.copyOf(committed.keySet()));
                    assertThat(table.due(50, 100))
                            .isEqualTo(committed.entrySet().stream()
                                    .filter(entry -> entry.getValue().deadline <= 50)
                                    .sorted(Comparator.comparingLong(entry -> entry.getValue().deadline))
                                    .map(Map.Entry::getKey)
                                    .toList());
                }
                change(ledger, table, committed, random);
            }
        }
    }

    private static Map<String, Held> change(Ledger ledger, Table table, Map<String, Held> start, Random random) {
        Map<String, Held> model = new TreeMap<>(start);
        Map<String, Held> atMark = start;
        int mark = ledger.mark();
        for (int step = 0; step < 60; step++) {
            String key = "é" + random.nextInt(6);
            String text = "x".repeat(random.nextInt(4));
            Held held = model.get(key);
            List<String> items = new ArrayList<>(held == null ? List.of() : held.items);
            int action = random.nextInt(12);
            if (action == 0) {
                table.remove(key);
                model.remove(key);
            } else if (action == 1) {
                mark = ledger.mark();
                atMark = new TreeMap<>(model);
            } else if (action == 2) {
                ledger.rollBack(mark);
                model = new TreeMap<>(atMark);
            } else if (action == 3) {
                assertThat(table.items(key).stream().map(item -> new String(item, UTF_8)))
                        .isEqualTo(items);
                assertThat(table.get(key)).isEqualTo(held == null ? null : held.value.getBytes(UTF_8));
            } else if (action < 7 || held == null) {
                long deadline = random.nextBoolean() ? KeyedState.NEVER : random.nextInt(100);
                table.put(key, text.getBytes(UTF_8), deadline);
                model.put(key, new Held(text, deadline, items));
            } else {
                table.append(key, (text + step).getBytes(UTF_8));
                items.add(text + step);
                model.put(key, new Held(held.value, held.deadline, items));
            }
            assertThat(table.size()).isEqualTo(model.size());
        }
        return model;
    }
}
