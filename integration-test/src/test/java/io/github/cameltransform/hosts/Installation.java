package io.github.cameltransform.hosts;

import io.github.cameltransform.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Our jars after {@code mvn install}, in a local repository of their own. */
final class Installation {
    static final String VERSION = System.getProperty("our.version");
    private static final Path GROUP = Path.of("io/github/cameltransform");

    private final Path repository;

    Installation(Path folder) throws Exception {
        repository = folder.resolve("repository");
        shareAllButOurGroup(Path.of(System.getProperty("maven.repository")));
        Path checkout = Files.createDirectory(folder.resolve("check out"));
        Shell.checkOut(checkout);
        Shell.run(checkout, commandFor("mvn install -Dquick -Dmaven.test.skip")).assertSucceeded();
    }

    /** The line, but with the Maven that runs these tests, on this repository. */
    String commandFor(String line) {
        return line.startsWith("mvn ")
                ? "'%s' --batch-mode --no-transfer-progress '-Dmaven.repo.local=%s'%s"
                        .formatted(System.getProperty("maven.command"), repository, line.substring("mvn".length()))
                : line.replaceFirst("^java ", "\"\\$JAVA_HOME/bin/java\" ");
    }

    Path pomOf(String artifact) {
        return repository.resolve(GROUP).resolve(Path.of(artifact, VERSION, artifact + "-" + VERSION + ".pom"));
    }

    /** By links, so that nothing is fetched twice, and the user's mirrors and settings stay in force. */
    private void shareAllButOurGroup(Path usual) throws IOException {
        // Only a folder that exists gets a link, and what Maven fetches into any other is lost after the tests.
        for (String group : List.of("io/github", "io/quarkus", "io/smallrye")) {
            Files.createDirectories(usual.resolve(group));
        }
        Path from = usual;
        Path to = repository;
        for (Path name : GROUP) {
            Files.createDirectory(to);
            try (Stream<Path> entries = Files.list(from)) {
                for (Path entry : entries.filter(path -> !path.endsWith(name)).toList()) {
                    Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
                }
            }
            from = from.resolve(name);
            to = to.resolve(name);
        }
    }
}
