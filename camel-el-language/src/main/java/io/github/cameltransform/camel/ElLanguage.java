package io.github.cameltransform.camel;

import io.github.cameltransform.el.El;
import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.FunctionLibrary;
import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.expression.SourceText;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.ServiceLoader;
import org.apache.camel.CamelContext;
import org.apache.camel.Expression;
import org.apache.camel.Predicate;
import org.apache.camel.support.LanguageSupport;

/** The Camel language {@code el}. Text is checked and compiled when the route starts. */
public final class ElLanguage extends LanguageSupport implements RecordLanguageProvider {
    @Override
    public RecordLanguage recordLanguage() {
        CamelContext context = getCamelContext();
        // By class, so that a library that is both a bean and a service counts once.
        Map<Class<?>, FunctionLibrary> libraries = new LinkedHashMap<>();
        ServiceLoader.load(FunctionLibrary.class, context.getApplicationContextClassLoader())
                .forEach(library -> libraries.put(library.getClass(), library));
        context.getRegistry()
                .findByType(FunctionLibrary.class)
                .forEach(library -> libraries.put(library.getClass(), library));
        return new El(El.BUILT_IN.plus(libraries.values(), new MessageRecords(context).host()));
    }

    @Override
    public Predicate createPredicate(String text) {
        Condition condition = recordLanguage().condition(source(text));
        return new RecordPredicate(condition, new MessageRecords(getCamelContext()), El.NAME + "(" + text + ")");
    }

    @Override
    public Expression createExpression(String text) {
        Formula formula = recordLanguage().formula(source(text));
        return new RecordExpression(formula, new MessageRecords(getCamelContext()), El.NAME + "(" + text + ")");
    }

    private SourceText source(String text) {
        return SourceText.of(El.NAME, loadResource(text));
    }
}
