package io.github.cameltransform.settings;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.Literals;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Fills in <code>${ }</code> at load. A result is not looked at again, and in an expression it stays data. */
public final class Parameters {
    private static final int MAX_ALIASES = 50;

    /**
     * A part of a filled-in text.
     *
     * @param filled whether it is a value, and not what the author wrote around one
     */
    public record Piece(String text, boolean filled, boolean secret) {}

    private final Sources sources;
    private final Evaluation evaluation;
    private final Secrets secrets;
    private final List<String> defaults = new ArrayList<>();

    /**
     * Starts a load.
     *
     * @param shared values for every pipeline of an application
     * @param given values for this pipeline, each of which it must use; they win over shared ones
     * @param secrets gets the secrets that the load meets
     */
    public Parameters(Map<String, ?> shared, Map<String, ?> given, Host host, Secrets secrets) {
        this.secrets = secrets;
        sources = new Sources(shared, given, host, secrets);
        evaluation = new Evaluation(sources, host, secrets);
    }

    public Secrets secrets() {
        return secrets;
    }

    /** Sets what {@code pipeline:name()} gives. */
    public void namePipeline(String name) {
        evaluation.namePipeline(name);
    }

    /** Adds a file's default. A nested one is also known by dotted names, such as {@code globals.limit}. */
    public void declare(String name, Setting fallback, Faults faults) {
        sources.declare(name, fallback, faults);
        defaults.add(name);
    }

    /** Has a text left as it is, as it comes from a notation that has no placeholders. */
    SourceText verbatim(SourceText text) {
        return sources.settle(text);
    }

    /** Whether the caller or the application's component has given this parameter. */
    public boolean isGiven(String name) {
        return sources.chosen(name) != null;
    }

    /** Whether the parameter has a value from anywhere, the application's properties and the environment included. */
    public boolean hasValue(String name) {
        return sources.find(name) != null;
    }

    /** The text of a template that stands alone, or a {@code LoadException}. */
    public String evaluate(SourceText template) {
        Faults faults = secrets.faults();
        String text = intoText(template, faults).text();
        faults.throwIfAny();
        return text;
    }

    /** The setting with its placeholders filled in. One that is the whole text keeps its type, so it may be a list. */
    public Setting intoSetting(Setting setting, Faults faults) {
        if (!(setting instanceof Setting.Scalar) || !sources.isTemplate(setting.place())) {
            return setting;
        }
        return checked(faults, new Setting.Scalar(SourceText.FAULTY, false), () -> {
            Setting named = follow(setting);
            if (!(named instanceof Setting.Scalar)) {
                // What is inside is filled in where it is read, as it may be an expression.
                return named;
            }
            Value value = evaluation.valueOf(setting);
            return value.data() instanceof List || value.data() instanceof Map
                    ? toSetting(value.data(), setting.place(), value.secret())
                    : new Setting.Scalar(evaluation.fill(setting.place(), null), false);
        });
    }

    /** Like {@link #intoSetting}, where a list or a mapping must stand, so that a given text may spell one. */
    public Setting intoStructure(Setting setting, Faults faults) {
        Setting filled = intoSetting(setting, faults);
        String name = sources.isTemplate(setting.place())
                ? Placeholder.whole(setting.place().text())
                : null;
        return name != null
                        && filled instanceof Setting.Scalar text
                        && text.place().text().matches("(?s)[\\[{].*")
                ? sources.parse(name, text, faults)
                : filled;
    }

    private Setting toSetting(@Nullable Object data, SourceText placeholder, boolean secret) {
        SourceText place =
                result(data instanceof List || data instanceof Map ? "" : Values.text(data), placeholder, secret);
        if (data instanceof List<?> list) {
            return new Setting.Sequence(
                    place,
                    list.stream()
                            .map(item -> toSetting(item, placeholder, secret))
                            .toList());
        }
        if (data instanceof Struct map) {
            Map<String, Setting.Entry> entries = new LinkedHashMap<>();
            map.forEach((key, member) -> entries.put(
                    key, new Setting.Entry(result(key, placeholder, false), toSetting(member, placeholder, secret))));
            return new Setting.Mapping(place, entries);
        }
        return new Setting.Scalar(place, !(data instanceof String));
    }

