package io.github.cameltransform.javascript;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.group.GroupScript;
import io.github.cameltransform.state.KeyedState;
import io.github.cameltransform.step.RowScripts;
import io.github.cameltransform.step.ScriptEngine;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;

/** The way in for the steps. Nothing of GraalJS starts before a script is compiled. */
public final class GraalEngine implements ScriptEngine {
    @Override
    public RecordLanguage language(Duration limit) {
        return new RecordLanguage() {
            @Override
            public Formula formula(SourceText source) {
                return new ScriptExpression(source, "write", limit)::evaluate;
            }

            @Override
            public Condition condition(SourceText source) {
                ScriptExpression expression = new ScriptExpression(source, "holds", limit);
                return record -> Objects.equals(expression.evaluate(record), true);
            }
        };
    }

    @Override
    public RowScripts rowScripts(Map<String, RowScripts.Kind> columns, Duration limit) {
        return new RowProgram(columns, limit);
    }

    @Override
    public GroupScript.Compiled groupScript(SourceText source, boolean partial, Duration limit) {
        CheckedScript script = new CheckedScript(source, partial, limit);
        return new GroupScript.Compiled() {
            @Override
            public GroupScript start(KeyedState variables, boolean spread) {
                return new RunningScript(script, variables, spread);
            }

            @Override
            public boolean keepsData() {
                return script.keepsData();
            }
        };
    }
}
