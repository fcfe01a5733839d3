package io.github.cameltransform.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.record.Payload;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * How a message or a file holds rows.
 *
 * @param csv null for JSON
 * @param firehose whether each JSON value is a delivery of Amazon Data Firehose, with the rows inside it
 */
public record RowFormat(@Nullable CsvDialect csv, List<Compression> compression, boolean firehose) {
    /** Gives the visitor each row of a message, as it is read. */
    public void visitMessage(InputStream message, Charset charset, RawRow.Visitor visitor) throws Exception {
        try (InputStream plain = asUtf8(Compression.undo(compression, message), charset)) {
            BlockReader reader = csv == null ? BlockReader.ofDocument(plain) : BlockReader.ofCsv(plain, csv);
            InputException unreadable =
                    reader.visit(firehose ? delivery -> Firehose.visit(delivery, visitor) : visitor);
            if (unreadable != null) {
                visitor.visit(RawRow.failing(unreadable.line(), null, String.valueOf(unreadable.getMessage())));
            }
        }
    }

    private static InputStream asUtf8(InputStream text, Charset charset) throws IOException {
        return charset.equals(UTF_8)
                ? text
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(text, charset.newDecoder()))
                        .setCharset(UTF_8)
                        .get();
    }

    /** Like {@link #visitMessage}, for one that is a stored value. A tombstone has no rows. */
    public void visitValue(@Nullable Object stored, RawRow.Visitor visitor) throws Exception {
        byte[] bytes = Payload.bytes(stored);
        if (bytes != null) {
            visitMessage(new ByteArrayInputStream(bytes), UTF_8, visitor);
        }
    }

    /** The format of each value, once a file has been decompressed and cut. Null if those are the rows. */
    public @Nullable RowFormat ofValues() {
        return firehose ? new RowFormat(null, List.of(), true) : null;
    }
}
