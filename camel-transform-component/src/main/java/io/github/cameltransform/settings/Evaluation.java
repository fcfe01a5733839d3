package io.github.cameltransform.settings;

import io.github.cameltransform.el.El;
import io.github.cameltransform.el.Names;
import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.Literals;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.WallClock;
import io.github.cameltransform.settings.function.SettingFunctions;
import io.github.cameltransform.settings.function.Surroundings;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Evaluates the placeholders of one load, each once, and follows secrets into what is computed from them. */
final class Evaluation implements Names, Surroundings {
    private static final int MAX_LENGTH = 2_000_000;
    private static final int MAX_DEPTH = 50;

    private static final String NO_RECORD_YET = "${ } is evaluated once, at load, when there is no record";
    private static final String WRITE_BARE = "to read the record, leave out ${ } and write an expression bare";

    /** A placeholder, and what it comes to. */
    record Filling(int start, int end, Value value) {}

    private final Sources sources;
    private final Host host;
    private final Secrets secrets;
    private final Instant startTime = WallClock.now().truncatedTo(ChronoUnit.MILLIS);
    private final IdentityHashMap<SourceText, List<Filling>> done = new IdentityHashMap<>();
    private final Set<SourceText> failed = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The parameters that are being evaluated, outermost first. */
    private final List<String> pending = new ArrayList<>();

    private @Nullable String pipelineName;
    private @Nullable El withFunctions;

    /** Whether the placeholder that is being evaluated has read a secret. */
    private boolean tainted;

    Evaluation(Sources sources, Host host, Secrets secrets) {
        this.sources = sources;
        this.host = host;
        this.secrets = secrets;
    }

    /** The text's placeholders. It throws a {@link LoadException}, which has their faults the first time. */
    List<Filling> fillings(SourceText text) {
        List<Filling> known = sources.isTemplate(text) ? done.get(text) : List.of();
        if (known != null) {
            return known;
        }
        if (failed.contains(text)) {
            throw new LoadException(List.of());
        }
        List<Filling> fillings = new ArrayList<>();
        List<Diagnostic> faults = new ArrayList<>();
        List<Placeholder> placeholders = Placeholder.in(text);
        for (Placeholder placeholder : placeholders) {
            try {
                fillings.add(new Filling(placeholder.start(), placeholder.end(), evaluate(placeholder, text)));
            } catch (LoadException wrong) {
                boolean isSimple = placeholder.body().text().matches("(?s)(date|file|bean|env|sys|properties):[^(]*");
                wrong.diagnostics()
                        .forEach(fault ->
                                faults.add(isSimple ? fault.withHint("for Camel's own ${ }, write ${'${'}") : fault));
            }
        }
        if (fillings.size() < placeholders.size()) {
            failed.add(text);
            throw new LoadException(faults);
        }
        checkLength(fillings.stream().map(Filling::value), text);
        done.put(text, fillings);
        return fillings;
    }

    /** A few defaults that each repeat the one before would fill the memory. */
    private static void checkLength(Stream<Value> parts, SourceText place) {
        if (parts.mapToLong(part -> part.text().length()).sum() > MAX_LENGTH) {
            throw new LoadException(place.fault("over-limit", "filled in, this is over " + MAX_LENGTH + " characters"));
        }
    }

    private Value evaluate(Placeholder placeholder, SourceText text) {
        boolean outer = tainted;
        tainted = false;
        try {
            SourceText body = placeholder.body();
            String name = body.text().strip();
            Value value = isKnown(name)
                    ? valueOf(body.derive(name, offset -> body.text().indexOf(name) + offset))
                    : compute(body);
            if (value.secret()) {
                secrets.add(value.text());
                secrets.standAt(text, placeholder.start(), placeholder.end());
            }
            return value;
        } catch (TransformException wrong) {
            String reason = tainted ? Secrets.withoutQuotations(wrong) : wrong.reason();
            throw new LoadException(text.fault(placeholder.start(), placeholder.end(), "bad-setting", reason));
        } finally {
            tainted = outer;
        }
    }

    private Value compute(SourceText body) {
        // Declaring the functions takes reflection, which only a call should pay for.
        if (withFunctions == null && body.text().matches("(?s).*\\w\\s*\\(.*")) {
            withFunctions = new El(SettingFunctions.addedTo(host.functions(), this));
        }
        El language = withFunctions != null ? withFunctions : new El(El.BUILT_IN);
        Object result = language.formula(body, this).evaluate(Constant.NO_RECORD);
        return Value.computed(result, tainted);
    }

    private Value valueOf(SourceText reference) {
        String name = reference.text();
        Setting setting = sources.find(name);
        if (setting == null) {
            sources.mention(name);
            throw new LoadException(missing(reference));
        }
        if (pending.contains(name)) {
            String way = String.join(" -> ", pending.subList(pending.indexOf(name), pending.size()));
            throw new LoadException(
                    reference.fault("cycle", "the default of " + name + " needs itself: " + way + " -> " + name));
        }
        if (pending.size() >= MAX_DEPTH) {
            throw new LoadException(
                    reference.fault("over-limit", "over " + MAX_DEPTH + " defaults each need the next"));
        }
        pending.add(name);
        try {
            Value value = valueOf(setting);
            tainted |= value.secret();
            return value;
        } finally {
            pending.remove(name);
        }
    }

