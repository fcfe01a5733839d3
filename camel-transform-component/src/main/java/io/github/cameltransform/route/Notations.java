package io.github.cameltransform.route;

import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.pipe.PipePipeline;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.TransformDocument;
import io.github.cameltransform.pipeline.YamlPipeline;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Setting;
import io.github.cameltransform.step.Facilities;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Chooses the reader for a pipeline's text. */
public final class Notations {
    private static final String SETTINGS = "camelTransformSettings";

    private Notations() {}

    /** The text at a resource's location, or at bean:NAME. */
    public static SourceFile read(String what, String location, CamelContext context) {
        return TransformComponent.read(what, location, context);
    }

    /** The pipeline at a resource's location, or at bean:NAME. */
    public static Pipeline load(String location, Map<String, ?> given, CamelContext context) {
        return TransformComponent.load(location, given, context);
    }

    /** The pipeline that a file with these settings would be. Each of them keeps its own place in messages. */
    public static Pipeline load(Setting.Mapping settings, CamelContext context) {
        Parameters parameters = TransformComponent.parameters(Map.of(), null, context);
        parameters.secrets().mayBeIn(settings);
        parameters.declare(SETTINGS, settings, parameters.secrets().faults());
        return YamlPipeline.load(
                new SourceFile("settings", "${" + SETTINGS + "}"), parameters, new CamelFacilities(context, ""));
    }

    /**
     * The compiled pipeline, or a {@code LoadException}.
     *
     * @param pipeName null, unless the text is a pipe, which has no name of its own
     */
    public static Pipeline load(
            SourceFile file, @Nullable String pipeName, Parameters parameters, Facilities facilities) {
        if (pipeName != null) {
            return PipePipeline.load(file, pipeName, parameters, facilities);
        }
        return TransformDocument.isDocument(file.content())
                ? TransformDocument.load(file, parameters, facilities)
                : YamlPipeline.load(file, parameters, facilities);
    }
}
