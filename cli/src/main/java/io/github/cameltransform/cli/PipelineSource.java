package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.pipe.PipePipeline;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.PipelineSpec;
import io.github.cameltransform.route.CamelFacilities;
import io.github.cameltransform.route.Notations;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.SecretNames;
import io.github.cameltransform.settings.YamlSettings;
import io.github.cameltransform.step.Facilities;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline's text, in any notation.
 *
 * @param path null for a pipe on the command line
 * @param pipeName null, unless the text is a pipe, which has no name of its own
 */
record PipelineSource(
        SourceFile text, @Nullable Path path, @Nullable String pipeName) {
    static PipelineSource of(Path path) {
        SourceFile text = read(path);
        return new PipelineSource(text, path, PipePipeline.isPipeFile(text.name()) ? PipelineSpec.nameOf(text) : null);
    }

    /** Two pipes in one consumer group would each miss the records that the other gets, so each has its own name. */
    static PipelineSource ofPipe(String pipe, Map<String, String> parameters) {
        Map<String, String> given = new TreeMap<>(parameters);
        given.keySet().removeIf(SecretNames::isSecret);
        String name = "pipe-"
                + UUID.nameUUIDFromBytes((pipe.strip() + given).getBytes(UTF_8))
                        .toString()
                        .substring(24);
        return new PipelineSource(new SourceFile("pipe", pipe), null, name);
    }

    static SourceFile read(Path path) {
        try (InputStream bytes = Files.newInputStream(path)) {
            return YamlSettings.decode(path.toString(), bytes);
        } catch (IOException failure) {
            throw Stop.cannot(Stop.WRONG_CALL, "read", path, failure);
        }
    }

    /** Where its resources are, unless an option says otherwise. */
    Path folder() {
        return path == null ? Path.of("") : requireNonNull(path.toAbsolutePath().getParent());
    }

    CamelFacilities facilities(CamelContext context) {
        return new CamelFacilities(
                context, path == null ? "" : "file:" + path.toString().replace(File.separatorChar, '/'));
    }

    /** The compiled pipeline, or a {@code LoadException}. */
    Pipeline load(Parameters parameters, Facilities facilities) {
        return Notations.load(text, pipeName, parameters, facilities);
    }
}
