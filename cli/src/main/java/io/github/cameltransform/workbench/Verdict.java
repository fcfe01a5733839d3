package io.github.cameltransform.workbench;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.format.Envelopes;
import io.github.cameltransform.format.LineFormat;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hears what the pipeline does in a test case, and says how that differs from what the case expects. */
public final class Verdict implements Consumer<Event> {
    private static final int MOST_SHOWN = 10;

    /** @param destination as the pipeline names it, where the envelope has only what a step has set */
    private record Result(Snapshot envelope, @Nullable String destination) {}

    /**
     * @param envelope made anew each time, as it takes many times the memory of its JSON
     * @param actual what of a result is compared with it
     * @param isSpelledBy a quick test, which spares most results the comparison
     */
    private record Expected(
            Supplier<Snapshot> envelope, Function<Result, Snapshot> actual, Predicate<TransformRecord> isSpelledBy) {}

    private record Failure(String place, TransformException cause, OnFailure action) {}

    private final TestCase testCase;
    private final Display display;
    private final List<Expected> expected = new ArrayList<>();
    private final List<Result> results = new ArrayList<>();
    private final List<Failure> failures = new ArrayList<>();
    private final List<Replies.Request> calls = new ArrayList<>();
    private final List<String> losses = new ArrayList<>();
    private String place = "";

    /** How many results at the start were as expected. Only later ones are kept. */
    private int matched;

    public Verdict(TestCase testCase, Display display) {
        this.testCase = testCase;
        this.display = display;
    }

    /** Expects a result that has the parts which this envelope names, whatever its others are. */
    public void expectParts(Struct envelope) {
        Snapshot named = Snapshot.ofRecord(Envelopes.read(envelope, null)).only(envelope::containsKey);
        expected.add(new Expected(
                () -> named,
                result -> {
                    Map<String, Snapshot> parts = new LinkedHashMap<>(result.envelope.members());
                    if (result.destination != null) {
                        parts.put("destinationTopic", Snapshot.of(result.destination));
                    }
                    return Snapshot.ofMembers(parts).only(envelope::containsKey);
                },
                record -> false));
    }

    /** Expects a result for which a run would write this line. */
    public void expectLine(TransformRecord line, boolean isEnvelope) {
        Predicate<String> parts = part -> isEnvelope || part.equals("value");
        Function<TransformRecord, String> spelling =
                record -> Json.text(isEnvelope ? Envelopes.of(record) : record.storedValue());
        String json = spelling.apply(line);
        LineFormat format = isEnvelope ? LineFormat.ENVELOPE : LineFormat.VALUE;
        expected.add(new Expected(
                () -> Snapshot.ofRecord(format.read(Json.parse(json), null)).only(parts),
                result -> result.envelope.only(parts),
                record -> json.equals(spelling.apply(record))));
    }

    public void waiting() {
        place = "a record that a wait released";
    }

    public void called(Replies.Request request) {
        calls.add(request);
    }

    public void stillOpen(String groups) {
        explain(groups.replaceFirst(" and not written.*", "; flush: true or a wait releases open groups"));
    }

    /** Notes why a result may be missing. */
    public void explain(String loss) {
        losses.add(loss);
    }

    @Override
    public void accept(Event event) {
        if (event instanceof Event.Given given) {
            place = "the record at " + given.place();
        } else if (event instanceof Event.Ended) {
            place = "a record that was released at the end";
        } else if (event instanceof Event.Delivered delivery && delivery.last()) {
            delivered(delivery);
        } else if (event instanceof Event.Failed failure) {
            failures.add(new Failure(place, failure.cause(), failure.policy().onFailure()));
        } else if (event instanceof Event.Dropped drop && losses.size() < MOST_SHOWN) {
            losses.add("step \"" + drop.stage().name() + "\" dropped " + place);
        }
    }

    private void delivered(Event.Delivered delivery) {
        Expected next = results.isEmpty() && matched < expected.size() ? expected.get(matched) : null;
        if (next != null && isSpelledBy(next, delivery.record())) {
            matched++;
            return;
        }
        Result result = new Result(Snapshot.ofRecord(delivery.record()), delivery.destination());
        if (next != null && result(0, next, result).isEmpty()) {
            matched++;
        } else {
            results.add(result);
        }
    }

