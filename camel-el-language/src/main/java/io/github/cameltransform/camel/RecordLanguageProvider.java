package io.github.cameltransform.camel;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.expression.SourceText;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.support.LanguageSupport;

/**
 * A Camel language that works on the record itself, so a step needs no message to use it. Text is checked and compiled
 * when the route starts.
 */
public abstract class RecordLanguageProvider extends LanguageSupport {
    private final String name;

    protected RecordLanguageProvider(String name) {
        this.name = name;
    }

    public abstract RecordLanguage recordLanguage();

    @Override
    public final Predicate createPredicate(String text) {
        Condition condition = recordLanguage().condition(source(text));
        return new RecordPredicate(condition, new MessageRecords(getCamelContext()), name + "(" + text + ")");
    }

    @Override
    public final Expression createExpression(String text) {
        Formula formula = recordLanguage().formula(source(text));
        return new RecordExpression(formula, new MessageRecords(getCamelContext()), name + "(" + text + ")");
    }

    private SourceText source(String text) {
        return SourceText.of(name, loadResource(text));
    }
}
