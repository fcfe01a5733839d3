package io.github.cameltransform.template;

import org.apache.camel.CamelContext;
import org.apache.camel.model.Model;
import org.apache.camel.spi.ContextServicePlugin;

/** Camel finds this in the jar, so the route templates are there whatever files the application includes. */
public final class TemplatesPlugin implements ContextServicePlugin {
    @Override
    public void load(CamelContext context) {
        if (KameletUses.of(context) != null) {
            return;
        }
        Model model = context.getCamelContextExtension().getContextPlugin(Model.class);
        KameletUses uses = new KameletUses();
        context.getCamelContextExtension().addContextPlugin(KameletUses.class, uses);
        model.addModelLifecycleStrategy(uses);
        new RouteTemplates(context, model).register();
    }
}
