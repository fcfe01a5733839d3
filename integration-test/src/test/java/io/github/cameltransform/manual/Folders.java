package io.github.cameltransform.manual;

import io.github.cameltransform.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Fills the folders that snippets run in. */
final class Folders {
    private Folders() {}

    static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    /** Copies a folder of the project, without what a build has left in it. */
    static void copy(String from, Path to) throws Exception {
        Shell.run(
                        Files.createDirectories(to),
                        "tar -C '%s' --exclude=target -cf - . | tar -xf -".formatted(Shell.PROJECT.resolve(from)))
                .assertSucceeded();
    }
}
