package io.github.cameltransform.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.NearNames;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.settings.Setting;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the keys of one mapping. What is wrong goes to the faults, and a harmless stand-in comes back. */
public final class Options {
    /** The settings that logs and record errors show. */
    private static final Set<String> SHOWN = Set.of("name", "id", "type", "state", "destination");

    private static final Pattern MUSTACHE = Pattern.compile("\\{\\{[{ ] *((?:globals|secrets)\\.[\\w.-]+) *}}}?");

    private final SourceText place;
    private final Map<String, Setting.Entry> entries;
    private final Parameters parameters;
    private final Set<String> known = new LinkedHashSet<>();
    private final Set<String> missing = new LinkedHashSet<>();
    private Faults faults;
    private boolean exported;

    /** Whether the mapping was something else, so that nothing more need be said of its keys. */
    private final boolean malformed;

    public Options(Setting setting, String what, Parameters parameters, Faults faults) {
        this.parameters = parameters;
        this.faults = faults;
        Setting filled = parameters.intoStructure(setting, faults);
        place = filled.place();
        entries = filled instanceof Setting.Mapping mapping ? mapping.entries() : Map.of();
        malformed =
                !(filled instanceof Setting.Mapping || (filled instanceof Setting.Scalar scalar && scalar.isNull()));
        if (malformed) {
            faults.add(place.fault("bad-option", what + " must be a mapping of keys and values"));
        }
    }

    public SourceText place() {
        return malformed ? SourceText.FAULTY : place;
    }

    public Map<String, Setting.Entry> entries() {
        return entries;
    }

    /** Later faults, and those of mappings inside, name this part. */
    public void within(String part) {
        faults = faults.within(part);
    }

    /** Accepts keys that have no effect here. */
    public void ignore(String... keys) {
        known.addAll(List.of(keys));
    }

    /** For a mapping that another program exports with every key spelled out: what holds nothing is not set. */
    void asExported(String... ignored) {
        exported = true;
        ignore(ignored);
    }

    public boolean has(String key) {
        known.add(key);
        Setting.Entry entry = entries.get(key);
        return entry != null && !(exported && entry.value() instanceof Setting.Scalar scalar && scalar.isNull());
    }

    private static boolean holdsNothing(Setting setting) {
        return setting instanceof Setting.Scalar scalar
                ? scalar.isNull() || scalar.place().text().isEmpty()
                : setting instanceof Setting.Sequence list
                        ? list.items().isEmpty()
                        : ((Setting.Mapping) setting).entries().isEmpty();
    }

    /** Reports the key at {@link #finish} if it is absent. */
    public void require(String key) {
        if (!has(key)) {
            missing.add(key);
        }
    }

    public @Nullable Setting written(String key) {
        return has(key) ? requireNonNull(entries.get(key)).value() : null;
    }

    /** The mapping under a key; an empty one if the key is absent. */
    public Options mapping(String key) {
        Setting setting = written(key);
        return nested(setting != null ? setting : new Setting.Mapping(place(), Map.of()), key);
    }

    public Options nested(Setting setting, String what) {
        return new Options(setting, what, parameters, faults);
    }

    public List<Setting> list(String key, boolean nonEmpty) {
        Setting setting = written(key);
        Setting filled = setting == null ? null : parameters.intoStructure(setting, faults);
        if (filled instanceof Setting.Sequence sequence) {
            if (nonEmpty && sequence.items().isEmpty()) {
                faults.add(filled.place().fault("bad-option", key + " is an empty list"));
            }
            return sequence.items();
        }
        if (filled != null) {
            faults.add(filled.place()
                    .fault("bad-option", key + " must be a list")
                    .withHint("write [a, b], or one - line each"));
        }
        return List.of();
    }

    @Nullable
    SourceText text(String key) {
        Setting setting = written(key);
        SourceText text = setting == null ? null : text(setting, key);
        if (text != null && SHOWN.contains(key) && parameters.secrets().areIn(text)) {
            faults.add(Secrets.misplaced(text, key));
            return SourceText.FAULTY;
        }
        return text;
    }

