package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** A file that a report replaces. */
final class ReportFile {
    /** A report's name is easily left out, and the next argument would then be overwritten. */
    private static final Pattern SOURCE =
            Pattern.compile("(?is).*\\.(ya?ml|pipe|jsonl?|js|csv|tsv|avro|avsc|properties|gz|bz2)");

    private final Path file;

    /** Refuses to replace one of the files that the command reads. */
    ReportFile(String option, Path file, List<Path> read) {
        this.file = file;
        if (SOURCE.matcher(file.toString()).matches() || read.stream().anyMatch(other -> isSame(file, other))) {
            throw new Stop(
                    Stop.WRONG_CALL,
                    option + " would write its report over " + file + "; give the report a name of its own");
        }
    }

    private static boolean isSame(Path file, Path other) {
        try {
            return Files.isSameFile(file, other);
        } catch (IOException absent) {
            return false;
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
