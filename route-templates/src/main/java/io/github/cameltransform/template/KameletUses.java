package io.github.cameltransform.template;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.kafka.StateKeeper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.camel.CamelContext;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.model.KameletDefinition;
import org.apache.camel.model.ModelLifecycleStrategySupport;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.model.errorhandler.NoErrorHandlerDefinition;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.spi.Resource;
import org.jspecify.annotations.Nullable;

/** Prepares the nodes that call Kamelets, as routes are added. It leaves all other nodes alone. */
final class KameletUses extends ModelLifecycleStrategySupport implements InterceptStrategy {
    private static final Pattern SCHEME = Pattern.compile("^kamelet:(//)?");
    private static final Pattern PIPE = Pattern.compile("(?m)^kind: *[\"']?Pipe\\b");

    private record Use(KameletUri uri, RouteDefinition route) {}

    private final Map<String, Use> uses = new ConcurrentHashMap<>();
    private final Map<String, StateKeeper.Owner> states = new ConcurrentHashMap<>();

    /** Null, if this jar was loaded after the context had been built. */
    static @Nullable KameletUses of(CamelContext context) {
        return context.getCamelContextExtension().getContextPlugin(KameletUses.class);
    }

    @Nullable
    KameletUri written(String id) {
        Use use = uses.get(id);
        return use == null ? null : use.uri;
    }

    void setState(String id, StateKeeper.Owner state) {
        states.put(id, state);
    }

    @Override
    public void onAddRouteDefinition(RouteDefinition route) {
        Map<String, Object> parameters = route.getTemplateParameters();
        if (parameters != null && KameletUri.isOurs(String.valueOf(parameters.get("templateId")))) {
            // Camel's choice is a copy of the caller's handler, which lacks the caller's onException clauses.
            route.setErrorHandlerFactory(new NoErrorHandlerDefinition());
        }
        for (ProcessorDefinition<?> node :
                ProcessorDefinitionHelper.filterTypeInOutputs(route.getOutputs(), ProcessorDefinition.class)) {
            String called = called(node);
            if (called == null) {
                continue;
            }
            // Around any Kamelet, as the user's own may call ours.
            if (!node.getInterceptStrategies().contains(this)) {
                node.addInterceptStrategy(this);
            }
            if (KameletUri.isOurs(KameletUri.of(called, false).kamelet()) && !(node instanceof ToDynamicDefinition)) {
                add(node, KameletUri.of(called, isPipe(route.getResource())), route);
            }
        }
    }

    @Override
    public void onRemoveRouteDefinition(@Nullable RouteDefinition route) {
        uses.values().removeIf(use -> use.route.equals(route));
        if (route != null && route.getId() != null) {
            states.remove(route.getId());
        }
    }

    /** What follows {@code kamelet:}, if the node calls one. */
    private static @Nullable String called(NamedNode node) {
        if (node instanceof KameletDefinition kamelet) {
            return kamelet.getName();
        }
        String uri = node instanceof ToDefinition to
                ? to.getEndpointUri()
                : node instanceof ToDynamicDefinition dynamic ? dynamic.getUri() : null;
        String called = uri == null ? null : SCHEME.matcher(uri).replaceFirst("");
        return called == null || called.equals(uri) || called.matches("sink(\\?.*)?") ? null : called;
    }

    private static boolean isPipe(@Nullable Resource resource) {
        if (resource == null || !resource.getLocation().matches("(?s).*\\.ya?ml")) {
            return false;
        }
        try (InputStream bytes = resource.getInputStream()) {
            return PIPE.matcher(new String(bytes.readAllBytes(), StandardCharsets.UTF_8).replace("\uFEFF", ""))
                    .find();
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private void add(ProcessorDefinition<?> node, KameletUri written, RouteDefinition route) {
        written.check();
        String id = written.id();
        KameletUri uri = written;
        if (id == null) {
            // Camel makes one Kamelet of all uses with the same text, and they would share its state.
            id = freeId(written.kamelet(), route);
            uri = written.withId(id);
            if (node instanceof KameletDefinition kamelet) {
                kamelet.setName(uri.toString());
            } else {
                ((ToDefinition) node).setUri("kamelet:" + uri);
            }
        }
        Use other = uses.putIfAbsent(id, new Use(uri, route));
        if (other != null && !other.uri.toString().equals(uri.toString())) {
            throw new LoadException(SourceText.of(uri.kamelet(), id)
                    .fault(
                            "bad-option",
                            "another use with other properties has the id " + id + ", and would be replaced"));
        }
    }

    /** It starts with the route's id, so that a reloaded route replaces its Kamelets and gets their state folders back. */
    private String freeId(String kamelet, RouteDefinition route) {
        String owner = route.getId() != null && route.getId().matches("[\\w.-]+") ? route.getId() : "unnamed";
        for (int number = 1; ; number++) {
            String id = owner + "-" + kamelet.replaceAll("^transform-|-action$", "") + "-" + number;
            if (!uses.containsKey(id)) {
                return id;
            }
        }
    }

    @Override
    public Processor wrapProcessorInInterceptors(
            CamelContext context, NamedNode node, Processor target, Processor nextTarget) {
        KameletUri written = KameletUri.of(String.valueOf(called(node)), false);
        boolean isOurs = KameletUri.isOurs(written.kamelet());
        if (!isOurs || node instanceof ToDynamicDefinition) {
            return new KameletCall(target, isOurs, () -> null);
        }
        KameletUri resolved = KameletUri.of(
                context.getCamelContextExtension().resolvePropertyPlaceholders(written.toString(), true), false);
        if (!resolved.equals(written)) {
            // Camel pastes the values of {{ }} into the URI before it reads that.
            resolved.check();
        }
        String id = String.valueOf(resolved.id());
        return new KameletCall(target, true, () -> states.get(id));
    }
}
