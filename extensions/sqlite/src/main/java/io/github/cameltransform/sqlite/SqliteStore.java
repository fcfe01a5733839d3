package io.github.cameltransform.sqlite;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.state.KeyedState;
import io.github.cameltransform.state.StateException;
import io.github.cameltransform.state.Store;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** One database, locked for as long as it is open, with a transaction always under way. */
final class SqliteStore implements Store {
    /** Covers the tables and all that is in them. */
    private static final int FORMAT = 1;

    /** The letters CaTr, which tell our files from other programs'. */
    private static final int APPLICATION = 0x43615472;

    private static final List<String> SCHEMA = List.of(
            "CREATE TABLE entries (tab INTEGER, key TEXT, value BLOB NOT NULL, deadline INTEGER, length INTEGER NOT NULL, PRIMARY KEY (tab, key)) WITHOUT ROWID",
            "CREATE INDEX deadlines ON entries (tab, deadline) WHERE deadline IS NOT NULL",
            "CREATE TABLE items (tab INTEGER, key TEXT, start INTEGER, chunk BLOB NOT NULL, PRIMARY KEY (tab, key, start))",
            "PRAGMA application_id = " + APPLICATION,
            "PRAGMA user_version = " + FORMAT);

    private final String name;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    private interface Reading<T> {
        T read(ResultSet row) throws SQLException;
    }

    SqliteStore(String location, String name, boolean durable) {
        this.name = name;
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(0);
        config.setGetGeneratedKeys(false);
        try {
            connection = config.createConnection("jdbc:sqlite:" + location);
        } catch (SQLException failure) {
            throw explain(failure);
        }
        try {
            prepare(durable);
        } catch (StateException refused) {
            close();
            throw refused;
        }
    }

    private void prepare(boolean durable) {
        execute("PRAGMA locking_mode = EXCLUSIVE");
        boolean empty = number("SELECT count(*) FROM sqlite_schema") == 0;
        if (!empty && number("PRAGMA application_id") != APPLICATION) {
            throw new StateException(name + " is another program's database: name another state folder");
        }
        if (!empty && number("PRAGMA user_version") != FORMAT) {
            throw new StateException(name + " has the format " + number("PRAGMA user_version")
                    + ", and this version reads only " + FORMAT + ": run the version that wrote it, or a newer one");
        }
        execute("PRAGMA journal_mode = " + (durable ? "WAL" : "OFF"));
        execute("PRAGMA synchronous = " + (durable ? "FULL" : "OFF"));
        execute("PRAGMA cache_size = -65536");
        execute("PRAGMA wal_autocheckpoint = 16384");
        execute("BEGIN EXCLUSIVE");
        if (empty) {
            SCHEMA.forEach(this::execute);
        }
    }

    private void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException failure) {
            throw explain(failure);
        }
    }

    private PreparedStatement bind(String sql, @Nullable Object... arguments) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int index = 0; index < arguments.length; index++) {
            statement.setObject(index + 1, arguments[index]);
        }
        return statement;
    }

    private void update(String sql, @Nullable Object... arguments) {
        try {
            bind(sql, arguments).executeUpdate();
        } catch (SQLException failure) {
            throw explain(failure);
        }
    }

    private <T> List<T> query(String sql, Reading<T> reading, Object... arguments) {
        try (ResultSet rows = bind(sql, arguments).executeQuery()) {
            List<T> found = new ArrayList<>(1);
            while (rows.next()) {
                found.add(reading.read(rows));
            }
            return found;
        } catch (SQLException failure) {
            throw explain(failure);
        }
    }

    private long number(String sql, Object... arguments) {
        return query(sql, row -> row.getLong(1), arguments).get(0);
    }

    private StateException explain(SQLException failure) {
        // The driver closes a statement that has failed.
        statements.clear();
        int code = failure.getErrorCode();
        if (code == SQLiteErrorCode.SQLITE_BUSY.code) {
            return new StateException(
                    name + " is in use by another instance or pipeline. A keyed pipeline runs as one"
                            + " instance, with a state folder of its own: stop the other one, or name another folder. To run it on several, use engine: kafka-streams, or --engine kafka-streams");
        }
        if (code == SQLiteErrorCode.SQLITE_NOTADB.code || code == SQLiteErrorCode.SQLITE_CORRUPT.code) {
            return new StateException(
                    name
                            + " is damaged, or is no state file: put a backup in its place, or name another folder. To run it on several, use engine: kafka-streams, or --engine kafka-streams",
                    failure);
        }
        return new StateException("cannot use the state in " + name + ": " + failure.getMessage(), failure);
    }

    @Override
    public @Nullable Row read(int table, String key) {
        List<Row> rows = query(
                "SELECT value, coalesce(deadline, " + KeyedState.NEVER
                        + "), length FROM entries WHERE tab = ? AND key = ?",
                row -> new Row(requireNonNullElse(row.getBytes(1), new byte[0]), row.getLong(2), row.getInt(3)),
                table,
                key);
        return rows.isEmpty() ? null : rows.get(0);
    }

    @Override
    public void write(int table, String key, Row row) {
        Long deadline = row.deadline() == KeyedState.NEVER ? null : row.deadline();
        update(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value, deadline = excluded.deadline, length = excluded.length",
                table,
                key,
                row.value(),
                deadline,
                row.length());
    }

    @Override
    public void delete(int table, String key) {
        update("DELETE FROM entries WHERE tab = ? AND key = ?", table, key);
    }

    @Override
    public List<byte[]> items(int table, String key) {
        List<byte[]> items = new ArrayList<>();
        query("SELECT chunk FROM items WHERE tab = ? AND key = ? ORDER BY start", row -> row.getBytes(1), table, key)
                .forEach(chunk -> Chunks.split(chunk, items));
        return items;
    }

    @Override
    public void append(int table, String key, int length, List<byte[]> items) {
        for (int start = 0; start < items.size(); ) {
            int end = Chunks.end(items, start);
            update(
                    "INSERT INTO items VALUES (?, ?, ?, ?)",
                    table,
                    key,
                    length + start,
                    Chunks.join(items.subList(start, end)));
            start = end;
        }
    }

    @Override
    public void deleteItems(int table, String key) {
        update("DELETE FROM items WHERE tab = ? AND key = ?", table, key);
    }

    @Override
    public long size(int table) {
        return number("SELECT count(*) FROM entries WHERE tab = ?", table);
    }

    @Override
    public List<String> keys(int table, int limit) {
        return query(
                "SELECT key FROM entries WHERE tab = ? ORDER BY key LIMIT ?", row -> row.getString(1), table, limit);
    }

    @Override
    public List<String> due(int table, long now, int limit) {
        return query(
                "SELECT key FROM entries INDEXED BY deadlines WHERE tab = ? AND deadline <= ? ORDER BY deadline, key LIMIT ?",
                row -> row.getString(1),
                table,
                now,
                limit);
    }

    @Override
    public long earliestDeadline(int table) {
        return number(
                "SELECT coalesce(min(deadline), " + KeyedState.NEVER
                        + ") FROM entries INDEXED BY deadlines WHERE tab = ? AND deadline IS NOT NULL",
                table);
    }

    @Override
    public void commit() {
        update("COMMIT");
        update("BEGIN");
    }

    @Override
    public void rollBack() {
        try {
            execute("ROLLBACK");
        } catch (StateException noTransaction) {
            // After some failures, such as a full disk, SQLite has rolled back by itself. If not, the next line fails.
        }
        execute("BEGIN");
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException failure) {
            throw explain(failure);
        }
    }
}
