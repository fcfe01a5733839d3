package io.github.cameltransform.template;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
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
import org.apache.camel.model.ProcessDefinition;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.model.ToDynamicDefinition;
import org.apache.camel.model.errorhandler.NoErrorHandlerDefinition;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.spi.Resource;
import org.apache.camel.support.ResourceHelper;
import org.jspecify.annotations.Nullable;

/** Prepares the nodes that call Kamelets, as routes are added. It leaves all other nodes alone. */
final class KameletUses extends ModelLifecycleStrategySupport {
    private static final Pattern SCHEME = Pattern.compile("^kamelet:(//)?");
    private static final Pattern NAMED_BY_PROPERTY = Pattern.compile("(kamelet:(//)?)?[\\w-]*\\{\\{");
    private static final Pattern PIPE = Pattern.compile("(?m)^\\W?kind: *[\"']?Pipe\\b");

    private record Use(KameletUri uri, RouteDefinition route) {}

    private final CamelContext context;
    private final Map<String, Use> uses = new ConcurrentHashMap<>();
    final KameletStates states = new KameletStates();

    KameletUses(CamelContext context) {
        this.context = context;
    }

    /** Null, if this jar was loaded after the context had been built. */
    static @Nullable KameletUses of(CamelContext context) {
        return context.getCamelContextExtension().getContextPlugin(KameletUses.class);
    }

