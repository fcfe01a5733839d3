package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.pipeline.Pipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.camel.CamelContext;

/** One finite run. Everything is checked before any file is written to. */
final class Job {
    private final FileOptions options;
    private final Console console;
    private final List<Path> pipelineFiles;

    Job(FileOptions options, Console console, List<Path> pipelineFiles) {
        this.options = options;
        this.console = console;
        this.pipelineFiles = pipelineFiles;
    }

    int run(Pipeline pipeline, CamelContext context) {
        List<FilePlan> plans = FilePlan.of(pipeline, options, context);
        Counts counts = new Counts();
        return counts.report(() -> passAll(pipeline, plans, counts, context), console);
    }

    private void passAll(Pipeline pipeline, List<FilePlan> plans, Counts counts, CamelContext context) {
        Progress progress =
                new Progress(console, counts, plans.get(plans.size() - 1).output() == null);
        plans.get(0)
                .rightInputs(options)
                .forEach(right -> Input.open(right, 0, options, console).close());
        try (Input first = Input.open(plans.get(0), 0, options, console);
                Outputs outputs = new Outputs(options, plans, pipelineFiles, console, null, false)) {
            BiConsumer<FilePlan, Input> pass = (plan, input) -> {
                FailedRecords failures = new FailedRecords(plan, input.name(), options, outputs, context, console);
                new FlowPass(pipeline, plan, input, outputs, failures, progress).run(context, reader -> {
                    plan.rightInputs(options).forEach(right -> passLater(right, outputs, reader));
                    outputs.startReading(plan.input());
                });
            };
            outputs.startReading(plans.get(0).input());
            pass.accept(plans.get(0), first);
            plans.stream().skip(1).forEach(plan -> passLater(plan, outputs, pass));
        }
    }

    /** Of a topic that this run has written to, only that part is read: the rest went through in earlier runs. */
    private void passLater(FilePlan plan, Outputs outputs, BiConsumer<FilePlan, Input> pass) {
        if (plan.values() != null) {
            outputs.startReading(null);
            pass.accept(plan, Input.open(plan, 0, options, console));
            return;
        }
        Path file = requireNonNull(plan.input());
        outputs.startReading(file);
        Outputs.Appended appended = outputs.appendedTo(file);
        if (!Files.exists(file)) {
            console.say("no records for the topic " + plan.topicName() + ": there is no " + file);
            return;
        }
        try (Input input = Input.open(plan, appended == null ? 0 : appended.from(), options, console)) {
            pass.accept(appended == null ? plan : plan.reading(appended.format()), input);
        }
    }
}
