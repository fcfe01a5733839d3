package io.github.cameltransform.cli;

import io.github.cameltransform.format.Compression;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.TypeConversionException;

/** How a file holds its records. */
enum FileFormat {
    JSONL,
    JSON,
    CSV,
    TSV,
    AVRO;

    /** What a file's name says, whether or not it is compressed. */
    static @Nullable FileFormat of(@Nullable Path file) {
        String name = String.valueOf(file).toLowerCase(Locale.ROOT);
        String plain = Compression.ofFile(name) == null ? name : name.substring(0, name.lastIndexOf('.'));
        return Stream.of(values())
                .filter(format -> plain.endsWith("." + format))
                .findFirst()
                .orElse(null);
    }

    static FileFormat named(String name) {
        return Stream.of(values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new TypeConversionException(name + " is not one of " + List.of(values())));
    }

    boolean isTable() {
        return this == CSV || this == TSV;
    }

    char delimiter() {
        return this == TSV ? '\t' : ',';
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
