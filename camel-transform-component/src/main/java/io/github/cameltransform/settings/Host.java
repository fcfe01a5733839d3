package io.github.cameltransform.settings;

import io.github.cameltransform.expression.Functions;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The application that a pipeline is loaded in. A look-up that goes wrong throws a {@code TransformException}. */
public interface Host {
    /**
     * One of the application's properties.
     *
     * @param ambient whether it may be there by chance, as an environment variable may, and so yields to a default
     * @param secret whether it is known to come from a secret, whatever its name
     */
    record Property(String text, boolean ambient, boolean secret) {}

    @Nullable
    Property property(String name);

    /** Null if the store lacks it. */
    @Nullable
    String credential(String store, String name);

    @Nullable
    Path resourcesFolder();

    String name();

    /** The functions of {@code el}, with the application's own. */
    Functions functions();
}
