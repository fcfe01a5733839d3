package io.github.cameltransform.step;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.call.Callers;
import io.github.cameltransform.call.Template;
import io.github.cameltransform.el.El;
import io.github.cameltransform.expression.ColumnLanguage;
import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.Literals;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.group.GroupScript;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Placeholder;
import io.github.cameltransform.settings.Secrets;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a step needs while it is created. A fault is collected, not thrown, so that the rest is checked too. */
public final class StepContext {
    private static final String SPARK_SQL = "spark-sql";
    private static final List<String> COMMON_LANGUAGES =
            List.of(El.NAME, SPARK_SQL, ScriptEngine.LANGUAGE, "java", "simple", "jq", "jsonpath", "groovy");
    private static final Duration TIME_LIMIT = Duration.ofSeconds(5);
    private static final String FILE = "file://";

    private final Facilities facilities;
    private final Parameters parameters;
    private final Faults faults;
    private final Duration timeLimit;
    private final String languageName;
    private final @Nullable RecordLanguage language;
    private final Consumer<FieldRead> reads;

    public StepContext(Facilities facilities, Parameters parameters, Faults faults) {
        this(facilities, parameters, faults, TIME_LIMIT, El.NAME, facilities.find(El.NAME), read -> {});
    }

    private StepContext(
            Facilities facilities,
            Parameters parameters,
            Faults faults,
            Duration timeLimit,
            String languageName,
            @Nullable RecordLanguage language,
            Consumer<FieldRead> reads) {
        this.reads = reads;
        this.facilities = facilities;
        this.parameters = parameters;
        this.faults = faults;
        this.timeLimit = timeLimit;
        this.languageName = languageName;
        this.language = language;
    }

    /** The context whose JavaScript calls may take so long, if that is given. */
    public StepContext limitedTo(@Nullable Duration limit) {
        return new StepContext(
                facilities, parameters, faults, requireNonNullElse(limit, timeLimit), languageName, language, reads);
    }

    /** The context for a part, such as {@code field value.total}, which may name a language of its own. */
    public StepContext within(String part, @Nullable SourceText chosen) {
        Faults inner = faults.within(part);
        return chosen == null
                ? new StepContext(facilities, parameters, inner, timeLimit, languageName, language, reads)
                : new StepContext(facilities, parameters, inner, timeLimit, chosen.text(), find(chosen, inner), reads);
    }

    /** The context that tells of the fields which are read, in place of whoever was told before. */
    public StepContext reporting(Consumer<FieldRead> listener) {
        return new StepContext(facilities, parameters, faults, timeLimit, languageName, language, listener);
    }

    /** The context for what reads not the record that reaches the step, but one that the step has made of it. */
    public StepContext after(FieldRead.View view) {
        return reporting(read -> reads(read.after(view)));
    }

    /** Notes a field that the step reads. Those of expressions are noted as they are compiled. */
    public void reads(FieldRead read) {
        reads.accept(read);
    }

    private @Nullable RecordLanguage language() {
        return language == null ? null : language.reporting(reads);
    }

    private @Nullable RecordLanguage find(SourceText chosen, Faults inner) {
        String name = chosen.text();
        if (name.equals(ScriptEngine.LANGUAGE)) {
            return scriptEngine(chosen, inner)
                    .map(engine -> engine.language(timeLimit))
                    .orElse(null);
        }
        RecordLanguage found = chosen.isFaulty() ? null : facilities.find(name);
        if (found == null) {
            String artifact = switch (name) {
                case "java" -> "camel-joor";
                case SPARK_SQL -> "camel-transform-spark-sql";
                default -> "camel-" + name;
            };
            List<String> others = COMMON_LANGUAGES.stream()
                    .filter(other -> !other.equals(name))
                    .toList();
            String hint = switch (name.toLowerCase(Locale.ROOT)) {
                case "javascript" -> "did you mean js?";
                case "sql", "spark" -> "did you mean spark-sql?";
                default -> "is " + artifact + " on the class path?";
            };
            inner.add(
                    chosen.fault("unknown-language", "unknown language " + name).suggesting(name, others, hint));
        }
        return found;
    }

    private static Optional<ScriptEngine> scriptEngine(SourceText place, Faults faults) {
        Optional<ScriptEngine> engine = ScriptEngine.find();
        if (engine.isEmpty()) {
            faults.add(place.fault("unknown-language", "JavaScript is not on the class path")
                    .withHint("add " + ScriptEngine.ARTIFACT));
        }
        return engine;
    }

    private @Nullable Literals literals() {
        return language == null ? null : language.literals();
    }

    /** The text of an expression with its parameters filled in. */
    public SourceText expand(SourceText expression) {
        Literals literals = literals();
        return literals == null ? expression : parameters.intoExpression(expression, literals, faults);
    }

    /** Text that is the same for two expressions only if they mean the same. */
    String identify(SourceText expanded) {
        return languageName + " " + expanded.text().strip();
    }

