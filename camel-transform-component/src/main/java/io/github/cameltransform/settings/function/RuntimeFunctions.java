package io.github.cameltransform.settings.function;

import static io.github.cameltransform.settings.function.SettingFunctions.refusal;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The application's configuration and resource files. */
final class RuntimeFunctions {
    private final Surroundings surroundings;

    RuntimeFunctions(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Fn(
            doc = "The text of a parameter or a Camel property, whose name may be computed.",
            examples = @Example(expression = "runtime:conf('batch.' += 'table')", result = "\"sales\""))
    public String conf(String name) {
        String value = surroundings.parameter(name);
        if (value == null) {
            throw refusal("no parameter or property has the name that runtime:conf asks for");
        }
        return value;
    }

    @Fn(
            doc = "The number of processors.",
            examples = @Example(expression = "runtime:availableProcessors() > 0", result = "true"))
    public static int availableProcessors() {
        return Runtime.getRuntime().availableProcessors();
    }

    @Fn(
            doc = "The absolute path of the [resources folder](#resource-files).",
            examples = @Example(expression = "file:fileName(runtime:resourcesDirPath())", result = "\"resources\""))
    public String resourcesDirPath() {
        return folder().toString();
    }

    @Fn(
            doc = "The text of a [resource file](#resource-files), trimmed; null if it cannot be read. It is a secret.",
            examples = @Example(expression = "runtime:loadResource('login.txt', false)", result = "\"open sesame\""))
    public @Nullable String loadResource(String file, boolean restricted) {
        String text = loadResourceRaw(file, restricted);
        return text == null ? null : text.trim();
    }

    @Fn(
            doc = "Like `runtime:loadResource`, but not trimmed.",
            examples =
                    @Example(expression = "runtime:loadResourceRaw('login.txt', true)", result = "\"open sesame\\n\""))
    public @Nullable String loadResourceRaw(String file, boolean restricted) {
        String text = ResourceFiles.read(folder(), file, restricted);
        if (text != null) {
            surroundings.keepSecret(text);
        }
        return text;
    }

    private Path folder() {
        Path folder = surroundings.resourcesFolder();
        if (folder == null) {
            throw refusal(
                    "only a pipeline in a file has a resources folder of its own; set camel.component.transform.resources-folder");
        }
        return folder.toAbsolutePath().normalize();
    }
}
