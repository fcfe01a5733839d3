package io.github.cameltransform.route;

import io.github.cameltransform.camel.RecordLanguageProvider;
import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.step.Languages;
import org.apache.camel.CamelContext;
import org.apache.camel.NoSuchLanguageException;
import org.apache.camel.spi.Language;
import org.jspecify.annotations.Nullable;

/** The languages of a CamelContext. Ours work on the record itself; any other gets a message made from it. */
public final class CamelLanguages implements Languages {
    private final CamelContext context;

    public CamelLanguages(CamelContext context) {
        this.context = context;
    }

    @Override
    public @Nullable RecordLanguage find(String name) {
        Language language;
        try {
            language = name.matches("[\\w-]+") ? context.resolveLanguage(name) : null;
        } catch (NoSuchLanguageException unknown) {
            return null;
        }
        if (language instanceof RecordLanguageProvider provider) {
            return provider.recordLanguage();
        }
        return language == null ? null : new ForeignLanguage(name, language, context);
    }
}
