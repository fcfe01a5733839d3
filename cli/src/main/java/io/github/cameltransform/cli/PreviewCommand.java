package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.workbench.Display;
import io.github.cameltransform.workbench.Preview;
import io.github.cameltransform.workbench.PreviewPage;
import io.github.cameltransform.workbench.PreviewText;
import io.github.cameltransform.workbench.Replies;
import io.github.cameltransform.workbench.TestFile;
import io.github.cameltransform.workbench.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "preview",
        description =
                "Shows what each step does to a few records, and their fields. It sends, commits and keeps nothing.",
        sortOptions = false,
        footer =
                "%nExamples:%n  camel-transform preview orders.transform.yaml --input orders.jsonl%n  camel-transform preview orders.transform.yaml --kafka localhost:9092 --html orders.html")
final class PreviewCommand implements Callable<Integer> {
    private static final int TERMINAL_WIDTH = 200;
    private static final int PAGE_WIDTH = 4000;

    private final Console console;
    private final Supplier<CamelContext> camel;

    @Mixin
    PipelineOptions named = new PipelineOptions();

    @CommandLine.Option(
            names = {"-n", "--records"},
            paramLabel = "N",
            description = "How many records to take. Default: 5.")
    int records = 5;

    @CommandLine.Option(
            names = "--step",
            paramLabel = "NAME",
            description = "Lists the fields around this step, and not around the whole pipeline.")
    @Nullable
    String step;

    @CommandLine.Option(
            names = "--html",
            paramLabel = "FILE",
            arity = "0..1",
            description = "Writes one page with a diagram, to the file or else to standard output.")
    @Nullable
    Path page;

    @CommandLine.Option(
            names = "--replies",
            paramLabel = "FILE",
            description = "Canned replies for calls, as in a test. No call is ever made.")
    @Nullable
    Path repliesFile;

    @Mixin
    SampleOptions samples = new SampleOptions();

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @Mixin
    SettingOptions settings;

    private @Nullable Preview preview;

    PreviewCommand(Console console, Supplier<CamelContext> camel, Secrets secrets) {
        settings = new SettingOptions(secrets);
        this.console = console;
        this.camel = camel;
    }

    @Override
    public Integer call() {
        PipelineSource source = named.source(settings);
        if (records < 1) {
            throw new Stop(Stop.WRONG_CALL, "--records must be 1 or more");
        }
        boolean onKafka = kafka.areGiven(samples.topics);
        CamelContext context = camel.get();
        Parameters parameters = settings.load(context, source.folder());
        Replies replies = new Replies(
                repliesFile == null ? List.of() : TestFile.replies(PipelineSource.read(repliesFile), parameters),
                request -> requireNonNull(preview).called(request));

        Pipeline pipeline = source.load(parameters, replies.insteadOfCalls(source.facilities(context)));
        Preview shown =
                new Preview(pipeline, new Display(pipeline.secrets(), page == null ? TERMINAL_WIDTH : PAGE_WIDTH));
        preview = shown;
        checkStep(shown.stepNames(), pipeline.secrets().faults());
        ReportFile report =
                page == null || page.toString().isEmpty() ? null : new ReportFile("--html", page, "<!DOCTYPE html>");

        try (Trial trial = new Trial(pipeline, true, context, shown)) {
            if (onKafka) {
                kafka.configure(context);
            }
            new Samples(samples, console).feed(trial, records, onKafka ? new TopicSamples(pipeline, context) : null);
            trial.finish(console::say);
            if (shown.records() == 0) {
                console.say("the input has no records");
            } else {
                Samples.outer(trial).stream()
                        .filter(shown::isIdle)
                        .forEach(entrance -> console.say("no record gets to the step \""
                                + entrance.flow().firstStep().name() + "\", which reads an input of its own"));
            }
        } catch (Stop unreadable) {
            // As a run writes every result before the place where its input breaks off.
            if (shown.records() > 0) {
                show(shown, report);
            }
            throw unreadable;
        }
        show(shown, report);
        return shown.hasUnhandledFailure() ? Stop.FAILED : 0;
    }

    private void show(Preview shown, @Nullable ReportFile report) {
        if (report != null) {
            report.write(PreviewPage.render(shown));
        } else {
            console.print(
                    page != null ? PreviewPage.render(shown) : PreviewText.render(shown, step, console.isColoured()));
        }
    }

    private void checkStep(List<String> names, Faults faults) {
        if (step != null && !names.contains(step)) {
            faults.add(SourceText.of("--step", step)
                    .fault("unknown-step", "the pipeline has no step " + step)
                    .suggesting(step, names));
        }
        faults.throwIfAny();
    }
}
