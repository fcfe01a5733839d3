package io.github.cameltransform.cli;

import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.workbench.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "check",
        description =
                "Reports every fault of pipelines and, with a sample, the fields that no record has. It connects to nothing.",
        sortOptions = false,
        footer =
                "%nExamples:%n  camel-transform check *.yaml *.pipe%n  camel-transform check orders.transform.yaml --input orders.jsonl --strict%n  camel-transform check --format json -e 'grep [ .pages > 300 ] | cut .title'")
final class CheckCommand implements Callable<Integer> {
    private final Console console;
    private final Supplier<CamelContext> camel;
    private final Secrets secrets;

    @CommandLine.Parameters(
            paramLabel = "FILE",
            description = "Pipeline files: YAML, Hydrolix transform documents, or pipes if they are named .pipe.")
    List<Path> files = new ArrayList<>();

    @CommandLine.Option(names = "-e", paramLabel = "PIPE", description = "A pipe, in place of files.")
    @Nullable
    String pipe;

    @CommandLine.Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text, on standard error, or json, on standard output. Default: text.")
    Format format = Format.TEXT;

    @CommandLine.Option(names = "--strict", description = "Exits with 2 after a warning too.")
    boolean strict;

    @Mixin
    SampleOptions samples = new SampleOptions();

    @Mixin
    SettingOptions settings;

    enum Format {
        TEXT,
        JSON;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    CheckCommand(Console console, Supplier<CamelContext> camel, Secrets secrets) {
        settings = new SettingOptions(secrets);
        this.console = console;
        this.camel = camel;
        this.secrets = secrets;
    }

    @Override
    public Integer call() {
        if ((pipe == null) == files.isEmpty()) {
            throw new Stop(
                    Stop.WRONG_CALL,
                    pipe == null
                            ? "give pipeline files, or a pipe with -e 'PIPE'"
                            : "give pipeline files or -e, not both; a pipe goes in one pair of quotes, and its sample after --input");
        }
        if (samples.input == null && samples.topics == null && (samples.envelope || samples.formats.areGiven())) {
            throw new Stop(Stop.WRONG_CALL, "--envelope and the format options are for a sample; give it with --input");
        }
        Checks checks = new Checks(settings, samples, console, camel.get());
        if (pipe != null) {
            checks.check(PipelineSource.ofPipe(pipe, settings.given));
        }
        files.stream().distinct().forEach(checks::check);
        List<Finding> findings = checks.findings();
        if (format == Format.JSON) {
            console.print(
                    findings.isEmpty()
                            ? "[]\n"
                            : findings.stream()
                                    .map(finding -> finding.json(secrets))
                                    .collect(Collectors.joining(",\n  ", "[\n  ", "\n]\n")));
        } else {
            findings.forEach(finding -> console.say(finding.text(secrets)));
        }
        boolean fails = findings.stream()
                .map(Finding::severity)
                .anyMatch(severity ->
                        severity == Finding.Severity.ERROR || (strict && severity == Finding.Severity.WARNING));
        return fails ? Stop.WRONG_CALL : 0;
    }
}
