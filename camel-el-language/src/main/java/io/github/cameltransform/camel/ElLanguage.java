package io.github.cameltransform.camel;

import io.github.cameltransform.el.El;
import io.github.cameltransform.expression.FunctionLibrary;
import io.github.cameltransform.expression.RecordLanguage;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import org.apache.camel.CamelContext;

/** The Camel language {@code el}. */
public final class ElLanguage extends RecordLanguageProvider {
    public ElLanguage() {
        super(El.NAME);
    }

    @Override
    public RecordLanguage recordLanguage() {
        CamelContext context = getCamelContext();
        // By class, so that a library that is both a bean and a service counts once.
        Map<Class<?>, FunctionLibrary> libraries = new LinkedHashMap<>();
        // With null, ServiceLoader would ask the system's loader, which under Maven's exec:java has only Maven.
        ClassLoader loader = Objects.requireNonNullElse(
                context.getApplicationContextClassLoader(), ElLanguage.class.getClassLoader());
        ServiceLoader.load(FunctionLibrary.class, loader)
                .forEach(library -> libraries.put(library.getClass(), library));
        context.getRegistry()
                .findByType(FunctionLibrary.class)
                .forEach(library -> libraries.put(library.getClass(), library));
        return new El(El.BUILT_IN.plus(libraries.values(), new MessageRecords(context).host()));
    }
}
