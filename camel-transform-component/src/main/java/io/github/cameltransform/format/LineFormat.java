package io.github.cameltransform.format;

import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import org.jspecify.annotations.Nullable;

/** What one line of JSON Lines holds. */
public enum LineFormat {
    VALUE,
    ENVELOPE;

    public TransformRecord read(@Nullable Object stored, @Nullable String topic) {
        return this == VALUE ? new TransformRecord(RecordParts.ofValue(stored, topic)) : Envelopes.read(stored, topic);
    }

    /** Writes the record as one line, or nothing if it fails. */
    public void write(TransformRecord record, JsonWriter writer) {
        int start = writer.size();
        try {
            if (this == VALUE) {
                writer.value(record.storedValue());
            } else {
                Envelopes.write(record, writer);
            }
        } catch (TransformException failure) {
            writer.truncate(start);
            throw failure;
        }
        writer.fitOnLine(start);
        writer.character('\n');
    }
}
