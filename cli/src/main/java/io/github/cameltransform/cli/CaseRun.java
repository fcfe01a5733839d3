package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.format.Envelopes;
import io.github.cameltransform.format.LineFormat;
import io.github.cameltransform.format.RowFormat;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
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
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Runs one test case, on a pipeline that is loaded for it alone. */
final class CaseRun {
    private static final int WIDTH = 200;

    private final Path file;
    private final TestCase testCase;
    private final Console console;
    private final CamelContext context;
    private final SettingOptions settings;
    private final Display display;
    private final Verdict verdict;
    private Instant now;

    CaseRun(
            Path file,
            TestCase testCase,
            Console console,
            CamelContext context,
            Secrets secrets,
            SettingOptions settings) {
        this.settings = settings;
        this.file = file;
        this.testCase = testCase;
        this.console = console;
        this.context = context;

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
        try {
            return file.resolveSibling(path.text()).normalize();
        } catch (InvalidPathException wrong) {
            throw new LoadException(path.fault("bad-option", "this is no name of a file"));
        }
    }

    private List<Line> differences() {
        SourceText named = testCase.pipeline();
        PipelineSource source = PipelineSource.of(named == null ? TestFiles.pipelineOf(file) : resolve(named));

        Replies replies = new Replies(
                Stream.concat(testCase.replies().stream(), testCase.sharedReplies().stream())
                        .toList(),
                verdict::called);
        Pipeline pipeline = source.load(
                settings.load(context, source.folder(), testCase.parameters()),
                replies.insteadOfCalls(source.facilities(context)));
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
        if (pipeline.flows().stream().anyMatch(Flow::endsInEffect)) {
            verdict.explain("steps that end in each give no result; compare their calls");
        }
        return verdict.differences(replies.unused());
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
            verdict.waiting();
            trial.tick();
        } else if (entry instanceof TestCase.InFile sample) {
            give(sample, trial);
        } else if (entry instanceof TestCase.Written record) {
            String place = "line " + lineOf(record.place());
            for (Entrance entrance : entrances(trial, (String) record.envelope().get("topicName"), record.place())) {
                RowFormat rows = entrance.rows();
                // What is typed into a test is not compressed.
                RowFormat plain = rows == null ? null : new RowFormat(rows.csv(), List.of(), rows.firehose());
                if (trial.give(
                                entrance,
                                place,
                                plain,
                                Long.MAX_VALUE,
                                () -> Envelopes.read(record.envelope(), entrance.topic()))
                        == 0) {
                    verdict.explain("the record at " + place + " holds no rows");
                }
            }
        }
    }

    private void give(TestCase.InFile sample, Trial trial) {
        SampleOptions options = optionsFor(sample);
        SourceText topic = sample.topic();
        if (topic != null || !options.envelope) {
            for (Entrance entrance :
                    entrances(trial, topic == null ? null : topic.text(), requireNonNullElse(topic, sample.path()))) {
                new Samples(options, console).feedFile(trial, entrance, Long.MAX_VALUE);
            }
            return;
        }
        // Each envelope may choose an input of its own.
        Input.ofFile(options.input, null, options.formats, true, console).visit((place, stored) -> {
            for (Entrance entrance :
                    entrances(trial, topicIn(() -> Envelopes.read(stored.get(), null)), sample.path())) {
                trial.give(
                        entrance,
                        place,
                        entrance.rows(),
                        Long.MAX_VALUE,
                        () -> Envelopes.read(stored.get(), entrance.topic()));
            }
            return true;
        });
    }

    private static @Nullable String topicIn(Supplier<TransformRecord> envelope) {
        try {
            return envelope.get().topicName();
        } catch (TransformException reportedByTrial) {
            return null;
        }
    }

    private SampleOptions optionsFor(TestCase.InFile entry) {
        SampleOptions options = new SampleOptions();
        options.input = resolve(entry.path());
        options.envelope = Objects.equals(entry.envelope(), true);
        options.formats.compression = entry.compression();
        options.formats.delimiter = entry.delimiter();
        options.formats.skipLines = entry.skipLines();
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
