package io.github.cameltransform.settings;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.TransformException;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Which value each parameter has: a given one, the application's, or the file's default. Nothing is evaluated here. */
final class Sources {
    /** What messages call a value that comes from outside the file, before its name. */
    private static final String GIVEN = "parameter ";

    /** What messages call the place of a given value that nothing uses. */
    static final String UNUSED = "parameters";

    private final Host host;
    private final Secrets secrets;
    private final Map<String, Setting> values = new TreeMap<>();
    private final Set<String> given;
    private final Set<String> declared = new TreeSet<>();
    private final Set<String> used = new HashSet<>();

    /** Given values and results. A <code>${</code> in one is just text. */
    private final Set<SourceText> settled = Collections.newSetFromMap(new IdentityHashMap<>());

    Sources(Map<String, ?> shared, Map<String, ?> given, Host host, Secrets secrets) {
        this.host = host;
        this.secrets = secrets;
        this.given = new TreeSet<>(given.keySet());
        for (Map<String, ?> source : List.of(shared, given)) {
            source.forEach((name, value) -> give(name, String.valueOf(value), false));
        }
    }

    private void give(String name, String text, boolean secret) {
        Setting value = new Setting.Scalar(SourceText.of(GIVEN + name, text), true);
        values.put(name, note(name, value, secret, true));
    }

    /** Goes through a value, and notes its secrets. */
    private Setting note(String name, Setting value, boolean withinSecret, boolean isGiven) {
        boolean secret = withinSecret || SecretNames.isSecret(name);
        if (value instanceof Setting.Mapping mapping) {
            mapping.entries().forEach((key, entry) -> note(name + "." + key, entry.value(), secret, isGiven));
        } else if (value instanceof Setting.Sequence sequence) {
            sequence.items().forEach(item -> note(name, item, secret, isGiven));
        } else {
            SourceText text = value.place();
            if (isGiven) {
                settle(text);
            }
            if (secret) {
                secrets.writtenAs(text);
            }
            if (secret && !isTemplate(text)) {
                secrets.add(text.text());
                secrets.standAt(text, 0, text.text().length());
            }
        }
        return value;
    }

    SourceText settle(SourceText result) {
        settled.add(result);
        return result;
    }

    boolean isTemplate(SourceText text) {
        return text.text().contains(Placeholder.OPENING) && !settled.contains(text);
    }

    void declare(String name, Setting fallback, Faults faults) {
        note(name, fallback, false, false);
        choose(name, fallback, true, faults);
    }

    private void choose(String name, Setting fallback, boolean isDefault, Faults faults) {
        declared.add(name);
        boolean required = fallback instanceof Setting.Scalar scalar && scalar.isNull();
        if (isDefault && !values.containsKey(name)) {
            try {
                askHost(name, required);
            } catch (TransformException wrong) {
                faults.add(fallback.place().fault("bad-setting", wrong.reason()));
            }
        }
        Setting override = required ? values.get(name) : values.putIfAbsent(name, fallback);
        if (override instanceof Setting.Scalar text && !(fallback instanceof Setting.Scalar)) {
            Setting parsed = parse(name, text, faults);
            values.put(name, parsed);
            if (parsed.getClass() != fallback.getClass()) {
                boolean isList = fallback instanceof Setting.Sequence;
                faults.add(text.place()
                        .fault(
                                "bad-setting",
                                name + " must be a " + (isList ? "list" : "mapping") + ", as its default is")
                        .withHint(isList ? "write [a, b]" : "write {a: b}"));
            }
        } else if (override instanceof Setting.Scalar text && !required && isText((Setting.Scalar) fallback)) {
            // Text by its default, so 1.10 stays 1.10.
            values.put(name, new Setting.Scalar(text.place(), false));
        } else if (override != null
                && !required
                && override.place().text().isEmpty()
                && !isTemplate(fallback.place())) {
            // Most likely a shell variable that is not set.
            faults.add(fallback.place()
                    .fault("bad-setting", "the value given for " + name + " is empty, but its default is no text"));
        }
        if (values.get(name) instanceof Setting.Mapping mapping) {
            Map<String, Setting.Entry> entries = new LinkedHashMap<>();
            mapping.entries().forEach((key, entry) -> {
                choose(name + "." + key, entry.value(), isDefault && override == null, faults);
                entries.put(key, new Setting.Entry(entry.key(), values.getOrDefault(name + "." + key, entry.value())));
            });
            values.put(name, new Setting.Mapping(mapping.place(), entries));
        }
    }

    private static boolean isText(Setting.Scalar fallback) {
        return Value.written(fallback, false).data() instanceof String
                && Placeholder.whole(fallback.place().text()) == null;
    }

    /** The list or the mapping that a given text spells. */
    Setting parse(String name, Setting.Scalar text, Faults faults) {
        SourceFile file = new SourceFile(GIVEN + name, text.place().text());
        return note(name, YamlSettings.parse(file, faults), secrets.areIn(text.place()), true);
    }

    private void askHost(String name, boolean evenAmbient) {
        Host.Property property = host.property(name);
        if (property != null && (evenAmbient || !property.ambient())) {
            give(name, property.text(), property.secret());
        }
    }

    /** The parameter's value as it was written or given, or null if it has none. It then counts as used. */
    @Nullable
    Setting find(String name) {
        if (!values.containsKey(name)) {
            askHost(name, true);
        }
        return chosen(name);
    }

    /** Like {@link #find}, but the application is not asked. */
    @Nullable
    Setting chosen(String name) {
        Setting value = values.get(name);
        if (value != null) {
            used.add(name);
        }
        return value;
    }

    /** For a name that an expression holds, although the branch with it may not be taken. */
    void mention(String name) {
        used.add(name);
    }

    void mentionAll() {
        used.addAll(given);
    }

    /** Whether the file or the caller has named it. The application is not asked. */
    boolean isNamed(String name) {
        return values.containsKey(name) || declared.contains(name);
    }

    /** The names that a mistyped one may have been meant to be. */
    Set<String> alternativesTo(String name) {
        return declared.contains(name) ? Set.of() : values.keySet();
    }

    void checkAllUsed(Faults faults) {
        Set<String> known = new TreeSet<>(declared);
        known.addAll(used);
        for (String name : given) {
            if (!known.contains(name)) {
                faults.add(SourceText.of(UNUSED, name)
                        .fault("unknown-parameter", "the pipeline has no parameter " + name)
                        .suggesting(name, known));
            }
        }
    }
}
