package io.github.cameltransform.avro;

import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.Deflater;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;

/**
 * Makes the container of the records that have waited, under the last of their schemas. Compression takes most of the
 * time, so the cores each make a small container, and the library joins their blocks.
 */
final class ContainerFile {
    private static final int PIECE_BYTES = 1 << 20;
    private static final int PIECES_AT_ONCE = 8;
    private static final int FRONT_BYTES = 2 * Integer.BYTES;

    private final List<Schema> schemas;
    private final Schema last;
    private final AtomicLong unfit = new AtomicLong();
    private volatile String example = "";

    @SuppressWarnings("ArrayRecordComponent")
    private record Waiting(long number, int schema, byte[] bytes) {}

    ContainerFile(List<Schema> schemas) {
        this.schemas = schemas;
        last = schemas.get(schemas.size() - 1);
    }

    /** Adds a record in the form in which it waits: the number of its schema, its length and its bytes. */
    static void append(int schema, byte[] record, JsonWriter waiting) {
        waiting.copy(
                ByteBuffer.allocate(FRONT_BYTES)
                        .putInt(schema)
                        .putInt(record.length)
                        .array(),
                0,
                FRONT_BYTES);
        waiting.copy(record, 0, record.length);
    }

    void write(FileChannel waiting, OutputStream file) throws IOException {
        DataInputStream records =
                new DataInputStream(new BufferedInputStream(Channels.newInputStream(waiting.position(0)), 1 << 16));
        long left = waiting.size();
        long number = 0;
        try (DataFileWriter<Object> container = open(file)) {
            while (left > 0) {
                List<List<Waiting>> pieces = new ArrayList<>();
                while (left > 0 && pieces.size() < PIECES_AT_ONCE) {
                    List<Waiting> piece = new ArrayList<>();
                    for (long end = Math.max(0, left - PIECE_BYTES); left > end; ) {
                        Waiting next = new Waiting(++number, records.readInt(), records.readNBytes(records.readInt()));
                        piece.add(next);
                        left -= FRONT_BYTES + next.bytes.length;
                    }
                    pieces.add(piece);
                }
                for (byte[] small : pieces.parallelStream().map(this::compress).toList()) {
                    container.appendAllFrom(
                            new DataFileStream<>(new ByteArrayInputStream(small), new GenericDatumReader<>()), false);
                }
            }
        }
        if (unfit.get() > 0) {
            throw new IOException("it lacks " + Values.count(unfit.get(), "result")
                    + " that did not fit the schema which later ones needed, such as " + example);
        }
    }

    private DataFileWriter<Object> open(OutputStream file) throws IOException {
        // A new name changes no byte of a record.
        return new DataFileWriter<>(new GenericDatumWriter<>())
                .setCodec(CodecFactory.deflateCodec(Deflater.BEST_SPEED))
                .create(TypeNames.unique(last), file);
    }

    private byte[] compress(List<Waiting> piece) {
        ByteArrayOutputStream small = new ByteArrayOutputStream();
        try (DataFileWriter<Object> container = open(small)) {
            for (Waiting record : piece) {
                try {
                    container.appendEncoded(ByteBuffer.wrap(inLastSchema(record)));
                } catch (TransformException failure) {
                    unfit.incrementAndGet();
                    example = "result " + record.number + ", " + failure.getMessage();
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return small.toByteArray();
    }

    private byte[] inLastSchema(Waiting record) {
        return record.schema == schemas.size() - 1
                ? record.bytes
                : BinaryOutput.bytes(
                        last,
                        Fit.DERIVED.datum(new BinarySchema(schemas.get(record.schema)).decode(record.bytes), last));
    }
}
