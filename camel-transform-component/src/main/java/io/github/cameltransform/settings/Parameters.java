package io.github.cameltransform.settings;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.Literals;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills in {@code ${name}} at load. A result is not looked at again, and in an expression it stays data. */
public final class Parameters {
    /** A name, or quoted text, which is how a literal <code>${</code> is written. */
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{\\s*(?:'([^']*)'|([^{}\\s]*))\\s*}");

    private final Map<String, Setting> values = new TreeMap<>();
    private final Set<String> used = new HashSet<>();
    private final Set<String> declared = new TreeSet<>();
    private final Set<String> given;

    /**
     * @param shared values for every pipeline of an application
     * @param given values for this pipeline, each of which it must use; they win over shared ones
     */
    public Parameters(Map<String, ?> shared, Map<String, ?> given) {
        this.given = new TreeSet<>(given.keySet());
        for (Map<String, ?> source : List.of(shared, given)) {
            source.forEach((name, value) -> values.put(
                    name, new Setting.Scalar(SourceText.of("parameter " + name, String.valueOf(value)), true)));
        }
    }

    /** Adds a file's default. A nested one is also known by dotted names, such as {@code globals.limit}. */
    public void declare(String name, Setting fallback, Faults faults) {
        declared.add(name);
        Setting override = values.putIfAbsent(name, fallback);
        if (override == null && fallback instanceof Setting.Scalar scalar && scalar.isNull()) {
            values.remove(name);
        } else if (override instanceof Setting.Scalar text && !(fallback instanceof Setting.Scalar)) {
            values.put(
                    name,
                    YamlSettings.parse(
                            new SourceFile("parameter " + name, text.place().text()), faults));
        } else if (override instanceof Setting.Scalar text
                && !((Setting.Scalar) fallback).isNull()
                && data(fallback) instanceof String) {
            // Text by its default, so 1.10 stays 1.10.
            values.put(name, new Setting.Scalar(text.place(), false));
        }
        if (values.get(name) instanceof Setting.Mapping mapping) {
            Map<String, Setting.Entry> entries = new LinkedHashMap<>();
            mapping.entries().forEach((key, entry) -> {
                declare(name + "." + key, entry.value(), faults);
                entries.put(key, new Setting.Entry(entry.key(), values.getOrDefault(name + "." + key, entry.value())));
            });
            values.put(name, new Setting.Mapping(mapping.place(), entries));
        }
    }

    /** The setting with its parameters filled in. One that is the whole text keeps its type, so it may be a list. */
    public Setting intoSetting(Setting setting, Faults faults) {
        if (!(setting instanceof Setting.Scalar scalar)
                || !scalar.place().text().contains("${")) {
            return setting;
        }
        Matcher whole = PLACEHOLDER.matcher(scalar.place().text());
        Setting value = whole.matches() && whole.group(2) != null ? values.get(whole.group(2)) : null;
        if (value != null && !(value instanceof Setting.Scalar)) {
            used.add(whole.group(2));
            return value;
        }
        return new Setting.Scalar(fill(scalar.place(), null, faults), false);
    }

    public SourceText intoText(SourceText text, Faults faults) {
        return fill(text, null, faults);
    }

    /** The value that a setting spells, with its type. A parameter that is the whole text gives its own. */
    public @Nullable Object value(Setting setting, Faults faults) {
        Setting filled = intoSetting(setting, faults);
        Matcher whole = PLACEHOLDER.matcher(setting.place().text());
        return data(whole.matches() && whole.group(2) != null ? values.getOrDefault(whole.group(2), filled) : filled);
    }

    /** An expression with its parameters filled in as literals. */
    public SourceText intoExpression(SourceText expression, Literals literals, Faults faults) {
        return fill(expression, literals, faults);
    }

    /** Like {@link #intoExpression}, but a parameter that is the whole condition is code: as text it could mean nothing. */
    public SourceText intoCondition(SourceText condition, Literals literals, Faults faults) {
        return fill(condition, PLACEHOLDER.matcher(condition.text().strip()).matches() ? null : literals, faults);
    }

    /** Reports given values that nothing asked for: a mistyped name would leave the default in force unnoticed. */
    public void checkAllUsed(Faults faults) {
        Set<String> known = new TreeSet<>(declared);
        known.addAll(used);
        for (String name : given) {
            if (!known.contains(name)) {
                faults.add(SourceText.of("parameters", name)
                        .fault("unknown-parameter", "the pipeline has no parameter " + name)
                        .suggesting(name, known));
            }
        }
    }

    private SourceText fill(SourceText source, @Nullable Literals literals, Faults faults) {
        String text = source.text();
        if (!text.contains("${")) {
            return source;
        }
        StringBuilder filled = new StringBuilder();
        List<Integer> origins = new ArrayList<>();
        Matcher placeholder = PLACEHOLDER.matcher(text);
        boolean sound = true;

        for (int position = 0; position < text.length(); ) {
            int start = position;
            if (!text.startsWith("${", position)) {
                filled.append(text.charAt(position++));
            } else if (placeholder.region(position, text.length()).lookingAt()) {
                position = placeholder.end();
                Setting value = find(placeholder, source, faults);
                sound &= value != null;
                if (value != null) {
                    filled.append(
                            literals == null
                                    ? text(value)
                                    : literals.spell(filled.toString(), data(value), text(value)));
                }
            } else {
                faults.add(source.fault(
                                position, position + 2, "bad-parameter", "only a parameter's name can stand in ${ }")
                        .withHint("write an expression bare, and a literal ${ as ${'${'}"));
                return SourceText.FAULTY;
            }
            origins.addAll(Collections.nCopies(filled.length() - origins.size(), start));
        }
        origins.add(text.length());
        return sound ? source.derive(filled.toString(), origins::get) : SourceText.FAULTY;
    }

    private @Nullable Setting find(Matcher placeholder, SourceText source, Faults faults) {
        String name = placeholder.group(2);
        if (name == null) {
            return new Setting.Scalar(SourceText.of("text", placeholder.group(1)), false);
        }
        used.add(name);
        Setting value = values.get(name);
        if (value == null) {
            String hint = name.matches("(value|key|properties)\\..*")
                    ? "parameters are filled in at load; to read the record, leave out ${ }"
                    : "give it a value, or a default under parameters";
            faults.add(source.fault(
                            placeholder.start(),
                            placeholder.end(),
                            "unknown-parameter",
                            "the parameter " + name + " has no value")
                    .suggesting(name, declared.contains(name) ? List.of() : values.keySet(), hint));
        }
        return value;
    }

    private static String text(Setting value) {
        return value instanceof Setting.Scalar scalar ? scalar.place().text() : Json.text(data(value));
    }

    private static @Nullable Object data(Setting setting) {
        if (setting instanceof Setting.Sequence sequence) {
            List<@Nullable Object> items = new ArrayList<>();
            sequence.items().forEach(item -> items.add(data(item)));
            return items;
        }
        if (setting instanceof Setting.Mapping mapping) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            mapping.entries().forEach((key, entry) -> members.put(key, data(entry.value())));
            return Struct.of(members);
        }
        String text = setting.place().text();
        boolean typed = ((Setting.Scalar) setting).plain()
                && text.matches("true|false|null|-?(0|[1-9]\\d{0,99})(\\.\\d{1,99})?([eE][-+]?\\d{1,3})?");
        return typed ? Json.parse(text) : text;
    }
}
