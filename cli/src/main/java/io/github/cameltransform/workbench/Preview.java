package io.github.cameltransform.workbench;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Notes what each step of a trial does to each record. {@link PreviewText} and {@link PreviewPage} show it. */
public final class Preview implements Consumer<Event> {
    /** One record may release any number of pairs, and a step may change any number of fields. */
    private static final int MOST_VISITS = 200;

    private static final int MOST_CHANGES = 100;

    /** What became of a record at one step, or at the way out. */
    record Visit(String step, Line outcome, List<Line> details) {}

    /** The way of one record, or of what was held until the end. */
    record Journey(String title, String place, String record, List<Visit> visits) {}

    final Pipeline pipeline;
    final Display display;
    final List<Journey> journeys = new ArrayList<>();
    final Fields input = new Fields();
    final Fields output = new Fields();

    /** Of the records of each right input, which are not followed one by one. */
    final Map<String, Integer> rightCounts = new LinkedHashMap<>();

    private final Map<String, StepSummary> steps = new HashMap<>();
    private final List<Line> calls = new ArrayList<>();
    private final Map<String, Snapshot> known = new HashMap<>();
    private Journey current = new Journey("", "", "", new ArrayList<>());
    private boolean onRight;
    private int records;
    private boolean unhandled;
    private Snapshot reached = Snapshot.of(null);
    private @Nullable Stage last;

    public Preview(Pipeline pipeline, Display display) {
        this.pipeline = pipeline;
        this.display = display;
    }

    /** Those of the user's own, without the stages that fit records to a schema. */
    static List<Stage> stepsOf(Flow flow) {
        return flow.withoutHandOver().stages().stream()
                .filter(stage -> !isImplied(stage))
                .toList();
    }

    private static boolean isImplied(Stage stage) {
        return stage.name().startsWith("(schema ");
    }

    public List<String> stepNames() {
        return pipeline.flows().stream()
                .flatMap(flow -> stepsOf(flow).stream())
                .map(Stage::name)
                .toList();
    }

    StepSummary step(String name) {
        return steps.computeIfAbsent(name, _ -> new StepSummary());
    }

    public int records() {
        return records;
    }

    /** Whether no record has come to the flow that starts here. */
    public boolean isIdle(Entrance entrance) {
        return !entrance.right() && step(entrance.flow().firstStep().name()).reached == 0;
    }

    /** Whether a record has failed that no policy would deal with. */
    public boolean hasUnhandledFailure() {
        return unhandled;
    }

    public void called(Replies.Request request) {
        String reply = request.status() != null
                ? "canned reply " + request.status()
                : request.needsReply() ? "not sent, so there is no reply" : "not sent";
        calls.add(new Line(
                Ink.FAINT,
                "> " + display.value(request + (request.body() == null ? "" : " " + request.body())) + " (" + reply
                        + ")"));
    }

    @Override
    public void accept(Event event) {
        if (event instanceof Event.Given given) {
            begin(given);
        } else if (event instanceof Event.Ended) {
            onRight = false;
            current = new Journey("at the end of the sample", "", "", new ArrayList<>());
        } else if (event instanceof Event.Reached arrival) {
            reached = snapshot(arrival.record());
            step(arrival.stage().name()).before.add(reached);
            step(arrival.stage().name()).reached++;
        } else if (event instanceof Event.Forwarded hop && hop.entrance().flow().input() != null) {
            String from = requireNonNullElse(
                    hop.entrance().topic(), hop.entrance().flow().input().withoutOptions());
            visit("through " + from, Ink.FAINT, display.record(snapshot(hop.record())), List.of());
        } else if (event instanceof Event.Failed failure) {
            failed(failure);
        } else if (event instanceof Event.Delivered delivery) {
            delivered(delivery);
        } else if (!onRight) {
            atStep(event);
        }
    }

    private Snapshot snapshot(TransformRecord record) {
        return Snapshot.ofRecord(record, known);
    }

    private void begin(Event.Given given) {
        known.clear();
        onRight = given.entrance().right();
        TransformRecord record = given.record();
        Snapshot snapshot = record == null || onRight ? null : snapshot(record);
        current = new Journey(
                onRight ? "right input" : "record " + ++records,
                display.text(given.place()),
                snapshot == null ? "" : display.record(snapshot),
                new ArrayList<>());
        if (onRight) {
            rightCounts.merge(String.valueOf(given.entrance().topic()), 1, Integer::sum);
        } else if (snapshot != null) {
            input.add(snapshot);
        } else {
            // It fails before any step, and counts for the first.
            step(given.entrance().flow().firstStep().name()).reached++;
        }
    }

