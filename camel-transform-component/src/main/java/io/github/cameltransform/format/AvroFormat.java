package io.github.cameltransform.format;

import java.io.InputStream;
import java.util.Optional;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Avro's binary form and its container files. The Avro extension implements it. */
public interface AvroFormat {
    static Optional<AvroFormat> find() {
        return ServiceLoader.load(AvroFormat.class, AvroFormat.class.getClassLoader())
                .findFirst();
    }

    /**
     * Reads a schema in Avro's JSON notation.
     *
     * @throws IllegalArgumentException with what is wrong in it
     */
    RecordSchema schema(String text);

    RecordReader reader(InputStream file);

    /** Without a schema from {@link #schema}, the file gets one that all its records fit. */
    RecordWriter writer(@Nullable RecordSchema schema);
}
