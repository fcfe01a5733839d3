package io.github.cameltransform.state;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where state rests. Reads see the writes before them, and all writes up to a commit are kept together or not at all. */
public interface Store extends AutoCloseable {
    /** Opens stores on disk. The extension that does so is found by ServiceLoader. */
    interface Provider {
        /** Opens or creates a file, which nothing else can open until it is closed. */
        Store open(Path file);

        /** A store that leaves no file behind. */
        Store scratch();
    }

    /** A key's value and deadline, and the length of its list. */
    @SuppressWarnings("ArrayRecordComponent")
    record Row(byte[] value, long deadline, int length) {}

    @Nullable
    Row read(int table, String key);

    void write(int table, String key, Row row);

    void delete(int table, String key);

    List<byte[]> items(int table, String key);

    /** Adds to a list that has so many items already. */
    void append(int table, String key, int length, List<byte[]> items);

    void deleteItems(int table, String key);

    long size(int table);

    /** The first keys in their own order. */
    List<String> keys(int table, int limit);

    /** The first keys whose deadline has come, the earliest first. */
    List<String> due(int table, long now, int limit);

    long earliestDeadline(int table);

    /** When this returns, the writes are on disk. */
    void commit();

    /** Discards the writes since the last commit. */
    void rollBack();

    @Override
    void close();
}
