package io.github.cameltransform.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.cameltransform.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Goes through a page's snippets in order, and does with each what its reader would. */
final class PageReader {
    private final List<Snippet> snippets;
    /** For transcripts. It holds only what the page shows, so that a reader can repeat them. */
    private final Path shown;
    /** For all else. It also holds the files that the manual mentions without showing them. */
    private final Path furnished;

    PageReader(Page page, Path folder) throws Exception {
        snippets = page.snippets();
        shown = Files.createDirectories(folder.resolve("shown"));
        furnished = folder.resolve("furnished");
        Folders.copy("integration-test/src/test/resources/manual", furnished);
        Files.copy(Shell.PROJECT.resolve("examples/cloudfront/cloudfront.json"), furnished.resolve("cloudfront.json"));
    }

    void check(Snippet snippet) throws Exception {
        String text = snippet.text();
        if (snippet.file().isPresent()) {
            Terminal.refuseAddresses(text);
            Folders.write(shown.resolve(snippet.file().get()), text);
            Folders.write(furnished.resolve(snippet.file().get()), text);
            if (isUsed(snippet)) {
                return;
            }
        }
        switch (snippet.info().contains("pipe") ? "pipe" : snippet.language()) {
            case "console" -> new Terminal(shown).checkTranscript(snippet);
            case "sh" -> checkCommands(snippet);
            case "text" -> checkText(snippet);
            case "xml" -> Build.checkDependency(text);
            default -> {
                try (Application application = new Application(furnished)) {
                    load(snippet, application);
                }
            }
        }
    }

    /** Whether a later transcript reads the file: by its name, as a topic or as test cases, or through another file. */
    private boolean isUsed(Snippet file) {
        String name = Path.of(file.file().orElseThrow()).getFileName().toString();
        String byName = "(?<![\\w.-])" + Pattern.quote(name);
        List<Snippet> users = new ArrayList<>();
        for (Snippet later : snippets.subList(snippets.indexOf(file) + 1, snippets.size())) {
            if (later.file().equals(file.file())) {
                break;
            }
            if (later.language().equals("console")) {
                users.add(later);
            }
        }
        return users.stream()
                .anyMatch(console -> console.has(byName)
                        || (name.endsWith(".test.yaml") && console.has("camel-transform test "))
                        || (name.endsWith(".jsonl") && console.has("--topics "))
                        || snippets.subList(0, snippets.indexOf(console)).stream()
                                .anyMatch(other -> other.has(byName)
                                        && other.file()
                                                .filter(via -> console.text().contains(via))
                                                .isPresent()));
    }

    private void load(Snippet snippet, Application application) throws Exception {
        String text = snippet.text();
        if (snippet.info().contains("pipe")) {
            application.loadPipeline("snippet.pipe", text);
            return;
        }
        switch (snippet.language()) {
            case "java" -> application.loadJava(text);
            case "properties" -> application.bindProperties(text);
            case "yaml" -> loadYaml(snippet, application);
            case "json" -> checkJson(snippet, application);
            case "js" -> {
                Folders.write(furnished.resolve("default.js"), text);
                application.loadPipeline(
                        "snippet.yaml",
                        "[{type: aggregate, configuration: {partialAggregation: %s}}]"
                                .formatted(snippet.has("partialAggregate")));
            }
            default -> throw unchecked(snippet);
        }
    }

    private void loadYaml(Snippet snippet, Application application) throws Exception {
        String text = snippet.text();
        if (snippet.has("^apiVersion:")) {
            assertThat(Shell.run(Shell.PROJECT, "cat examples/camel-k/*.yaml").output())
                    .as("a manifest is quoted from the examples, which ManifestsTest validates")
                    .contains(text);
        } else if (snippet.has("^(pipeline:|- \\{?(type|name|id):)")) {
            application.loadPipeline("snippet.yaml", text);
        } else if (snippet.has("^- (from|route|templatedRoute):")) {
            application.loadRoutes(text);
        } else if (text.startsWith("- ")) {
            application.loadRoutes("- from:\n    uri: direct:in\n    steps:\n" + text.indent(6));
        } else {
            throw unchecked(snippet);
        }
    }

    private void checkJson(Snippet snippet, Application application) throws Exception {
        String text = snippet.text();
        JsonNode json = new ObjectMapper().readTree(text);
        Terminal terminal = new Terminal(furnished);
        if (json.has("settings")) {
            application.loadPipeline("snippet.json", text);
        } else if (json.has("value")) {
            Folders.write(furnished.resolve("envelope.jsonl"), text);
            assertThat(terminal.checkCommands(
                                    "camel-transform run -e 'grep -kv absent' --envelope --input envelope.jsonl")
                            .output())
                    .startsWith(text);
        } else if (json.has("yaml.schemas")) {
            json.get("yaml.schemas")
                    .fieldNames()
                    .forEachRemaining(schema ->
                            assertThat(snippet.page().resolveSibling(schema)).exists());
        } else if (json.has("reason")) {
            // A line of --errors: its record must fail in just this way.
            String input = json.path("file").asText();
            Folders.write(
                    furnished.resolve(input), "\n".repeat(json.path("line").asInt() - 1) + json.path("record"));
            terminal.checkCommands("camel-transform run tidy.yaml --errors errors.jsonl --input " + input);
            assertThat(furnished.resolve("errors.jsonl")).hasContent(text);
        } else {
            throw unchecked(snippet);
        }
    }

    private void checkCommands(Snippet snippet) throws Exception {
        Usage.check(snippet.text());
        StringBuilder script = new StringBuilder();
        for (String line : notRunAsAnExample(snippet)) {
            if (line.startsWith("mvn ")) {
                Build.checkMavenCall(line);
            } else if (line.matches("camel run \\S+ --dep=io\\.github\\.cameltransform:\\S+")) {
                Build.checkCoordinates(line);
            } else {
                script.append(line).append('\n');
            }
        }
        if (!script.isEmpty()) {
            new Terminal(furnished).checkCommands(script.toString());
        }
    }

    /** ApplicationsIT runs the indented lines of an example with an inbox, and DistributionIT the first one of any other. */
    private List<String> notRunAsAnExample(Snippet snippet) {
        boolean isExample =
                snippet.info().isEmpty() && Files.exists(snippet.page().resolveSibling("expected.jsonl"));
        if (isExample && Files.exists(snippet.page().resolveSibling("inbox"))) {
            return List.of();
        }
        return snippet.text()
                .lines()
                .skip(isExample && snippet.equals(snippets.get(0)) && snippet.has("\\A\\./") ? 1 : 0)
                .toList();
    }

    private void checkText(Snippet snippet) throws Exception {
        if (snippet.has("\\A(source |camel-transform [a-z]+ > )")) {
            checkCommands(snippet);
        } else if (snippet.text().lines().allMatch(line -> line.matches("camel-transform .*| .*"))
                && snippet.has("\\Acamel-transform ")) {
            Usage.check(snippet.text());
        } else if (snippet.has("─►")) {
            Build.checkDiagram(snippet.text());
        } else {
            throw unchecked(snippet);
        }
    }

    private static AssertionError unchecked(Snippet snippet) {
        return new AssertionError("Nothing checks the snippet at " + snippet
                + ". Show output in a console block, give its files a file=NAME, or add this kind to PageReader.");
    }
}
