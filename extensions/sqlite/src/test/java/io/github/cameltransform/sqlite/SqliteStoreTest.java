package io.github.cameltransform.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.state.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest {
    @TempDir
    Path folder;

    private Store open() {
        return new SqliteProvider().open(folder.resolve("state.db"));
    }

    private void execute(String sql) throws Exception {
        try (var connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("state.db"));
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Test
    void hasOneUserAtATime() {
        try (Store first = open()) {
            first.commit();
            assertThatThrownBy(this::open).hasMessageContaining("is in use by another instance");
        }
        open().close();
    }

    @Test
    void refusesALaterFormat() throws Exception {
        try (Store store = open()) {
            store.commit();
        }
        execute("PRAGMA user_version = 2");
        assertThatThrownBy(this::open).hasMessageContaining("has the format 2, and this version reads only 1");
    }

    @Test
    void leavesOtherFilesAlone() throws Exception {
        execute("CREATE TABLE mine (n)");
        assertThatThrownBy(this::open).hasMessageContaining("another program's database");
        Files.writeString(folder.resolve("state.db"), "some notes ".repeat(100));
        assertThatThrownBy(this::open).hasMessageContaining("is damaged, or is no state file");
        assertThat(folder.resolve("state.db")).hasContent("some notes ".repeat(100));
    }

    @Test
    void keepsAListThatIsLongerThanAChunk() {
        List<byte[]> items = IntStream.range(0, 5)
                .mapToObj(n -> String.valueOf(n).repeat(600_000).getBytes(UTF_8))
                .toList();
        try (Store store = open()) {
            store.append(1, "k", 0, items.subList(0, 3));
            store.append(1, "k", 3, items.subList(3, 5));
            assertThat(store.items(1, "k")).containsExactlyElementsOf(items);
        }
    }
}
