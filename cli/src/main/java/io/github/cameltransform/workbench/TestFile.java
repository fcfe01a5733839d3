package io.github.cameltransform.workbench;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.format.Envelopes;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.pipeline.Options;
import io.github.cameltransform.pipeline.Scalars;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Setting;
import io.github.cameltransform.settings.YamlSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a file of test cases: a list of them, or a mapping with {@code cases} and what they share. */
public final class TestFile {
    private static final Instant DEFAULT_NOW = Instant.parse("2000-01-01T00:00:00Z");
    private static final Pattern NAME = Pattern.compile("(?s)(.*)\\.test\\.ya?ml");
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*+)(\\.\\d++)?([eE][-+]?\\d++)?");

    private final Faults faults;

    private TestFile(Faults faults) {
        this.faults = faults;
    }

    /** What a test file's name has in common with its pipeline's; null if it is no test file. */
    public static @Nullable String stem(Path file) {
        Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
        return name.matches() ? name.group(1) : null;
    }

    /** The cases, or a {@code LoadException} with every fault. */
    public static List<TestCase> read(SourceFile file, Parameters parameters) {
        TestFile reader = new TestFile(parameters.secrets().faults());
        Options top = reader.open(file, "cases", parameters);
        TestCase none = new TestCase(
                SourceText.FAULTY,
                null,
                Map.of(),
                DEFAULT_NOW,
                false,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null);
        TestCase shared = reader.setUp(top, none, SourceText.FAULTY);
        top.require("cases");
        List<Setting> items = top.list("cases", true);
        top.finish();
        List<TestCase> cases = new ArrayList<>();
        for (Setting item : items) {
            cases.add(reader.testCase(top.nested(item, "a case"), shared, cases.size() + 1));
        }
        reader.faults.throwIfAny();
        return cases;
    }

    /** The replies in a file that is a list of them, or those that the cases of a test file share. */
    public static List<CannedReply> replies(SourceFile file, Parameters parameters) {
        TestFile reader = new TestFile(parameters.secrets().faults());
        Options top = reader.open(file, "replies", parameters);
        List<CannedReply> replies = each(top, "replies", reader::reply);
        if (!top.has("replies")) {
            top.fault(top.place().fault("missing-option", "replies is required"));
        }
        reader.faults.throwIfAny();
        return replies;
    }

    private Options open(SourceFile file, String listKey, Parameters parameters) {
        Setting root = YamlSettings.parse(file, faults);
        parameters.secrets().mayBeIn(root);
        if (root instanceof Setting.Sequence) {
            root = new Setting.Mapping(
                    root.place(), Map.of(listKey, new Setting.Entry(root.place().becomes(listKey), root)));
        }
        return new Options(root, "the file, unless it is a list of " + listKey + ",", parameters, faults);
    }

    /** Reads the keys that a file and a case both have. */
    private TestCase setUp(Options options, TestCase outer, SourceText name) {
        SourceText pipeline = options.code("pipeline");
        Map<String, String> parameters = new LinkedHashMap<>(outer.parameters());
        Options given = options.mapping("parameters");
        texts(given).forEach((key, text) -> {
            // These two only gather parameters, as in a pipeline's own defaults.
            if (key.matches("globals|secrets") && given.written(key) instanceof Setting.Mapping) {
                texts(given.mapping(key)).forEach((inner, value) -> parameters.put(key + "." + inner, value));
            } else {
                parameters.put(key, text);
            }
        });
        SourceText now = options.code("now");
        List<FieldPath> ignored = new ArrayList<>(outer.ignored());
        (options.written("ignore") instanceof Setting.Scalar alone
                        ? List.<Setting>of(alone)
                        : options.list("ignore", false))
                .forEach(item -> path(options.code(item, "each item of ignore")).ifPresent(ignored::add));
        return new TestCase(
                name,
                pipeline != null ? pipeline : outer.pipeline(),
                parameters,
                now == null ? outer.now() : time(now),
                options.flag("flush", outer.flush()),
                each(options, "replies", this::reply),
                outer.replies(),
                ignored,
                List.of(),
                List.of(),
                List.of(),
                null);
    }

    private TestCase testCase(Options options, TestCase shared, int number) {
        TestCase own = setUp(
                options,
                shared,
                requireNonNullElse(options.code("name"), options.place().becomes("case " + number)));
        List<TestCase.Entry> given = each(options, "given", entry -> entry(entry, true));
        List<TestCase.Entry> expected = each(options, "expect", entry -> entry(entry, false));
        List<TestCase.Failure> failures = each(
                options,
                "failures",
                failure -> new TestCase.Failure(
                        text(failure, "step"),
                        Objects.toString(constant(failure, "code", ErrorCode.values()), null),
                        text(failure, "field"),
                        text(failure, "reason"),
                        constant(failure, "on-failure", OnFailure.values())));
        List<TestCase.Call> calls = options.has("calls") ? each(options, "calls", this::call) : null;
        if (failures.isEmpty() && calls == null) {
            options.require("expect");
        }
        options.finish();
        return new TestCase(
                own.name(),
                own.pipeline(),
                own.parameters(),
                own.now(),
                own.flush(),
                own.replies(),
                own.sharedReplies(),
                own.ignored(),
                given,
                expected,
                failures,
                calls);
    }

    /** The items of a list of mappings, of which one may stand alone. */
    private static <T> List<T> each(Options owner, String key, Function<Options, T> reader) {
        Setting written = owner.written(key);
        List<T> items = new ArrayList<>();
        for (Setting item : written instanceof Setting.Mapping ? List.of(written) : owner.list(key, false)) {
            Options options = owner.nested(item, "each item of " + key);
            items.add(reader.apply(options));
            options.finish();
        }
        return items;
    }

    private TestCase.Entry entry(Options options, boolean isGiven) {
        SourceText file = options.code("file");
        if (file != null) {
            return new TestCase.InFile(
                    file,
                    isGiven ? options.code("topicName") : null,
                    options.has("envelope") ? options.flag("envelope", false) : null,
                    text(options, "compression"),
                    text(options, "delimiter"),
                    options.count("skip-lines", 0));
        } else if (isGiven && options.has("wait")) {
            return new TestCase.Wait(requireNonNullElse(options.duration(options.code("wait"), "wait"), Duration.ZERO));
        }
        Map<String, Setting.Entry> parts = new LinkedHashMap<>(options.entries());
        Envelopes.MEMBERS.forEach(options::ignore);
        parts.keySet().retainAll(Envelopes.MEMBERS);
        Struct envelope = (Struct) requireNonNull(Json.parse(json(new Setting.Mapping(options.place(), parts))));
        if (parts.isEmpty()) {
            faults.add(options.place()
                    .fault("missing-option", "this says nothing of a record")
                    .withHint("a record's fields go under value, as in {value: {id: 1}}"));
            options.entries().keySet().forEach(options::ignore);
        }
        try {
            Envelopes.read(envelope, null);
        } catch (TransformException wrong) {
            Setting.Entry part = parts.get(wrong.field());
            faults.add((part == null ? options.place() : part.key())
                    .fault("bad-option", wrong.reason().replaceFirst(".*envelope: it", String.valueOf(wrong.field()))));
        }
        return new TestCase.Written(options.place(), envelope);
    }

    private CannedReply reply(Options options) {
        Setting body = options.written("body");
        String text = text(options, "text");
        int status = options.count("status", body == null && text == null ? 204 : 200);
        if (status < 100 || status > 599) {
            faults.add(requireNonNull(options.written("status"))
                    .place()
                    .fault("bad-option", "a status is from 100 to 599"));
        } else if (body != null && text != null) {
            faults.add(body.place().fault("bad-option", "a reply has a body or a text, not both"));
        }
        return new CannedReply(
                text(options, "method"),
                requireNonNullElse(text(options, "url"), "*"),
                status,
                body != null ? json(body) : requireNonNullElse(text, ""),
                requireNonNullElse(options.number("times", 1), Integer.MAX_VALUE));
    }

    private TestCase.Call call(Options options) {
        Setting body = options.written("body");
        return new TestCase.Call(
                text(options, "method"),
                requireNonNullElse(text(options, "url"), "*"),
                texts(options.mapping("headers")),
                body == null ? null : Snapshot.of(Json.parse(json(body))));
    }

    private <T> @Nullable T constant(Options options, String key, T[] constants) {
        SourceText text = options.code(key);
        return text == null ? null : Scalars.choice(text, key, List.of(constants), faults);
    }

    private static @Nullable String text(Options options, String key) {
        SourceText text = options.code(key);
        return text == null ? null : text.text();
    }

    /** A list or a mapping is spelled as it would be on the command line. */
    private static Map<String, String> texts(Options options) {
        Map<String, String> texts = new LinkedHashMap<>();
        options.entries()
                .forEach((name, entry) -> texts.put(
                        name,
                        entry.value() instanceof Setting.Scalar scalar
                                ? scalar.place().text()
                                : json(entry.value())));
        return texts;
    }

    private Instant time(SourceText text) {
        try {
            return OffsetDateTime.parse(text.text()).toInstant();
        } catch (DateTimeParseException wrong) {
            faults.add(text.fault("bad-option", "now must be a time with its offset")
                    .withHint("such as " + DEFAULT_NOW));
            return DEFAULT_NOW;
        }
    }

    private Optional<FieldPath> path(SourceText text) {
        try {
            FieldPath path = FieldPath.parse(text.text());
            if (Envelopes.MEMBERS.contains(path.segments().get(0).toString())) {
                return Optional.of(path);
            }
            faults.add(text.fault("bad-path", "a path starts at a part of the record")
                    .withHint("did you mean value." + text + "?"));
        } catch (IllegalArgumentException malformed) {
            faults.add(text.fault("bad-path", "this is not a field path")
                    .withHint(String.valueOf(malformed.getMessage())));
        }
        return Optional.empty();
    }

    /** Data is never a template, and a number keeps its digits. What JSON would not take for one, such as 007, is text. */
    private static String json(Setting setting) {
        if (setting instanceof Setting.Mapping mapping) {
            return mapping.entries().entrySet().stream()
                    .map(member -> Json.text(member.getKey()) + ":"
                            + json(member.getValue().value()))
                    .collect(Collectors.joining(",", "{", "}"));
        } else if (setting instanceof Setting.Sequence list) {
            return list.items().stream().map(TestFile::json).collect(Collectors.joining(",", "[", "]"));
        }
        Setting.Scalar scalar = (Setting.Scalar) setting;
        String text = scalar.place().text();
        if (scalar.plain() && text.matches("[tT]rue|TRUE|[fF]alse|FALSE")) {
            return text.toLowerCase(Locale.ROOT);
        }
        return scalar.isNull() ? "null" : scalar.plain() && NUMBER.matcher(text).matches() ? text : Json.text(text);
    }
}
