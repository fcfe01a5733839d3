package io.github.cameltransform.step;

import io.github.cameltransform.el.El;
import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.settings.Parameters;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What a step needs while it is created. A fault is collected, not thrown, so that the rest is checked too. */
public final class StepContext {
    private static final List<String> COMMON_LANGUAGES = List.of(El.NAME, "java", "simple", "jq", "jsonpath", "groovy");

    private final Languages languages;
    private final Parameters parameters;
    private final Faults faults;
    private final @Nullable RecordLanguage language;
    private final boolean takesParameters;

    public StepContext(Languages languages, Parameters parameters, Faults faults) {
        this(languages, parameters, faults, languages.find(El.NAME), true);
    }

    private StepContext(
            Languages languages,
            Parameters parameters,
            Faults faults,
            @Nullable RecordLanguage language,
            boolean takesParameters) {
        this.languages = languages;
        this.parameters = parameters;
        this.faults = faults;
        this.language = language;
        this.takesParameters = takesParameters;
    }

    /** The context for a part, such as {@code field value.total}, which may name a language of its own. */
    public StepContext within(String part, @Nullable SourceText languageName) {
        Faults inner = faults.within(part);
        if (languageName == null) {
            return new StepContext(languages, parameters, inner, language, takesParameters);
        }
        String name = languageName.text();
        RecordLanguage named = languageName.isFaulty() ? null : languages.find(name);
        if (named == null) {
            String artifact = name.equals("java") ? "camel-joor" : "camel-" + name;
            List<String> others = COMMON_LANGUAGES.stream()
                    .filter(other -> !other.equals(name))
                    .toList();
            inner.add(languageName
                    .fault("unknown-language", "unknown language " + name)
                    .suggesting(name, others, "is " + artifact + " on the class path?"));
        }
        // Other languages have their own use for ${ }.
        return new StepContext(languages, parameters, inner, named, name.equals(El.NAME));
    }

    /** The text of an expression with its parameters filled in. */
    public SourceText expand(SourceText expression) {
        return takesParameters ? parameters.intoExpression(expression, faults) : expression;
    }

    /** Compiles text that has been through {@link #expand}. */
    public Formula formula(SourceText expanded) {
        return compile(expanded, RecordLanguage::formula, record -> null);
    }

    public Condition condition(SourceText expression) {
        return compile(
                takesParameters ? parameters.intoCondition(expression, faults) : expression,
                RecordLanguage::condition,
                record -> false);
    }

    private <T> T compile(SourceText source, BiFunction<RecordLanguage, SourceText, T> compiler, T neverRun) {
        try {
            return language == null || source.isFaulty() ? neverRun : compiler.apply(language, source);
        } catch (LoadException wrong) {
            wrong.diagnostics().forEach(faults::add);
            return neverRun;
        }
    }

    public @Nullable FieldPath path(SourceText path) {
        try {
            return FieldPath.parse(path.text());
        } catch (IllegalArgumentException malformed) {
            fault(path.fault("bad-path", "this is not a field path").withHint(String.valueOf(malformed.getMessage())));
            return null;
        }
    }

    public void fault(Diagnostic diagnostic) {
        faults.add(diagnostic);
    }
}
