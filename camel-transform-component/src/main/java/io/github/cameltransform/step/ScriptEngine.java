package io.github.cameltransform.step;

import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.group.GroupScript;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** JavaScript. The extension that has it is found by ServiceLoader. */
public interface ScriptEngine {
    String LANGUAGE = "js";
    String ARTIFACT = "io.github.cameltransform:camel-transform-javascript";

    /** The language of expressions, each of whose evaluations may take so long. */
    RecordLanguage language(Duration limit);

    /** Checks an aggregation script, or throws a {@code LoadException}. */
    GroupScript.Compiled groupScript(SourceText source, boolean partial, Duration limit);

    /** For rows with these columns, in the map's order. */
    RowScripts rowScripts(Map<String, RowScripts.Kind> columns, Duration limit);

    static Optional<ScriptEngine> find() {
        return ServiceLoader.load(ScriptEngine.class, ScriptEngine.class.getClassLoader())
                .findFirst();
    }
}
