package io.github.cameltransform.avro;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.format.Envelopes;
import io.github.cameltransform.format.LineFormat;
import io.github.cameltransform.format.RecordWriter;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a container file. Its one schema stands at its start, but is known only after the last record, as steps with a
 * condition give records of different schemas. So records wait in a temporary file, each under the schema that held all
 * records up to it.
 */
final class ContainerWriter implements RecordWriter {
    private static final Layout PROPERTIES = Layout.of(Schema.createMap(Schemas.STRING));
    private static final FieldName PROPERTIES_NAME = FieldName.constant("properties");
    private static final Schema EMPTY = Schema.createRecord("Record", null, null, false, List.of());

    private record Version(
            int number, Schema schema, @Nullable Version before) {}

    private final boolean isGiven;
    private volatile @Nullable Version latest;

    ContainerWriter(@Nullable Schema given) {
        isGiven = given != null;
        latest = given == null ? null : new Version(0, given, null);
    }

    @Override
    public void write(TransformRecord record, LineFormat format, JsonWriter lines, Runnable turn) {
        Object stored = format == LineFormat.ENVELOPE
                ? Envelopes.of(record)
                        .with(PROPERTIES_NAME, Struct.of(record.properties().storedMembers(), PROPERTIES))
                : record.storedValue();
        try {
            Version version = isGiven ? requireNonNull(latest) : versionFor(Evolution.root(stored, null), turn);
            byte[] bytes = BinaryOutput.bytes(
                    version.schema, (isGiven ? Fit.DECLARED : Fit.DERIVED).datum(stored, version.schema));
            byte[] front = ByteBuffer.allocate(2 * Integer.BYTES)
                    .putInt(version.number)
                    .putInt(bytes.length)
                    .array();
            lines.copy(front, 0, front.length);
            lines.copy(bytes, 0, bytes.length);
        } catch (TransformException failure) {
            throw format == LineFormat.ENVELOPE ? failure : failure.within("value");
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private Version versionFor(Schema own, Runnable turn) {
        Version known = latest;
        if (known != null && Unions.merge(known.schema, own) == known.schema) {
            return known;
        }
        // In the order of the records, so that the same input always gives the same schema.
        turn.run();
        known = latest;
        Schema wider = known == null ? own : Unions.merge(known.schema, own);
        if (known == null || wider != known.schema) {
            known = new Version(known == null ? 0 : known.number + 1, wider, known);
            latest = known;
        }
        return known;
    }

    @Override
    public boolean waitsForEnd() {
        return true;
    }

    @Override
    public OutputStream into(OutputStream file) throws IOException {
        FileChannel waiting = FileChannel.open(
                Files.createTempFile("camel-transform", ".records"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        return new ProxyOutputStream(Channels.newOutputStream(waiting)) {
            @Override
            public void close() throws IOException {
                try (waiting;
                        file) {
                    copy(waiting, file);
                }
            }
        };
    }

    private void copy(FileChannel waiting, OutputStream file) throws IOException {
        Version last = requireNonNullElse(latest, new Version(0, EMPTY, null));
        BinarySchema[] versions = new BinarySchema[last.number + 1];
        for (Version version = last; version != null; version = version.before) {
            versions[version.number] = new BinarySchema(version.schema);
        }
        DataInputStream records =
                new DataInputStream(new BufferedInputStream(Channels.newInputStream(waiting.position(0)), 1 << 16));
        List<String> unfit = new ArrayList<>();
        try (DataFileWriter<Object> container = new DataFileWriter<>(new GenericDatumWriter<>())) {
            // A new name changes no byte of a record.
            container
                    .setCodec(CodecFactory.deflateCodec(Deflater.BEST_SPEED))
                    .create(TypeNames.unique(last.schema), file);
            for (long left = waiting.size(), count = 1; left > 0; count++) {
                int number = records.readInt();
                byte[] bytes = new byte[records.readInt()];
                records.readFully(bytes);
                left -= 2 * Integer.BYTES + bytes.length;
                try {
                    container.appendEncoded(ByteBuffer.wrap(
                            number == last.number
                                    ? bytes
                                    : BinaryOutput.bytes(
                                            last.schema,
                                            Fit.DERIVED.datum(versions[number].decode(bytes), last.schema))));
                } catch (TransformException failure) {
                    unfit.add(unfit.isEmpty() ? "result " + count + ", " + failure.getMessage() : "");
                }
            }
        }
        if (!unfit.isEmpty()) {
            throw new IOException("it lacks " + Values.count(unfit.size(), "result")
                    + " that did not fit the schema which later ones needed; the first is " + unfit.get(0));
        }
    }
}