    private void atStep(Event event) {
        if (event instanceof Event.Skipped skip) {
            passed(skip.stage(), reached);
            visit(skip.stage().name(), Ink.FAINT, "skipped, as its condition is false", List.of());
        } else if (event instanceof Event.Applied applied) {
            Snapshot after = snapshot(applied.after());
            List<Change> changes = Change.between(
                    reached,
                    after,
                    (left, right) -> left.type() == right.type() && left.leaf().equals(right.leaf()));
            passed(applied.stage(), after);
            if (!changes.isEmpty() || !isImplied(applied.stage())) {
                visit(applied.stage().name(), Ink.FAINT, changes.isEmpty() ? "no change" : "", lines(changes));
            }
        } else if (event instanceof Event.Released release) {
            Snapshot result = snapshot(release.record());
            passed(release.stage(), result);
            visit(
                    release.stage().name(),
                    Ink.FAINT,
                    "released",
                    List.of(new Line(Ink.GOOD, "+ " + display.record(result))));
        } else if (event instanceof Event.Dropped drop) {
            step(drop.stage().name()).exit("dropped");
            visit(drop.stage().name(), Ink.BAD, "dropped", List.of());
        } else if (event instanceof Event.Held held) {
            visit(held.stage().name(), Ink.NOTABLE, "taken in", List.of());
        }
    }

    private void passed(Stage stage, Snapshot record) {
        step(stage.name()).after.add(record);
        step(stage.name()).passed++;
        last = isImplied(stage) ? last : stage;
        if (pipeline.flows().stream()
                .anyMatch(flow -> flow.endsInEffect()
                        && flow.stages().get(flow.stages().size() - 1).equals(stage))) {
            output.add(record);
        }
    }

    private List<Line> lines(List<Change> changes) {
        List<Line> lines = new ArrayList<>();
        List<Change> all = changes.stream().flatMap(Change::byField).toList();
        all.stream().limit(MOST_CHANGES).forEach(change -> lines.add(line(change)));
        if (all.size() > MOST_CHANGES) {
            lines.add(new Line(Ink.FAINT, "and " + (all.size() - MOST_CHANGES) + " more"));
        }
        return lines;
    }

    private Line line(Change change) {
        String path = display.text(change.place().inEl()) + ": ";
        Snapshot before = change.before();
        Snapshot after = change.after();
        if (before == null || after == null) {
            return new Line(
                    before == null ? Ink.GOOD : Ink.BAD,
                    (before == null ? "+ " : "- ") + path + display.value(requireNonNullElse(before, after)));
        }
        // As JSON, a time looks like text, and a decimal like a double.
        String types = before.isLeaf() && after.isLeaf() && before.isSameJson(after) && before.type() != after.type()
                ? " (" + before.type() + " to " + after.type() + ")"
                : "";
        return new Line(
                Ink.NOTABLE,
                "~ " + path + display.beside(before, after) + " -> " + display.beside(after, before) + types);
    }

    private void failed(Event.Failed failure) {
        TransformException cause = failure.cause();
        OnFailure action = failure.policy().onFailure();
        unhandled |= action == OnFailure.FAIL;
        step(failure.stage().name()).exit("failed");
        String reason =
                (cause.field() == null ? "" : cause.field() + ": ") + cause.reason() + " [" + cause.code() + "]";
        visit(
                cause.step() == null ? "record" : failure.stage().name(),
                Ink.BAD,
                action == OnFailure.FAIL
                        ? "failed"
                        : action == OnFailure.SKIP
                                ? "failed, and would be skipped"
                                : "failed, and would be a dead letter",
                List.of(new Line(Ink.BAD, "! " + display.text(reason))));
    }

    private void delivered(Event.Delivered delivery) {
        Snapshot result = snapshot(delivery.record());
        String destination = delivery.destination();
        if (last != null && delivery.record().destinationTopic() != null) {
            step(last.name()).exit("to " + destination);
            step(last.name()).passed--;
        }
        if (delivery.last()) {
            output.add(result);
            visit(destination == null ? "result" : "to " + destination, Ink.PLAIN, display.record(result), List.of());
        }
    }

    private void visit(String step, Ink ink, String outcome, List<Line> details) {
        List<Visit> visits = current.visits;
        if (visits.isEmpty()) {
            journeys.add(current);
        }
        if (visits.size() < MOST_VISITS) {
            visits.add(new Visit(
                    display.text(step),
                    new Line(ink, outcome),
                    Stream.concat(calls.stream(), details.stream()).toList()));
        } else if (visits.size() == MOST_VISITS) {
            visits.add(new Visit("…", new Line(Ink.FAINT, "the rest is not shown"), List.of()));
        }
        calls.clear();
    }
}
