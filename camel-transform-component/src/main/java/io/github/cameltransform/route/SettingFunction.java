package io.github.cameltransform.route;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.apache.camel.CamelContextAware;
import org.apache.camel.spi.PropertiesFunction;
import org.jspecify.annotations.Nullable;

/** Gives any route the expressions of settings, as in <code>{{setting:str:toUpper(ENV)}}</code>. */
@org.apache.camel.spi.annotations.PropertiesFunction(SettingFunction.NAME)
public final class SettingFunction implements PropertiesFunction, CamelContextAware {
    static final String NAME = "setting";

    /** A property that an expression reads may hold this function in turn. */
    private static final ThreadLocal<Set<String>> PENDING = ThreadLocal.withInitial(HashSet::new);

    private @Nullable CamelContext context;

    @Override
    public String getName() {
        return NAME;
    }

    @Override
    public String apply(String expression) {
        SourceText written = SourceText.of("{{" + NAME + ":}}", expression);
        if (!PENDING.get().add(expression)) {
            throw new LoadException(written.fault("cycle", "this needs itself, through a property"));
        }
        try {
            SourceText template = written.derive(
                    "${" + expression + "}", offset -> Math.max(0, Math.min(offset - 2, expression.length())));
            String result = TransformComponent.parameters(Map.of(), null, requireNonNull(context))
                    .evaluate(template);
            if (result.contains("{{") || result.contains("}}")) {
                throw new LoadException(
                        written.fault("bad-setting", "the result has a double brace, which Camel would evaluate"));
            }
            return result;
        } finally {
            PENDING.get().remove(expression);
        }
    }

    @Override
    public @Nullable CamelContext getCamelContext() {
        // Spring asks before it has set one.
        return context;
    }

    @Override
    public void setCamelContext(CamelContext context) {
        this.context = context;
    }
}
