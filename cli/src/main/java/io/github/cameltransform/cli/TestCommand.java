package io.github.cameltransform.cli;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.workbench.Display;
import io.github.cameltransform.workbench.Ink;
import io.github.cameltransform.workbench.JUnitReport;
import io.github.cameltransform.workbench.Outcome;
import io.github.cameltransform.workbench.TestCase;
import io.github.cameltransform.workbench.TestFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "test",
        description = "Runs the cases in NAME.test.yaml files against their pipelines, with no broker and no network.",
        sortOptions = false,
        footer =
                "%nExamples:%n  camel-transform test orders.test.yaml%n  camel-transform test pipelines --junit report.xml")
final class TestCommand implements Callable<Integer> {
    private final Console console;
    private final Supplier<CamelContext> camel;
    private final Secrets secrets;
    private final List<Outcome> outcomes = new ArrayList<>();

    @CommandLine.Parameters(
            paramLabel = "PATH",
            description =
                    "Test files, folders to search for them, or pipelines that have one beside them. Default: the current folder.")
    List<Path> paths = List.of(Path.of(""));

    @CommandLine.Option(
            names = "--only",
            paramLabel = "TEXT",
            description = "Runs only the cases with this text in their name.")
    String only = "";

    @CommandLine.Option(names = "--junit", paramLabel = "FILE", description = "Also writes a JUnit XML report.")
    @Nullable
    Path junit;

    @Mixin
    SettingOptions settings;

    TestCommand(Console console, Supplier<CamelContext> camel, Secrets secrets) {
        this.console = console;
        this.camel = camel;
        this.secrets = secrets;
        settings = new SettingOptions(secrets);
    }

    @Override
    public Integer call() {
        List<Path> files = TestFiles.find(paths);
        ReportFile report = junit == null ? null : new ReportFile("--junit", junit, "<testsuite");
        files.forEach(this::runFile);
        if (outcomes.isEmpty()) {
            throw new Stop(Stop.WRONG_CALL, "no case has " + only + " in its name");
        }
        long failed = Outcome.count(outcomes, Outcome.Kind.FAILED);
        long broken = Outcome.count(outcomes, Outcome.Kind.BROKEN);
        if (report != null) {
            report.write(JUnitReport.render(outcomes));
        }
        int exitCode = broken > 0 ? Stop.WRONG_CALL : failed > 0 ? Stop.FAILED : 0;
        String summary = Outcome.count(outcomes, Outcome.Kind.PASSED) + " passed, " + failed + " failed"
                + (broken > 0 ? ", " + broken + " could not run" : "");
        console.print(paint(exitCode == 0 ? Ink.GOOD : Ink.BAD, summary) + "\n");
        return exitCode;
    }

    private void runFile(Path file) {
        Display display = new Display(secrets, Integer.MAX_VALUE);
        console.print(paint(Ink.STRONG, display.text(file.toString())) + "\n");
        List<TestCase> cases;
        try {
            cases = TestFile.read(
                    PipelineSource.read(file), new SettingOptions(secrets).load(camel.get(), Path.of("")));
        } catch (LoadException | Stop wrong) {
            note(new Outcome(
                    display.text(file.toString()),
                    1,
                    "the file",
                    Outcome.Kind.BROKEN,
                    CaseRun.linesOf(wrong, display),
                    Duration.ZERO));
            return;
        }
        for (TestCase testCase : cases) {
            if (testCase.name().text().contains(only)) {
                note(new CaseRun(file, testCase, console, camel.get(), secrets, settings).run());
            }
        }
    }

    private void note(Outcome outcome) {
        // A fault of the pipeline is the same for every case.
        boolean repeated = outcome.kind() == Outcome.Kind.BROKEN
                && !outcomes.isEmpty()
                && outcomes.get(outcomes.size() - 1).lines().equals(outcome.lines());
        outcomes.add(outcome);
        StringBuilder text = new StringBuilder(
                switch (outcome.kind()) {
                    case PASSED -> "  " + paint(Ink.GOOD, "ok") + "     " + outcome.name() + "\n";
                    case FAILED ->
                        "  " + paint(Ink.BAD, "FAILED") + " " + outcome.name() + " (line " + outcome.line() + ")\n";
                    case BROKEN ->
                        "  " + paint(Ink.BAD, "ERROR") + "  " + outcome.name() + (repeated ? " (as above)\n" : "\n");
                });
        if (!repeated) {
            outcome.lines()
                    .forEach(line -> text.append("    ")
                            .append(paint(line.ink(), line.text()))
                            .append('\n'));
        }
        console.print(text.toString());
    }

    private String paint(Ink ink, String text) {
        return ink.paint(text, console.isColoured());
    }
}
