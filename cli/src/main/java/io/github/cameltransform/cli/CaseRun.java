package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.format.Envelopes;
import io.github.cameltransform.format.LineFormat;
import io.github.cameltransform.format.RowFormat;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.WallClock;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.state.StateException;
import io.github.cameltransform.workbench.Display;
import io.github.cameltransform.workbench.Entrance;
import io.github.cameltransform.workbench.Ink;
import io.github.cameltransform.workbench.Line;
import io.github.cameltransform.workbench.Outcome;
import io.github.cameltransform.workbench.Replies;
import io.github.cameltransform.workbench.TestCase;
import io.github.cameltransform.workbench.Trial;
import io.github.cameltransform.workbench.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Runs one test case, on a pipeline that is loaded for it alone. */
final class CaseRun {
    private static final int WIDTH = 200;

    private final Path file;
    private final TestCase testCase;
    private final Console console;
    private final CamelContext context;
    private final Secrets secrets;
    private final Display display;
    private final Verdict verdict;
    private Instant now;

    CaseRun(Path file, TestCase testCase, Console console, CamelContext context, Secrets secrets) {
        this.file = file;
        this.testCase = testCase;
        this.console = console;
        this.context = context;
        this.secrets = secrets;
        display = new Display(secrets, WIDTH);
        verdict = new Verdict(testCase, display);
        now = testCase.now();
    }

    Outcome run() {
        long start = System.nanoTime();
        List<Line> lines;
        Outcome.Kind kind;
        try {
            lines = WallClock.during(() -> now, this::differences);
            kind = lines.isEmpty() ? Outcome.Kind.PASSED : Outcome.Kind.FAILED;
        } catch (LoadException | Stop | StateException wrong) {
            lines = linesOf(wrong, display);
            kind = Outcome.Kind.BROKEN;
        }
        return new Outcome(
                display.text(file.toString()),
                lineOf(testCase.name()),
                display.text(testCase.name().text().strip()),
                kind,
                lines,
                Duration.ofNanos(System.nanoTime() - start));
    }

    static List<Line> linesOf(RuntimeException wrong, Display display) {
        return String.valueOf(wrong.getMessage())
                .lines()
                .map(line -> new Line(Ink.PLAIN, display.text(line)))
                .toList();
    }

    private static int lineOf(SourceText place) {
        return place.fault("", "").line();
    }

    private Path resolve(SourceText path) {
        return file.resolveSibling(path.text()).normalize();
    }

    private List<Line> differences() {
        SourceText named = testCase.pipeline();
        PipelineSource source = PipelineSource.of(named == null ? TestFiles.pipelineOf(file) : resolve(named));
        SettingOptions settings = new SettingOptions(secrets);
        settings.given.putAll(testCase.parameters());
        Replies replies = new Replies(testCase.replies(), verdict::called);
        Pipeline pipeline = source.load(
                settings.load(context, source.folder()), replies.insteadOfCalls(source.facilities(context)));
        testCase.expected().forEach(entry -> expect(entry, pipeline));
        try (Trial trial = new Trial(pipeline, testCase.flush(), context, verdict)) {
            List<Entrance> written = trial.entrances().stream()
                    .filter(entrance -> entrance.values() != null)
                    .toList();
            if (written.isEmpty() && testCase.given().isEmpty()) {
                throw new LoadException(testCase.name()
                        .fault("missing-option", "the case gives no record")
                        .withHint("add given: {value: ...}"));
            }
            written.forEach(entrance -> Samples.feedValues(trial, entrance, Long.MAX_VALUE));
            testCase.given().forEach(entry -> give(entry, trial));
            trial.finish(verdict::stillOpen);
        }
        return verdict.differences();
    }

    private void expect(TestCase.Entry entry, Pipeline pipeline) {
        if (entry instanceof TestCase.Written record) {
            verdict.expectParts(record.envelope());
        } else if (entry instanceof TestCase.InFile lines) {
            // As a run would write them.
            boolean envelope = requireNonNullElse(
                    lines.envelope(),
                    !pipeline.enveloping().isEmpty()
                            || testCase.given().stream()
                                    .anyMatch(given -> given instanceof TestCase.InFile input
                                            && Objects.equals(input.envelope(), true)));
            Input.ofFile(resolve(lines.path()), null, optionsFor(lines).formats, envelope, console)
                    .visit((place, stored) -> {
                        try {
                            verdict.expectLine(
                                    (envelope ? LineFormat.ENVELOPE : LineFormat.VALUE).read(stored.get(), null),
                                    envelope);
                        } catch (TransformException unreadable) {
                            throw new Stop(
                                    Stop.WRONG_CALL,
                                    place + ": " + unreadable.getMessage()
                                            + (unreadable.code() == ErrorCode.BAD_ENVELOPE
                                                    ? "; for values alone, add envelope: false"
                                                    : ""));
                        }
                        return true;
                    });
        }
    }

    private void give(TestCase.Entry entry, Trial trial) {
        if (entry instanceof TestCase.Wait wait) {
            now = now.plus(wait.time());
            trial.tick();
        } else if (entry instanceof TestCase.InFile sample) {
            SourceText topic = sample.topic();
            for (Entrance entrance :
                    entrances(trial, topic == null ? null : topic.text(), requireNonNullElse(topic, sample.path()))) {
                new Samples(optionsFor(sample), console).feedFile(trial, entrance, Long.MAX_VALUE);
            }
        } else if (entry instanceof TestCase.Written record) {
            for (Entrance entrance : entrances(trial, (String) record.envelope().get("topicName"), record.place())) {
                RowFormat rows = entrance.rows();
                // What is typed into a test is not compressed.
                trial.give(
                        entrance,
                        "line " + lineOf(record.place()),
                        rows == null ? null : new RowFormat(rows.csv(), List.of(), rows.firehose()),
                        Long.MAX_VALUE,
                        () -> Envelopes.read(record.envelope(), entrance.topic()));
            }
        }
    }

    private SampleOptions optionsFor(TestCase.InFile entry) {
        SampleOptions options = new SampleOptions();
        options.input = resolve(entry.path());
        options.envelope = Objects.equals(entry.envelope(), true);
        options.formats.compression = entry.compression();
        return options;
    }

    /** Those that read the topic. With one input alone, a record may claim to be from any. */
    private List<Entrance> entrances(Trial trial, @Nullable String topic, SourceText place) {
        List<Entrance> all = trial.entrances();
        String wanted = topic != null ? topic : all.get(0).topic();
        List<Entrance> readers = all.stream()
                .filter(entrance -> wanted != null && entrance.readsTopic(wanted))
                .toList();
        if (readers.isEmpty()
                && topic != null
                && all.get(0).topic() != null
                && Samples.outer(trial).size() > 1) {
            throw new LoadException(place.fault("bad-topic", "the pipeline does not read the topic " + topic)
                    .suggesting(
                            topic,
                            all.stream()
                                    .map(Entrance::topic)
                                    .filter(Objects::nonNull)
                                    .distinct()
                                    .toList()));
        }
        return readers.isEmpty() ? all.subList(0, 1) : readers;
    }
}
