package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNullElse;

import org.apache.camel.CamelContext;
import picocli.CommandLine;

/** What --version prints. */
final class Versions implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
        return new String[] {
            "camel-transform " + of(CamelTransform.class),
            "Apache Camel " + of(CamelContext.class),
            "Java " + System.getProperty("java.version") + " (" + System.getProperty("java.vendor") + ")"
        };
    }

    /** From the manifest of its jar. */
    private static String of(Class<?> type) {
        return requireNonNullElse(type.getPackage().getImplementationVersion(), "(not packaged)");
    }
}