    private SourceText result(String text, SourceText placeholder, boolean secret) {
        SourceText result = sources.settle(placeholder.derive(text, _ -> 0));
        if (secret) {
            secrets.heldBy(result);
            secrets.add(text);
        }
        return result;
    }

    /** What a setting that is just a parameter's name stands for, as it was written; any other is itself. */
    private Setting follow(Setting setting) {
        Setting current = setting;
        // A cycle ends here, and is reported when it is evaluated.
        for (int step = 0; step < MAX_ALIASES && sources.isTemplate(current.place()); step++) {
            String name = Placeholder.whole(current.place().text().strip());
            Setting named = name == null ? null : sources.chosen(name);
            if (named == null) {
                break;
            }
            current = named;
        }
        return current;
    }

    public SourceText intoText(SourceText text, Faults faults) {
        return fill(text, null, faults);
    }

    /** The value that a setting spells, with its type. A placeholder that is the whole text gives its own. */
    public @Nullable Object value(Setting setting, Faults faults) {
        return checked(faults, new Value(null, "", false), () -> evaluation.valueOf(setting))
                .data();
    }

    /** An expression with its placeholders filled in as literals. */
    public SourceText intoExpression(SourceText expression, Literals literals, Faults faults) {
        return fill(expression, literals, faults);
    }

    /** Like {@link #intoExpression}, but a placeholder that is the whole condition is code: as text it could mean nothing. */
    public SourceText intoCondition(SourceText condition, Literals literals, Faults faults) {
        SourceText named = follow(new Setting.Scalar(condition, false)).place();
        // The placeholders in a default that is a condition are data again.
        return sources.isTemplate(named) && Placeholder.whole(named.text().strip()) == null
                ? fill(named, literals, faults)
                : fill(condition, null, faults);
    }

    /**
     * The pieces of an address, once {@link #intoText} has found it sound. A placeholder at its start gives the address
     * itself, and so counts as written; the placeholders in its default do not.
     */
    public List<Piece> pieces(SourceText address) {
        List<Piece> pieces = new ArrayList<>();
        String text = address.text();
        boolean secret = secrets.areIn(address);
        int position = 0;
        for (Evaluation.Filling filling : evaluation.fillings(address)) {
            Value value = filling.value();
            if (filling.start() > 0) {
                pieces.add(new Piece(text.substring(position, filling.start()), false, secret));
                pieces.add(new Piece(value.text(), true, secret || value.secret()));
            } else {
                String name = requireNonNull(Placeholder.whole(text.substring(0, filling.end())));
                Setting named = secret ? null : sources.chosen(name);
                pieces.addAll(
                        named instanceof Setting.Scalar
                                ? pieces(named.place())
                                : List.of(new Piece(value.text(), false, secret || value.secret())));
            }
            position = filling.end();
        }
        pieces.add(new Piece(text.substring(position), false, secret));
        return pieces;
    }

    /** Whether a fault is one of those that {@link #checkAllUsed} adds. Its file is then the parameter's name. */
    public static boolean isAboutUnused(Diagnostic fault) {
        return fault.code().equals("unknown-parameter") && fault.file().name().equals(Sources.UNUSED);
    }

    /** For a text that could be read only in part: the rest may use any given value. */
    public void excuseUnused() {
        sources.mentionAll();
    }

    /** Reports given values that nothing asked for, as a mistyped name would leave the default in force unnoticed. */
    public void checkAllUsed(Faults faults) {
        // A default that nothing uses may still be wrong, or be what uses a given value.
        for (String name : defaults) {
            if (sources.chosen(name) instanceof Setting.Scalar scalar && sources.isTemplate(scalar.place())) {
                intoSetting(scalar, faults);
            }
        }
        sources.checkAllUsed(faults);
    }

    private SourceText fill(SourceText source, @Nullable Literals literals, Faults faults) {
        return sources.isTemplate(source)
                ? checked(faults, SourceText.FAULTY, () -> evaluation.fill(source, literals))
                : source;
    }

    private static <T> T checked(Faults faults, T standIn, Supplier<T> work) {
        try {
            return work.get();
        } catch (LoadException wrong) {
            wrong.diagnostics().forEach(faults::add);
            return standIn;
        }
    }
}
