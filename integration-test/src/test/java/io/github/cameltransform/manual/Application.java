package io.github.cameltransform.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.expression.FunctionLibrary;
import io.github.cameltransform.kafka.TopicEndpoint;
import io.github.cameltransform.route.Notations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.apache.camel.CamelContext;
import org.apache.camel.FailedToStartRouteException;
import org.apache.camel.RoutesBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ProcessorEndpoint;
import org.apache.camel.support.PropertyBindingSupport;
import org.apache.camel.support.ResourceHelper;

/** A Camel application with a folder as its class path. It sends no record, and starts no consumer. */
final class Application implements AutoCloseable {
    private static final String IMPORTS = """
            import static io.github.cameltransform.route.Transform.*;
            import io.github.cameltransform.expression.*;
            import io.github.cameltransform.group.Reducer;
            import io.github.cameltransform.record.FieldType;
            import io.github.cameltransform.route.*;
            import java.math.BigDecimal;
            import org.jspecify.annotations.Nullable;
            """;

    private final CamelContext context = new DefaultCamelContext();
    private final Path folder;
    private final URLClassLoader classPath;

    Application(Path folder) throws IOException {
        this.folder = folder;
        classPath = new URLClassLoader(new URL[] {folder.toUri().toURL()}, Application.class.getClassLoader());
        context.setApplicationContextClassLoader(classPath);
        context.setAutoStartup(false);
        // The real endpoint checks the options, and then makes way for one that needs no broker.
        context.getCamelContextExtension()
                .registerEndpointCallback((uri, endpoint) ->
                        endpoint instanceof TopicEndpoint ? new ProcessorEndpoint(uri, context, _ -> {}) : endpoint);
        context.getPropertiesComponent().setLocation("file:" + folder.resolve("application.properties"));
    }

    void loadPipeline(String name, String text) throws IOException {
        context.start();
        Notations.load("file:" + Folders.write(folder.resolve(name), text), Map.of(), context);
    }

    void loadRoutes(String yaml) throws Exception {
        PluginHelper.getRoutesLoader(context).loadRoutes(ResourceHelper.fromString("routes.yaml", confined(yaml)));
        try {
            startRoutes();
        } catch (FailedToStartRouteException stopped) {
            // A template makes its own endpoints. It has checked its parameters and its pipeline when it asks for a
            // broker.
            assertThat(yaml).as(stopped.getMessage()).contains("templatedRoute");
            assertThat(stopped).hasMessageContaining("has no brokers");
        }
    }

    /** A library of functions, or the statements of a route builder. */
    void loadJava(String code) throws Exception {
        Matcher declared = Pattern.compile("(?m)^public .*class (\\w+)").matcher(code);
        boolean isClass = declared.find();
        String name = isClass ? declared.group(1) : "Routes";
        String imports = code.lines().filter(line -> line.startsWith("import ")).collect(Collectors.joining("\n"));
        String rest = confined(code).replaceAll("(?m)^import .*", "");
        Path source = Folders.write(
                folder.resolve(name + ".java"), IMPORTS + imports + (isClass ? rest : """
            public class Routes extends org.apache.camel.builder.RouteBuilder {
                public void configure() throws Exception {
                    var context = getContext();
                    %s
                }
            }
            """.formatted(rest)));
        ByteArrayOutputStream complaints = new ByteArrayOutputStream();
        int exit = ToolProvider.getSystemJavaCompiler().run(null, null, complaints, "-proc:none", source.toString());
        assertThat(exit).as(complaints.toString(UTF_8)).isZero();

        Object instance = classPath.loadClass(name).getConstructor().newInstance();
        if (instance instanceof FunctionLibrary) {
            context.getRegistry().bind(name, instance);
            loadPipeline("functions.yaml", "[{type: drop, configuration: {when: 'true'}}]");
        } else {
            context.addRoutes((RoutesBuilder) instance);
            startRoutes();
        }
    }

    void bindProperties(String text) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(text));
        for (String name : properties.stringPropertyNames()) {
            assertThat(name).as("an option of a component").startsWith("camel.component.");
            String[] parts = name.split("\\.", 4);
            PropertyBindingSupport.build()
                    .withMandatory(true)
                    .withIgnoreCase(true)
                    .bind(context, context.getComponent(parts[2], true, false), parts[3], properties.getProperty(name));
        }
    }

    private void startRoutes() throws Exception {
        context.start();
        assertThat(context.getRoutes()).isNotEmpty();
    }

    /** Keeps routes from the checkout, the machine's folders and the network. */
    private String confined(String routes) {
        assertThat(routes)
                .as("a route may name no broker, and no resource on the web")
                .doesNotContainPattern("brokers|:https?:");
        return routes.replaceAll("(file:(?://)?)|/var/lib/", "$1" + Matcher.quoteReplacement(folder + "/"));
    }

    @Override
    public void close() throws IOException {
        context.stop();
        classPath.close();
    }
}