    /** Compiles text that has been through {@link #expand}. */
    public Formula formula(SourceText expanded) {
        return compile(language(), expanded, RecordLanguage::formula, record -> null);
    }

    public Condition condition(SourceText expression) {
        Literals literals = literals();
        return compile(
                language(),
                literals == null ? expression : parameters.intoCondition(expression, literals, faults),
                RecordLanguage::condition,
                record -> false);
    }

    /** A script's source: the text itself, or the file that it names. Only that name can hold parameters. */
    SourceText script(SourceText written) {
        SourceText text = written.text().startsWith(FILE) || written.text().startsWith("${")
                ? parameters.intoText(written, faults)
                : written;
        if (!text.text().startsWith(FILE)) {
            return text;
        }
        String path = text.text().substring(FILE.length()).strip();
        try {
            SourceFile file = facilities.read("script", path);
            return SourceText.of(file.name(), file.content());
        } catch (IOException unreadable) {
            fault(text.fault("bad-script", String.valueOf(unreadable.getMessage())));
            return SourceText.FAULTY;
        }
    }

    GroupScript.Compiled groupScript(SourceText source, boolean partial) {
        return compile(
                scriptEngine(source, faults).orElse(null),
                source,
                (engine, text) -> engine.groupScript(text, partial, timeLimit),
                (variables, spread) -> {
                    throw new IllegalStateException("A faulty script is never run");
                });
    }

    /** The scripts over rows with these columns. Without a script, the engine is not even looked for. */
    public List<RowScripts.Script> rowScripts(Map<String, RowScripts.Kind> columns, List<SourceText> sources) {
        RowScripts scripts = sources.isEmpty()
                ? null
                : scriptEngine(sources.get(0), faults)
                        .map(engine -> engine.rowScripts(columns, timeLimit))
                        .orElse(null);
        if (scripts != null) {
            FieldRead row = FieldRead.of(FieldRead.Root.ROW)
                    .after(record -> record.withValue(
                            Struct.of(columns.keySet().stream().collect(Collectors.toMap(name -> name, name -> "")))));
            sources.forEach(source ->
                    scripts.namesIn(source).forEach(name -> reads(row.plus(new FieldName(name.text()), name))));
        }
        return sources.stream()
                .map(source -> compile(scripts, source, RowScripts::compile, (RowScripts.Script) row -> null))
                .toList();
    }

    private <L, T> T compile(@Nullable L with, SourceText source, BiFunction<L, SourceText, T> compiler, T neverRun) {
        try {
            return with == null || source.isFaulty() ? neverRun : compiler.apply(with, source);
        } catch (LoadException wrong) {
            wrong.diagnostics().forEach(faults::add);
            return neverRun;
        }
    }

    /** Whether the step's language has its own rules for field names. */
    boolean hasColumns() {
        return language instanceof ColumnLanguage;
    }

    /** An entry of a list of fields, in a language that {@link #hasColumns}. Null if it has a fault. */
    ColumnLanguage.@Nullable Column column(SourceText entry) {
        try {
            return entry.isFaulty() ? null : ((ColumnLanguage) requireNonNull(language())).column(entry);
        } catch (LoadException wrong) {
            wrong.diagnostics().forEach(faults::add);
            return null;
        }
    }

    /** An entry as it was written, with its parameters filled in: as literals, if it may hold an expression. */
    SourceText entry(SourceText written) {
        Literals literals = literals();
        return hasColumns() && literals != null
                ? parameters.intoCondition(written, literals, faults)
                : parameters.intoText(written, faults);
    }

    public @Nullable FieldPath path(SourceText path) {
        try {
            return hasColumns() ? FieldPath.parse(path.text()).ignoringCase() : FieldPath.parse(path.text());
        } catch (IllegalArgumentException malformed) {
            fault(path.fault("bad-path", "this is not a field path").withHint(String.valueOf(malformed.getMessage())));
            return null;
        }
    }

    /** Text in which <code>#{ }</code> holds an expression, and <code>${ }</code> a setting. Both give data. */
    Template template(SourceText written) {
        List<String> literals = new ArrayList<>();
        List<Template.Hole> holes = new ArrayList<>();
        int position = 0;
        for (Placeholder placeholder :
                compile(written, written, (source, _) -> Placeholder.inTemplate(source), List.<Placeholder>of())) {
            literals.add(written.text().substring(position, placeholder.start()));
            SourceText whole = written.part(placeholder.start(), placeholder.end());
            holes.add(
                    whole.text().startsWith("$")
                            ? Template.Hole.ofSetting(whole, parameters, faults)
                            : new Template.Hole(placeholder.body(), formula(expand(placeholder.body())), null));
            position = placeholder.end();
        }
        literals.add(written.text().substring(position));
        return new Template(written, literals, holes);
    }

    Callers callers() {
        return facilities.callers();
    }

    Secrets secrets() {
        return parameters.secrets();
    }

    Faults faults() {
        return faults;
    }

    public void fault(Diagnostic diagnostic) {
        faults.add(diagnostic);
    }
}
