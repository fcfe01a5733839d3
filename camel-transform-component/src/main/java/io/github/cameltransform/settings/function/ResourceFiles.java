package io.github.cameltransform.settings.function;

import static io.github.cameltransform.settings.function.SettingFunctions.refusal;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads a file in the resources folder, and no other. */
final class ResourceFiles {
    private static final int MAX_BYTES = 1_000_000;
    private static final Set<PosixFilePermission> SHARED = PosixFilePermissions.fromString("---rw-rw-");

    private ResourceFiles() {}

    /** The file's text, or null if it cannot be read. */
    static @Nullable String read(Path folder, String name, boolean restricted) {
        // Either separator, so that a pipeline is refused on every host or on none.
        if (name.matches("(?s)([/\\\\]|[A-Za-z]:).*")
                || List.of(name.split("[/\\\\]")).contains("..")) {
            throw refusal("the name of a resource cannot be absolute, or hold ..");
        }
        try {
            Path file = folder.resolve(name).toRealPath();
            if (!file.startsWith(folder.toRealPath())) {
                throw refusal("the resource is a link that leads out of the resources folder");
            }
            return Files.isRegularFile(file) ? text(file, restricted) : unreadable(name);
        } catch (CharacterCodingException notUnicode) {
            throw refusal("the resource is not UTF-8 text");
        } catch (IOException failure) {
            return unreadable(name);
        }
    }

    /** Null is StreamSets' answer, which a pipeline may test for; but a slip in the name must not pass in silence. */
    private static @Nullable String unreadable(String name) {
        LoggerFactory.getLogger(ResourceFiles.class).warn("The resource {} cannot be read, so it counts as null", name);
        return null;
    }

    private static String text(Path file, boolean restricted) throws IOException {
        if (restricted && !Collections.disjoint(Files.getPosixFilePermissions(file), SHARED)) {
            throw refusal(
                    "the resource is restricted, but its group or others may read or write it; run chmod 600 on it");
        }
        if (Files.size(file) > MAX_BYTES) {
            throw new TransformException(ErrorCode.OVER_LIMIT, "the resource is over " + MAX_BYTES + " bytes");
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            StringWriter text = new StringWriter();
            // It takes off a byte order mark, which would become part of a password.
            new YamlUnicodeReader(bytes).transferTo(text);
            return text.toString();
        }
    }
}