    private Diagnostic missing(SourceText reference) {
        String name = reference.text();
        if (!sources.isNamed(name)
                && name.matches("(value|key|properties)(\\..*)?|messageKey|topicName|destinationTopic|eventTime")) {
            return reference
                    .fault("record-in-setting", name + " is record data, but " + NO_RECORD_YET)
                    .withHint(WRITE_BARE);
        }
        return reference
                .fault("unknown-parameter", "the parameter " + name + " has no value")
                .suggesting(name, sources.alternativesTo(name), "give it a value, or a default under parameters");
    }

    /** The value that a setting spells. A placeholder that is the whole text gives its own type. */
    Value valueOf(Setting setting) {
        if (setting instanceof Setting.Scalar scalar) {
            return valueOfScalar(scalar);
        }
        Map<String, Value> parts = new LinkedHashMap<>();
        if (setting instanceof Setting.Mapping mapping) {
            mapping.entries().forEach((key, entry) -> parts.put(key, valueOf(entry.value())));
        } else {
            ((Setting.Sequence) setting)
                    .items()
                    .forEach(item -> parts.put(String.valueOf(parts.size()), valueOf(item)));
        }
        checkLength(parts.values().stream(), setting.place());
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        parts.forEach((key, part) -> members.put(key, part.data()));
        return Value.computed(
                setting instanceof Setting.Mapping ? Struct.of(members) : new ArrayList<>(members.values()),
                parts.values().stream().anyMatch(Value::secret));
    }

    private Value valueOfScalar(Setting.Scalar scalar) {
        SourceText text = scalar.place();
        List<Filling> fillings = fillings(text);
        if (fillings.isEmpty()) {
            return Value.written(scalar, secrets.areIn(text));
        }
        SourceText filled = fill(text, null);
        Object data = Placeholder.whole(text.text()) == null
                ? filled.text()
                : fillings.get(0).value().data();
        return new Value(data, filled.text(), secrets.areIn(filled));
    }

    /** The text with its placeholders filled in: as literals of a language, or else as plain text. */
    SourceText fill(SourceText source, @Nullable Literals literals) {
        String text = source.text();
        StringBuilder filled = new StringBuilder();
        IntStream.Builder origins = IntStream.builder();
        boolean secret = secrets.areIn(source);
        int position = 0;
        for (Filling filling : fillings(source)) {
            filled.append(text, position, filling.start());
            IntStream.range(position, filling.start()).forEach(origins);
            Value value = filling.value();
            String spelled = literals == null ? value.text() : value.literal(literals, filled.toString());
            filled.append(spelled);
            spelled.chars().forEach(_ -> origins.add(filling.start()));
            secret |= value.secret();
            position = filling.end();
        }
        filled.append(text, position, text.length());
        IntStream.rangeClosed(position, text.length()).forEach(origins);
        int[] origin = origins.build().toArray();
        SourceText result = sources.settle(source.derive(filled.toString(), offset -> origin[offset]));
        if (secret) {
            secrets.heldBy(result);
        }
        if (secrets.areIn(source)) {
            secrets.add(result.text());
            secrets.standAt(source, 0, text.length());
        }
        return result;
    }

    @Override
    public boolean isKnown(String name) {
        // What is no word to EL, such as true or 5, is a parameter only if someone has named it so.
        return sources.isNamed(name)
                || (name.matches("(?!(true|false|null|NULL)$)[\\p{L}_].*") && sources.find(name) != null);
    }

    @Override
    public Evaluator resolve(SourceText name) {
        if (name.text().equals("NULL")) {
            return new Constant(null);
        }
        sources.mention(name.text());
        // Not before it is needed: the other branch may be for another environment, whose secrets are not here.
        return new Evaluator() {
            @Override
            public @Nullable Object evaluate(TransformRecord record, @Nullable Object element) {
                return valueOf(name).operand();
            }
        };
    }

    @Override
    public Diagnostic unknownFunction(String name, Diagnostic usual) {
        if (!name.matches("(record|f|field):.*")) {
            return usual;
        }
        String message = name + " reads record data, but " + NO_RECORD_YET;
        return new Diagnostic(usual.file(), usual.start(), usual.end(), "record-in-setting", message, WRITE_BARE, "");
    }

    @Override
    public @Nullable String parameter(String name) {
        return sources.find(name) == null
                ? null
                : valueOf(SourceText.of("name", name)).text();
    }

    @Override
    public @Nullable String credential(String store, String name) {
        return host.credential(store, name);
    }

    @Override
    public void keepSecret(String text) {
        secrets.add(text);
        tainted = true;
    }

    @Override
    public @Nullable Path resourcesFolder() {
        return host.resourcesFolder();
    }

    void namePipeline(String name) {
        pipelineName = name;
    }

    @Override
    public @Nullable String pipelineName() {
        return pipelineName;
    }

    @Override
    public String instanceName() {
        return host.name();
    }

    @Override
    public Instant startTime() {
        return startTime;
    }
}