    private static boolean isSpelledBy(Expected wanted, TransformRecord result) {
        try {
            return wanted.isSpelledBy.test(result);
        } catch (TransformException noJson) {
            return false;
        }
    }

    /**
     * None, if the case has passed.
     *
     * @param unused the replies that no call has got
     */
    public List<Line> differences(List<CannedReply> unused) {
        List<Line> lines = new ArrayList<>();
        // With a reply of the case's own left over, a slip in its URL must not pass for a success of each.
        List<CannedReply> idle =
                testCase.replies().stream().filter(unused::contains).toList();
        // A call that has no reply explains what follows, so it comes first.
        limited(
                calls.stream()
                        .filter(call -> call.status() == null && (call.needsReply() || !idle.isEmpty()))
                        .map(call -> List.of(bad("no reply is given for " + call)))
                        .distinct(),
                lines);
        if (!lines.isEmpty()) {
            idle.stream()
                    .limit(MOST_SHOWN)
                    .forEach(reply -> lines.add(new Line(
                            Ink.FAINT,
                            display.text("no call fits the reply for " + target(reply.method(), reply.url())))));
        }
        compare(testCase.failures(), failures, this::failure, lines);
        compare(
                expected.subList(matched, expected.size()),
                results,
                (number, left, right) -> result(matched + number, left, right),
                lines);
        if (matched + results.size() < expected.size()) {
            losses.forEach(loss -> lines.add(new Line(Ink.FAINT, display.text(loss))));
        }
        List<TestCase.Call> wanted = testCase.calls();
        if (wanted != null) {
            compare(wanted, calls, this::call, lines);
        }
        return lines;
    }

    /** How an item differs from the one that was expected. One of the two may be lacking. */
    private interface Comparison<E, A> {
        List<Line> of(int number, @Nullable E wanted, @Nullable A actual);
    }

    private static <E, A> void compare(List<E> wanted, List<A> actual, Comparison<E, A> comparison, List<Line> lines) {
        limited(
                Pairing.of(
                                wanted,
                                actual,
                                (left, right) -> comparison.of(0, left, right).isEmpty())
                        .stream()
                        .map(pair -> comparison.of(
                                (pair.left() < 0 ? pair.right() : pair.left()) + 1,
                                pair.left() < 0 ? null : wanted.get(pair.left()),
                                pair.right() < 0 ? null : actual.get(pair.right())))
                        .filter(found -> !found.isEmpty()),
                lines);
    }

    private static void limited(Stream<List<Line>> items, List<Line> lines) {
        int count = 0;
        for (Iterator<List<Line>> each = items.iterator(); each.hasNext(); count++) {
            List<Line> item = each.next();
            if (count < MOST_SHOWN) {
                lines.addAll(item);
            }
        }
        if (count > MOST_SHOWN) {
            lines.add(new Line(Ink.FAINT, "and " + (count - MOST_SHOWN) + " more"));
        }
    }

    private List<Line> result(int number, @Nullable Expected wanted, @Nullable Result actual) {
        if (wanted == null) {
            return List.of(
                    bad("result " + number + " is not expected: " + display.record(requireNonNull(actual).envelope)));
        } else if (actual == null) {
            return List.of(bad("result " + number + " is missing: " + display.value(wanted.envelope.get())));
        }
        return changes("result " + number, wanted.envelope.get(), wanted.actual.apply(actual));
    }

    private List<Line> changes(String subject, Snapshot wanted, Snapshot actual) {
        List<Line> lines = new ArrayList<>();
        limited(
                Change.between(wanted, actual, Snapshot::isSameJson).stream()
                        .filter(change -> !isIgnored(change))
                        .map(change -> List.of(new Line(Ink.NOTABLE, "  " + describe(change)))),
                lines);
        if (!lines.isEmpty()) {
            lines.add(0, bad(subject + " differs"));
        }
        return lines;
    }

