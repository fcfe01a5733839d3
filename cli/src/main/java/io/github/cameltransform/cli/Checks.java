package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.workbench.Entrance;
import io.github.cameltransform.workbench.Finding;
import io.github.cameltransform.workbench.Inspection;
import io.github.cameltransform.workbench.SampleCheck;
import io.github.cameltransform.workbench.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.camel.CamelContext;

/** Checks one pipeline after another, and gathers what there is to say. */
final class Checks {
    private final SettingOptions settings;
    private final SampleOptions samples;
    private final Console console;
    private final CamelContext context;
    private final Set<Finding> findings = new LinkedHashSet<>();

    /** For each --param, the complaints of the pipelines that have no use for it. */
    private final Map<SourceFile, List<Diagnostic>> unusedParameters = new LinkedHashMap<>();

    private int pipelines;

    Checks(SettingOptions settings, SampleOptions samples, Console console, CamelContext context) {
        this.settings = settings;
        this.samples = samples;
        this.console = console;
        this.context = context;
    }

    void check(Path file) {
        if (file.toString().endsWith(".test.yaml")) {
            findings.add(Finding.about(
                    file.toString(),
                    Finding.Severity.NOTE,
                    "skipped-file",
                    file + " is skipped, as it holds cases for camel-transform test"));
            return;
        }
        if (file.toString().matches("(?i).*\\.(jsonl|ndjson|csv|tsv|avro)")) {
            findings.add(Finding.about(
                    file.toString(),
                    Finding.Severity.ERROR,
                    "unreadable-file",
                    file + " holds records, not a pipeline; give a sample after --input"));
            return;
        }
        PipelineSource source;
        try {
            source = PipelineSource.of(file);
        } catch (Stop unreadable) {
            pipelines++;
            findings.add(Finding.about(file.toString(), Finding.Severity.ERROR, "unreadable-file", unreadable.text()));
            return;
        }
        check(source);
    }

    void check(PipelineSource source) {
        pipelines++;
        Parameters parameters = settings.load(context, source.folder());
        Faults warnings = parameters.secrets().faults();
        Faults notes = parameters.secrets().faults();
        Inspection inspection = new Inspection(source.facilities(context), context, warnings);
        List<Finding> own = new ArrayList<>();
        try {
            source.load(parameters, inspection);
        } catch (LoadException wrong) {
            for (Diagnostic fault : wrong.diagnostics()) {
                if (Parameters.isAboutUnused(fault)) {
                    unusedParameters
                            .computeIfAbsent(fault.file(), name -> new ArrayList<>())
                            .add(fault);
                } else {
                    own.add(new Finding(Finding.Severity.ERROR, fault));
                }
            }
        }
        Pipeline pipeline = inspection.pipeline();
        if (own.isEmpty() && pipeline != null && (samples.input != null || samples.topics != null)) {
            trySample(pipeline, inspection, warnings, notes);
        }
        warnings.inOrder().forEach(warning -> own.add(new Finding(Finding.Severity.WARNING, warning)));
        notes.inOrder().forEach(note -> own.add(new Finding(Finding.Severity.NOTE, note)));
        List<String> files = own.stream()
                .map(finding -> finding.diagnostic().file().name())
                .distinct()
                .toList();
        own.sort(Comparator.comparing(
                Finding::diagnostic,
                Comparator.<Diagnostic>comparingInt(
                                fault -> files.indexOf(fault.file().name()))
                        .thenComparingInt(Diagnostic::start)));
        findings.addAll(own);
    }

    private void trySample(Pipeline pipeline, Inspection inspection, Faults warnings, Faults notes) {
        SampleCheck check = new SampleCheck(pipeline, inspection, samples.envelope);
        try (Trial trial = new Trial(pipeline, true, context, check)) {
            Entrance first = trial.entrances().get(0);
            if (samples.input == null && first.topic() == null && first.values() == null) {
                throw new Stop(
                        Stop.WRONG_CALL, pipeline.name() + " starts from no topic, so give its sample with --input");
            } else if (samples.input != null && first.values() != null) {
                throw new Stop(
                        Stop.WRONG_CALL,
                        pipeline.name() + " makes records of its own, so --input has nothing to stand in for");
            }
            new Samples(samples, console).feed(trial, Long.MAX_VALUE);
            trial.finish(open -> {});
            check.report(warnings, notes);
        } catch (Stop unreadable) {
            findings.add(Finding.about(
                    String.valueOf(requireNonNullElse(samples.input, samples.topics)),
                    Finding.Severity.ERROR,
                    "unreadable-sample",
                    unreadable.text()));
        }
    }

    /** Those of all pipelines so far. A parameter is at fault only if none of them uses it. */
    List<Finding> findings() {
        List<Finding> all = new ArrayList<>(findings);
        unusedParameters.forEach((name, complaints) -> {
            if (complaints.size() == pipelines) {
                Diagnostic best = complaints.stream()
                        .filter(fault -> fault.hint().startsWith("did you mean"))
                        .findFirst()
                        .orElse(complaints.get(0));
                all.add(new Finding(
                        Finding.Severity.ERROR,
                        pipelines == 1
                                ? best
                                : best.withMessage("none of the pipelines has a parameter " + name.content())));
            }
        });
        return all;
    }
}
