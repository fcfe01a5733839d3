package io.github.cameltransform.step;

import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.expression.SourceFile;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The expression languages that the engine offers, and its way to a script's file. */
public interface Languages {
    @Nullable
    RecordLanguage find(String name);

    /** Reads a script. A relative path starts at the pipeline's folder. */
    SourceFile readScript(String path) throws IOException;
}
