package io.github.cameltransform.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import java.io.ByteArrayInputStream;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens a delivery of Amazon Data Firehose: <code>{"requestId", "timestamp", "records": [{"data": base64}]}</code>. */
final class Firehose {
    private static final FieldName RECORDS = FieldName.constant("records");
    private static final FieldName DATA = FieldName.constant("data");
    private static final List<FieldName> SHARED =
            List.of(FieldName.constant("requestId"), FieldName.constant("timestamp"));
    private static final List<FieldName> RENAMED =
            SHARED.stream().map(name -> FieldName.constant("data." + name)).toList();

    private Firehose() {}

    /** Gives the visitor each row, and says whether it goes on. */
    static boolean visit(RawRow delivery, RawRow.Visitor visitor) throws Exception {
        Struct envelope;
        try {
            envelope = Struct.from(delivery);
        } catch (TransformException broken) {
            return visitor.visit(delivery);
        }
        if (envelope == null || !(envelope.member(RECORDS) instanceof List<?> records)) {
            return visitor.visit(RawRow.failing(
                    delivery.line(), delivery.raw(), "a Firehose delivery must be an object with a list of records"));
        }
        boolean[] goesOn = {true};
        for (int index = 0; index < records.size() && goesOn[0]; index++) {
            String problem = visitRecord(
                    records.get(index),
                    row -> goesOn[0] =
                            visitor.visit(new RawRow(delivery.line(), row.raw(), () -> within(envelope, row))));
            if (problem != null) {
                goesOn[0] = visitor.visit(RawRow.failing(
                        delivery.line(),
                        Json.text(records.get(index)).getBytes(UTF_8),
                        "Firehose record " + (index + 1) + ": " + problem));
            }
        }
        return goesOn[0];
    }

    /** Gives the reason why the record cannot be read to its end, if it cannot. */
    private static @Nullable String visitRecord(@Nullable Object record, RawRow.Visitor visitor) throws Exception {
        if (!(record instanceof Struct struct && struct.member(DATA) instanceof String data)) {
            return "it has no text as its data";
        }
        byte[] bytes;
        try {
            bytes = Base64.getDecoder().decode(data);
        } catch (IllegalArgumentException malformed) {
            return "its data is not Base64";
        }
        if (BlockReader.isGzip(bytes, bytes.length)) {
            return "its data is compressed, and the subtype firehose/gzip is not implemented";
        }
        InputException unreadable =
                BlockReader.ofDocument(new ByteArrayInputStream(bytes)).visit(visitor);
        return unreadable == null ? null : unreadable.getMessage();
    }

    private static @Nullable Object within(Struct envelope, RawRow raw) {
        Object value = Deferred.resolve(raw);
        if (!(value instanceof Struct own)) {
            return value;
        }
        Struct row = own;
        for (int index = 0; index < SHARED.size(); index++) {
            FieldName name = SHARED.get(index);
            row = own.has(name) ? row.with(RENAMED.get(index), own.stored(name)) : row;
            row = row.with(name, envelope.stored(name));
        }
        return row;
    }
}
