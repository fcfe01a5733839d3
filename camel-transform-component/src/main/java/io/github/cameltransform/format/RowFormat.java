package io.github.cameltransform.format;

import io.github.cameltransform.record.Payload;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a message or a file holds rows.
 *
 * @param csv null for JSON
 * @param firehose whether each JSON value is a delivery of Amazon Data Firehose, with the rows inside it
 */
public record RowFormat(@Nullable CsvDialect csv, List<Compression> compression, boolean firehose) {
    /** Gives the visitor each row of a message, as it is read. */
    public void visitMessage(InputStream message, RawRow.Visitor visitor) throws Exception {
        try (InputStream plain = Compression.undo(compression, message)) {
            BlockReader reader = csv == null ? BlockReader.ofDocument(plain) : BlockReader.ofCsv(plain, csv);
            InputException unreadable =
                    reader.visit(firehose ? delivery -> Firehose.visit(delivery, visitor) : visitor);
            if (unreadable != null) {
                visitor.visit(RawRow.failing(unreadable.line(), null, String.valueOf(unreadable.getMessage())));
            }
        }
    }

    /** Like {@link #visitMessage}, for one that is a stored value. A tombstone has no rows. */
    public void visitValue(@Nullable Object stored, RawRow.Visitor visitor) throws Exception {
        byte[] bytes = Payload.bytes(stored);
        if (bytes != null) {
            visitMessage(new ByteArrayInputStream(bytes), visitor);
        }
    }

    /** The format of each value, once a file has been decompressed and cut. Null if those are the rows. */
    public @Nullable RowFormat ofValues() {
        return firehose ? new RowFormat(null, List.of(), true) : null;
    }
}
