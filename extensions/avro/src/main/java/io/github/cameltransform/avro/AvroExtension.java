package io.github.cameltransform.avro;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.github.cameltransform.format.AvroFormat;
import io.github.cameltransform.format.RecordReader;
import io.github.cameltransform.format.RecordSchema;
import io.github.cameltransform.format.RecordWriter;
import io.github.cameltransform.record.AvroRecords;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.Trees;
import java.io.InputStream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** What the other jars find of this one. */
public final class AvroExtension implements AvroRecords, AvroFormat {
    private static final Memo<String> TEXTS = new Memo<>();
    private static final Memo<BinarySchema> PACKINGS = new Memo<>();

    @Override
    public @Nullable Struct read(Object object) {
        return object instanceof IndexedRecord record ? new AvroStruct(record, true) : null;
    }

    @Override
    public Object write(Struct struct, @Nullable Object replaced) {
        Schema schema = Evolution.root(struct, replaced instanceof IndexedRecord record ? record.getSchema() : null);
        return requireNonNull(
                schema.getType() == Schema.Type.RECORD
                        ? Fit.DERIVED.datum(struct, TypeNames.unique(schema))
                        : Trees.copy(struct));
    }

    @Override
    public @Nullable Packed pack(Struct struct) {
        Schema schema = Evolution.root(struct, null);
        if (schema.getType() != Schema.Type.RECORD) {
            return null;
        }
        String text = TEXTS.get(() -> TypeNames.unique(schema).toString(), schema, null);
        return new Packed(text, requireNonNull(packing(text).encode(struct)));
    }

    @Override
    public Object unpack(Packed packed) {
        return packing(packed.schema()).decode(packed.data());
    }

    private static BinarySchema packing(String text) {
        return PACKINGS.get(() -> new BinarySchema(parse(text, false)), text, null);
    }

    @Override
    public RecordSchema schema(String text) {
        return new BinarySchema(parse(text, true));
    }

    /** A file may come from a writer that is less strict about names and defaults. */
    static Schema parse(String text, boolean strict) {
        try {
            return (strict
                            ? new Schema.Parser()
                            : new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false))
                    .parse(text);
        } catch (AvroRuntimeException | NullPointerException | IllegalArgumentException wrong) {
            // The parser reports a name that is not defined with a NullPointerException.
            Throwable cause = requireNonNullElse(wrong.getCause(), wrong);
            String reason = cause instanceof JsonProcessingException json
                    ? json.getOriginalMessage() + ", at its line "
                            + json.getLocation().getLineNr()
                    : cause.getMessage();
            throw new IllegalArgumentException("this is no Avro schema: " + reason, wrong);
        }
    }

    @Override
    public RecordReader reader(InputStream file) {
        return new ContainerReader(file);
    }

    @Override
    public RecordWriter writer(@Nullable RecordSchema schema) {
        return new ContainerWriter(schema == null ? null : ((BinarySchema) schema).schema());
    }
}
