package io.github.cameltransform.format;

import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.TransformRecord;
import java.io.IOException;
import java.io.OutputStream;

/** Writes records in a format in which what one record looks like depends on those before it. */
public interface RecordWriter {
    /**
     * Writes the record, or nothing if it fails. Several threads may call it.
     *
     * @param turn returns once all earlier records have been given to this writer
     */
    void write(TransformRecord record, LineFormat format, JsonWriter lines, Runnable turn);

    /** Whether nothing reaches the file before the last record has been written. */
    default boolean waitsForEnd() {
        return false;
    }

    /** The stream that takes what {@link #write} gives. The file is complete once that is closed. */
    default OutputStream into(OutputStream file) throws IOException {
        return file;
    }
}