    @Nullable
    Address address(String key) {
        Setting setting = written(key);
        if (setting == null) {
            return null;
        }
        SourceText filled = text(setting, key);
        boolean asWritten = filled.isFaulty()
                || (!setting.place().text().contains("${")
                        && !parameters.secrets().areIn(filled));
        return asWritten
                ? new Address(filled)
                : UriTemplate.address(filled, parameters.pieces(setting.place()), faults);
    }

    SourceText text(Setting setting, String what) {
        refuseMustache(setting.place());
        Setting filled = parameters.intoSetting(setting, faults);
        if (filled instanceof Setting.Scalar scalar && scalar.isNull()) {
            faults.add(filled.place().fault("bad-option", what + " has no value"));
            return SourceText.FAULTY;
        }
        return scalar(filled, what);
    }

    /** The text of an expression, as written: null is an expression too, and parameters are for its language to fill. */
    public @Nullable SourceText code(String key) {
        Setting setting = written(key);
        if (setting == null) {
            return null;
        }
        refuseMustache(setting.place());
        return scalar(setting, key);
    }

    /** An item of a list, as written. */
    public SourceText code(Setting item, String what) {
        return item instanceof Setting.Scalar scalar && !scalar.isNull() ? item.place() : text(item, what);
    }

    /** It would pass for plain text. Camel's own placeholders have neither the space nor the third brace. */
    private void refuseMustache(SourceText written) {
        Matcher older = MUSTACHE.matcher(written.text());
        if (older.find()) {
            faults.add(written.fault(
                            older.start(), older.end(), "syntax", "LangStream's older placeholders are not filled in")
                    .withHint("write ${" + older.group(1) + "}"));
        }
    }

    private SourceText scalar(Setting setting, String what) {
        if (setting instanceof Setting.Scalar) {
            return setting.place();
        }
        faults.add(setting.place()
                .fault("bad-option", what + " must be text")
                .withHint("put text that starts with [ or { in quotes"));
        return SourceText.FAULTY;
    }

    <T> @Nullable T choice(SourceText text, String what, List<T> constants) {
        return Scalars.choice(text, what, constants, faults);
    }

    public boolean flag(String key, boolean fallback) {
        SourceText text = text(key);
        if (text != null && !text.text().matches("(?i)true|false")) {
            faults.add(text.fault("bad-option", key + " must be true or false"));
        }
        return text == null ? fallback : text.text().equalsIgnoreCase("true");
    }

    public int count(String key, int fallback) {
        return requireNonNullElse(number(key, 0), fallback);
    }

    public @Nullable Integer number(String key, int least) {
        SourceText text = text(key);
        return text == null ? null : Scalars.number(text, key, least, faults);
    }

    public @Nullable Duration duration(@Nullable SourceText text, String key) {
        return text == null ? null : Scalars.duration(text, key, faults);
    }

    /** Every key, and its text as it was written. */
    Map<SourceText, SourceText> codes() {
        Map<SourceText, SourceText> codes = new LinkedHashMap<>();
        entries.forEach((key, entry) -> codes.put(entry.key(), code(entry.value(), key)));
        return codes;
    }

    @Nullable
    Constant constant(String key) {
        Setting setting = written(key);
        return setting == null ? null : new Constant(parameters.value(setting, faults));
    }

    public void fault(Diagnostic diagnostic) {
        faults.add(diagnostic);
    }

    /** Like {@link #finish()}, for a mapping whose keys are easily confused with those of one inside it. */
    void finish(Options inner, String innerKey) {
        for (Setting.Entry entry : entries.values()) {
            String key = entry.key().text();
            if (inner.known.contains(key) && known.add(key)) {
                faults.add(entry.key()
                        .fault("unknown-key", key + " is in the wrong place")
                        .withHint("move it under " + innerKey));
            }
        }
        finish();
    }

    /** Reports the keys that nothing asked for, and required ones that are absent. */
    public void finish() {
        for (Setting.Entry entry : entries.values()) {
            String key = entry.key().text();
            if (!known.contains(key) && !(exported && holdsNothing(entry.value()))) {
                faults.add(
                        entry.key().fault("unknown-key", "unknown key " + key).suggesting(key, known));
                // One slip, one message.
                missing.remove(NearNames.find(key, known));
            }
        }
        missing.forEach(key -> faults.add(place().fault("missing-option", key + " is required")));
    }
}
