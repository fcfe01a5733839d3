package io.github.cameltransform.cli;

import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.route.CamelLanguages;
import io.github.cameltransform.step.Languages;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** One finite run. Everything is checked before any file is written to. */
final class Job {
    private final FileOptions options;
    private final Console console;
    private final @Nullable Path pipelineFile;

    Job(FileOptions options, Console console, @Nullable Path pipelineFile) {
        this.options = options;
        this.console = console;
        this.pipelineFile = pipelineFile;
    }

    int run(CamelContext context, Function<Languages, Pipeline> loader) {
        Pipeline pipeline = loader.apply(new CamelLanguages(context));
        return run(pipeline, FilePlan.of(pipeline, options, context), context);
    }

    private int run(Pipeline pipeline, List<FilePlan> plans, CamelContext context) {
        Counts counts = new Counts();
        Set<@Nullable Path> written = new HashSet<>();
        for (FilePlan plan : plans) {
            if (plan.input() != null && !written.contains(plan.input())) {
                Input.check(plan.input());
            }
            written.add(plan.output());
        }
        try (Outputs outputs = new Outputs(options, plans, pipelineFile, console)) {

            Progress progress =
                    new Progress(console, counts, plans.get(plans.size() - 1).output() == null);
            for (FilePlan plan : plans) {
                try (Input input = Input.open(plan.input(), console)) {
                    outputs.startReading(plan.input());
                    FailedRecords failures = new FailedRecords(plan, input.name(), options, outputs, context, console);
                    new FlowPass(pipeline, plan, input, outputs, failures, progress).run(context);
                }
            }
        } catch (Stop stop) {
            if (stop.exitCode() != Stop.FAILED) {
                throw stop;
            }
            console.say(stop.text());
            console.say(counts.toString());
            return Stop.FAILED;
        }
        console.say(counts.toString());
        return 0;
    }
}
