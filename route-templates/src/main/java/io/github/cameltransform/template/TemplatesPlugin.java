package io.github.cameltransform.template;

import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.builder.RouteBuilderLifecycleStrategy;
import org.apache.camel.model.Model;
import org.apache.camel.spi.ContextServicePlugin;
import org.apache.camel.support.LifecycleStrategySupport;

/** Camel finds this in the jar, so the route templates are there whatever files the application includes. */
public final class TemplatesPlugin implements ContextServicePlugin {
    @Override
    public void load(CamelContext context) {
        if (hasModel(context)) {
            install(context);
        } else {
            Later later = new Later();
            context.getRegistry().bind(TemplatesPlugin.class.getName(), later);
            context.addLifecycleStrategy(later);
        }
    }

    /** {@code new DefaultCamelContext()} loads its plugins before it has made its model, and has no other way to say so. */
    private static boolean hasModel(CamelContext context) {
        try {
            return model(context).getRouteDefinitions() != null;
        } catch (NullPointerException stillInConstructor) {
            return false;
        }
    }

    private static Model model(CamelContext context) {
        return context.getCamelContextExtension().getContextPlugin(Model.class);
    }

    private static void install(CamelContext context) {
        if (KameletUses.of(context) != null) {
            return;
        }
        Model model = model(context);
        KameletUses uses = new KameletUses(context);
        context.getCamelContextExtension().addContextPlugin(KameletUses.class, uses);
        new RouteTemplates(context, model).register();
        model.addModelLifecycleStrategy(uses);
        List.copyOf(model.getRouteDefinitions()).forEach(uses::onAddRouteDefinition);
    }

    /** Installs with the first routes, or else at the start. */
    private static final class Later extends LifecycleStrategySupport implements RouteBuilderLifecycleStrategy {
        @Override
        public void beforeConfigure(RouteBuilder builder) {
            install(builder.getContext());
        }

        @Override
        public void onContextInitializing(CamelContext context) {
            install(context);
        }
    }
}
