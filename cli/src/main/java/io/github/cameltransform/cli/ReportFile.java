package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A file that a report replaces. */
final class ReportFile {
    private static final int START_BYTES = 200;

    private final Path file;

    /**
     * Replaces nothing but an earlier report. Its name is easily left out, and the next argument would then be lost.
     *
     * @param mark what stands near the start of such a report
     */
    ReportFile(String option, Path file, String mark) {
        this.file = file;
        if (Files.isDirectory(file) || (Files.isRegularFile(file) && holdsOtherThan(mark))) {
            throw new Stop(
                    Stop.WRONG_CALL,
                    option + " would write its report over " + file + "; give the report a name of its own");
        }
    }

    private boolean holdsOtherThan(String mark) {
        try (InputStream content = Files.newInputStream(file)) {
            String start = new String(content.readNBytes(START_BYTES), UTF_8);
            return !start.isEmpty() && !start.contains(mark);
        } catch (IOException failure) {
            throw Stop.cannot(Stop.WRONG_CALL, "replace", file, failure);
        }
    }

    void write(String content) {
        try {
            FileUtils.writeStringToFile(file.toFile(), content, UTF_8);
        } catch (IOException failure) {
            throw Stop.cannot(Stop.FAILED, "write", file, failure);
        }
    }
}