    /** An ignored field that the case expects may hold anything, but it must be there. */
    private boolean isIgnored(Change change) {
        Place place = change.after() == null ? requireNonNull(change.place().parent()) : change.place();
        return testCase.ignored().stream().anyMatch(place::isWithin);
    }

    private String describe(Change change) {
        String path = display.text(change.place().inEl());
        Snapshot wanted = change.before();
        Snapshot actual = change.after();
        if (wanted == null) {
            return path + ": not expected, but is " + display.value(requireNonNull(actual));
        }
        return path + ": expected "
                + (actual == null
                        ? display.value(wanted) + ", but is missing"
                        : display.beside(wanted, actual) + ", but is " + display.beside(actual, wanted));
    }

    private List<Line> failure(int number, TestCase.@Nullable Failure wanted, @Nullable Failure actual) {
        if (actual == null) {
            return List.of(bad("failure " + number + " is missing: " + describe(requireNonNull(wanted))));
        }
        TransformException cause = actual.cause;
        Line failed = bad(actual.place + " failed: " + cause.getMessage());
        if (wanted == null) {
            return List.of(failed);
        }
        boolean fits = (wanted.step() == null || wanted.step().equals(cause.step()))
                && (wanted.code() == null || wanted.code().equals(cause.code().toString()))
                && (wanted.field() == null || wanted.field().equals(cause.field()))
                && (wanted.action() == null || wanted.action() == actual.action)
                && cause.reason().contains(requireNonNullElse(wanted.reason(), ""));
        return fits
                ? List.of()
                : List.of(
                        failed,
                        new Line(
                                Ink.NOTABLE,
                                display.text("  expected " + describe(wanted)
                                        + (wanted.action() == null ? "" : "; the policy is " + actual.action))));
    }

    private static String describe(TestCase.Failure wanted) {
        StringJoiner parts = new StringJoiner(", ").setEmptyValue("any failure");
        Optional.ofNullable(wanted.step()).ifPresent(step -> parts.add("step \"" + step + "\""));
        Optional.ofNullable(wanted.field()).ifPresent(field -> parts.add("field " + field));
        Optional.ofNullable(wanted.reason()).ifPresent(reason -> parts.add("reason \"" + reason + "\""));
        Optional.ofNullable(wanted.code()).ifPresent(code -> parts.add("code " + code));
        Optional.ofNullable(wanted.action()).ifPresent(action -> parts.add("on-failure " + action));
        return parts.toString();
    }

    private List<Line> call(int number, TestCase.@Nullable Call wanted, Replies.@Nullable Request actual) {
        String subject = "call " + number;
        if (wanted == null) {
            return List.of(bad(subject + " is not expected: " + actual));
        }
        String target = target(wanted.method(), wanted.url());
        if (actual == null) {
            return List.of(bad(subject + " is missing: " + target));
        } else if (!actual.fits(wanted.method(), wanted.url())) {
            return List.of(bad(subject + ": expected " + target + ", but is " + actual));
        }
        Map<String, String> sent = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        sent.putAll(actual.headers());
        Map<String, String> named = new LinkedHashMap<>();
        wanted.headers().keySet().stream()
                .filter(sent::containsKey)
                .forEach(name -> named.put(name, requireNonNull(sent.get(name))));
        Snapshot body = Snapshot.of(wanted.body() == null || actual.body() == null ? null : jsonOrText(actual.body()));
        return changes(
                subject, request(wanted.headers(), requireNonNullElse(wanted.body(), body)), request(named, body));
    }

    private static String target(@Nullable String method, String url) {
        return (requireNonNullElse(method, "").toUpperCase(Locale.ROOT) + " " + url).strip();
    }

    /** An endpoint may be sent plain text. */
    private static @Nullable Object jsonOrText(String body) {
        try {
            return Json.parse(body);
        } catch (TransformException notJson) {
            return body;
        }
    }

    private static Snapshot request(Map<String, String> headers, Snapshot body) {
        return Snapshot.ofMembers(new TreeMap<>(Map.of("headers", Snapshot.of(Struct.of(headers)), "body", body)));
    }

    private Line bad(String text) {
        return new Line(Ink.BAD, display.text(text));
    }
}
