package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.pipeline.PipelineSpec;
import io.github.cameltransform.workbench.TestFile;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds test files, and the pipelines that go by their names. */
final class TestFiles {
    private static final List<String> PIPELINE_ENDINGS = List.of(".transform.yaml", ".yaml", ".yml", ".pipe", ".json");

    private TestFiles() {}

    /** Each path must give one, or a mistyped path would pass. */
    static List<Path> find(List<Path> paths) {
        Set<Path> files = new LinkedHashSet<>();
        for (Path path : paths) {
            if (!Files.exists(path)) {
                throw new Stop(Stop.WRONG_CALL, "cannot read " + path + ": no such file or folder");
            }
            files.addAll(
                    Files.isDirectory(path)
                            ? search(path)
                            : List.of(TestFile.stem(path) != null ? path.normalize() : beside(path)));
        }
        return List.copyOf(files);
    }

    private static Path beside(Path pipeline) {
        String stem = PipelineSpec.nameOf(new SourceFile(pipeline.toString(), ""));
        return first(pipeline, stem, List.of(".test.yaml", ".test.yml"))
                .orElseThrow(() -> new Stop(
                        Stop.WRONG_CALL, pipeline + " has no tests: they go in " + stem + ".test.yaml beside it"));
    }

    /** Not in hidden folders, nor where Maven keeps its copies. */
    private static List<Path> search(Path folder) {
        List<Path> found = new ArrayList<>();
        try {
            Files.walkFileTree(
                    folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes unused) {
                            return !inner.equals(folder)
                                            && String.valueOf(inner.getFileName())
                                                    .matches("\\..*|target")
                                    ? FileVisitResult.SKIP_SUBTREE
                                    : FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes unused) {
                            if (TestFile.stem(file) != null
                                    && !file.getFileName().toString().startsWith(".")) {
                                found.add(file.normalize());
                            }
                            return FileVisitResult.CONTINUE;
                        }
                    });
        } catch (IOException failure) {
            throw Stop.cannot(Stop.WRONG_CALL, "search", folder.toAbsolutePath(), failure);
        }
        if (found.isEmpty()) {
            throw new Stop(
                    Stop.WRONG_CALL,
                    "there is no file named NAME.test.yaml in "
                            + (folder.toString().isEmpty() ? "the current folder" : folder));
        }
        Collections.sort(found);
        return found;
    }

    static Path pipelineOf(Path testFile) {
        String stem = requireNonNull(TestFile.stem(testFile));
        return first(testFile, stem, PIPELINE_ENDINGS)
                .orElseThrow(() -> new Stop(
                        Stop.WRONG_CALL,
                        "there is no " + stem + String.join(", ", PIPELINE_ENDINGS) + " beside " + testFile
                                + "; name the pipeline's file with the key pipeline"));
    }

    private static Optional<Path> first(Path neighbour, String stem, List<String> endings) {
        return endings.stream()
                .map(ending -> neighbour.resolveSibling(stem + ending).normalize())
                .filter(Files::exists)
                .findFirst();
    }
}
