package io.github.cameltransform.route;

import io.github.cameltransform.call.Callers;
import io.github.cameltransform.camel.RecordLanguageProvider;
import io.github.cameltransform.el.El;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.step.Facilities;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.NoSuchLanguageException;
import org.apache.camel.spi.Language;
import org.apache.camel.support.ResourceHelper;
import org.jspecify.annotations.Nullable;

/** What a CamelContext offers to steps. Our languages work on the record itself; any other gets a message made from it. */
public final class CamelFacilities implements Facilities {
    private static final String FILE = "file:";

    private final List<Path> files = new ArrayList<>();
    private final CamelContext context;
    private final String location;

    /** @param location the pipeline's, as a Camel resource; empty if it is in no file */
    public CamelFacilities(CamelContext context, String location) {
        this.context = context;
        this.location = location;
    }

    @Override
    public SourceFile read(String what, String path) throws IOException {

        // After the last slash, or else after the scheme.
        String folder = location.substring(0, Math.max(location.lastIndexOf('/'), location.indexOf(':')) + 1);
        boolean inResource = !location.isEmpty() && !folder.startsWith("mem:") && !new File(path).isAbsolute();
        String whole = path.matches("(classpath|file):.*") ? path : (inResource ? folder : FILE) + path;
        SourceFile file = TransformComponent.read(what, ResourceHelper.resolveResource(context, whole));
        if (whole.startsWith(FILE)) {
            files.add(Path.of(whole.substring(FILE.length())));
        }
        return file;
    }

    /** The scripts and documents that have been read from files. */
    public List<Path> files() {
        return List.copyOf(files);
    }

    @Override
    public @Nullable RecordLanguage find(String name) {
        Language language;
        try {
            language = name.matches("[\\w-]+") ? context.resolveLanguage(name) : null;
        } catch (NoSuchLanguageException unknown) {
            if (name.equals(El.NAME)) {
                // No step names it, so no step would report it.
                throw new LoadException(SourceText.of("language", name)
                        .fault("unknown-language", "Camel cannot find the language el")
                        .withHint("the application must keep camel-el-language's files under META-INF"));
            }
            return null;
        }
        if (language instanceof RecordLanguageProvider provider) {
            return provider.recordLanguage();
        }
        return language == null ? null : new ForeignLanguage(name, language, context);
    }

    @Override
    public Callers callers() {
        return new CamelCallers(context);
    }
}
