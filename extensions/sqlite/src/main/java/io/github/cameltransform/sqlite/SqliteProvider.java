package io.github.cameltransform.sqlite;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.state.StateException;
import io.github.cameltransform.state.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Opens stores on SQLite. */
public final class SqliteProvider implements Store.Provider {
    @Override
    public Store open(Path file) {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        try {
            Files.createDirectories(folder);
            if (!Files.exists(file)
                    && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                // It will hold the records' content. SQLite gives its log the same rights.
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            }
        } catch (IOException failure) {
            throw new StateException(
                    "cannot keep state in " + folder + ": it is not a folder that can be written to", failure);
        }
        // As a URI, or a question mark in the path would start the driver's options.
        return new SqliteStore(file.toUri().toString(), file.toString(), true);
    }

    @Override
    public Store scratch() {
        // SQLite removes a database without a name by itself, even after a crash.
        return new SqliteStore("", "a temporary file", false);
    }
}