    @Nullable
    KameletUri written(String id) {
        Use use = uses.get(id);
        return use == null ? null : use.uri;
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
            KameletUri uri = called == null ? null : interceptor(node, called, route).uri;
            if (uri != null) {
                register(uri, route);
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
    private @Nullable String called(ProcessorDefinition<?> node) {
        String written = "true".equals(node.getDisabled()) ? null : target(node);
        String uri = written == null ? null : named(written);
        if (node instanceof KameletDefinition) {
            return uri;
        }
        String called = uri == null ? null : SCHEME.matcher(uri).replaceFirst("");
        return called == null || called.equals(uri) || called.matches("sink(\\?.*)?") ? null : called;
    }

    private static @Nullable String target(ProcessorDefinition<?> node) {
        if (node instanceof KameletDefinition kamelet) {
            return kamelet.getName();
        }
        return node instanceof ToDefinition to
                ? to.getEndpointUri()
                : node instanceof ToDynamicDefinition dynamic ? dynamic.getUri() : null;
    }

    /** The URI with its placeholders filled in, if those may stand for the name of one of our Kamelets. */
    private String named(String uri) {
        if (!NAMED_BY_PROPERTY.matcher(uri).lookingAt()) {
            return uri;
        }
        try {
            String resolved = context.getCamelContextExtension().resolvePropertyPlaceholders(uri, true);
            return KameletUri.isOurs(KameletUri.of(SCHEME.matcher(resolved).replaceFirst(""), false)
                            .kamelet())
                    ? resolved
                    : uri;
        } catch (IllegalArgumentException unknown) {
            // It may be a parameter of the user's own template. If not, Camel will report it.
            return uri;
        }
    }

    /** Every call of a Kamelet gets one, as the user's own may call ours. A route keeps it if it is added again. */
    private Interceptor interceptor(ProcessorDefinition<?> node, String called, RouteDefinition route) {
        for (InterceptStrategy strategy : route.getInterceptStrategies()) {
            if (strategy instanceof Interceptor known && known.node.equals(node)) {
                return known;
            }
        }
        boolean isOurs = KameletUri.isOurs(KameletUri.of(called, false).kamelet());
        if (isOurs && node instanceof ToDynamicDefinition) {
            // What is written around the parts that a message fills in can be checked now.
            KameletUri.of(called.replaceAll("\\$\\{.*?}+", "x"), false)
                    .check(isEscapedByCamel(yamlOf(node, route), node, called));
        }
        Interceptor interceptor = new Interceptor(
                node, isOurs, isOurs && !(node instanceof ToDynamicDefinition) ? prepare(node, called, route) : null);
        // Not to the node: inside an EIP, Camel asks only that EIP's strategies and the route's.
        route.addInterceptStrategy(interceptor);
        if (interceptor.uri != null && interceptor.uri.mayKeepState() && mayReadTopic(route)) {
            ProcessDefinition marker = new ProcessDefinition(new StateMarker(() -> states.get(interceptor.id)));
            marker.setDescription("the state of " + interceptor.id);
            marker.setParent(route);
            route.getOutputs().add(marker);
        }
        return interceptor;
    }

    private static boolean mayReadTopic(RouteDefinition route) {
        String input = route.getInput() == null ? null : route.getInput().getEndpointUri();
        return input != null && (input.startsWith("transform-topic:") || input.startsWith("{{"));
    }

    private KameletUri prepare(ProcessorDefinition<?> node, String called, RouteDefinition route) {
        String yaml = yamlOf(node, route);
        KameletUri written =
                KameletUri.of(called, yaml != null && PIPE.matcher(yaml).find());
        written.check(isEscapedByCamel(yaml, node, called));
        // Camel makes one Kamelet of all uses with the same text, and they would share its state.
        KameletUri uri = written.id() != null ? written : written.withId(freeId(written.kamelet(), route));
        if (node instanceof KameletDefinition kamelet) {
            kamelet.setName(uri.forCamel());
        } else {
            ((ToDefinition) node).setUri("kamelet:" + uri.forCamel());
        }
        return uri;
    }

    /** Whether each %25 in the text is sure to be Camel's spelling of a % that stands in a YAML file. */
    private static boolean isEscapedByCamel(@Nullable String yaml, ProcessorDefinition<?> node, String called) {
        return yaml != null
                && !yaml.contains("%25")
                && String.valueOf(target(node)).endsWith(called);
    }

    /** The text of the node's file, if that is YAML. Only it tells Camel's escapes from what the user wrote. */
    private @Nullable String yamlOf(ProcessorDefinition<?> node, RouteDefinition route) {
        Resource resource = route.getResource() == null && node.getLocation() != null
                ? ResourceHelper.resolveResource(context, node.getLocation())
                : route.getResource();
        if (resource == null || !resource.getLocation().matches("(?s).*\\.ya?ml") || !resource.exists()) {
            return null;
        }
        try (InputStream bytes = resource.getInputStream()) {
            return new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private void register(KameletUri uri, RouteDefinition route) {
        String id = String.valueOf(uri.id());
        if (id.equals(route.getId())) {
            throw new LoadException(SourceText.of(uri.kamelet(), id)
                    .fault(
                            "bad-option",
                            "a Kamelet is a route too, so it needs another id than the route that calls it"));
        }
        Use other = uses.putIfAbsent(id, new Use(uri, route));
        if (other != null && !other.uri.equals(uri)) {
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

    /** Puts a {@link KameletCall} around one node. */
    private final class Interceptor implements InterceptStrategy {
        private final NamedNode node;
        private final boolean isOurs;

        /** Null, unless it is one of ours and is known before the first message. */
        private final @Nullable KameletUri uri;

        private volatile String id;

        Interceptor(NamedNode node, boolean isOurs, @Nullable KameletUri uri) {
            this.node = node;
            this.isOurs = isOurs;
            this.uri = uri;
            id = uri == null ? "" : String.valueOf(uri.id());
        }

        @Override
        public Processor wrapProcessorInInterceptors(
                CamelContext unused, NamedNode wrapped, Processor target, Processor nextTarget) {
            if (!node.equals(wrapped)) {
                return target;
            } else if (uri == null) {
                return new KameletCall(target, isOurs, null);
            }
            // Camel pastes the values of {{ }} into the URI before it reads that.
            String text = context.getCamelContextExtension().resolvePropertyPlaceholders(uri.toString(), true);
            KameletUri resolved = KameletUri.of(text, uri.inPipe());
            resolved.check(text.split("%25", -1).length == uri.toString().split("%25", -1).length);
            id = String.valueOf(resolved.id());
            return new KameletCall(target, true, states.heldBy(id));
        }
    }
}
