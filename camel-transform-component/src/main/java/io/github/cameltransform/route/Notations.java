package io.github.cameltransform.route;

import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.pipe.PipePipeline;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.TransformDocument;
import io.github.cameltransform.pipeline.YamlPipeline;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.step.Facilities;
import org.jspecify.annotations.Nullable;

/** Chooses the reader for a pipeline's text. */
public final class Notations {
    private Notations() {}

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
