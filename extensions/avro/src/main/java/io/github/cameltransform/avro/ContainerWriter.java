package io.github.cameltransform.avro;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.format.Envelopes;
import io.github.cameltransform.format.LineFormat;
import io.github.cameltransform.format.RecordWriter;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.avro.Schema;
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
            ContainerFile.append(version.number, bytes, lines);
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
                    new ContainerFile(schemas()).write(waiting, file);
                }
            }
        };
    }

    /** By their numbers. */
    private List<Schema> schemas() {
        List<Schema> schemas = new ArrayList<>();
        for (Version version = latest; version != null; version = version.before) {
            schemas.add(version.schema);
        }
        Collections.reverse(schemas);
        return schemas.isEmpty() ? List.of(EMPTY) : schemas;
    }
}
