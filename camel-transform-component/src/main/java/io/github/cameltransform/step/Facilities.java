package io.github.cameltransform.step;

import io.github.cameltransform.call.Callers;
import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.expression.SourceFile;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What the engine offers to steps: expression languages, scripts' files and calls. */
public interface Facilities {
    @Nullable
    RecordLanguage find(String name);

    /** Reads a file, which messages call as told. A relative path starts at the pipeline's folder. */
    SourceFile read(String what, String path) throws IOException;

    Callers callers();
}
