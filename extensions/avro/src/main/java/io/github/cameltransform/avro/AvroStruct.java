package io.github.cameltransform.avro;

import io.github.cameltransform.record.Shape;
import io.github.cameltransform.record.TypedStruct;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** An Avro record as steps see it. A field is converted when it is read. */
final class AvroStruct extends TypedStruct {
    final IndexedRecord record;
    final Layout layout;

    /** Whether its data may be put into another record as it is. A generated class holds objects that only its own writer knows. */
    final boolean generic;

    AvroStruct(IndexedRecord record, boolean inGeneric) {
        this(record, Layout.of(record.getSchema()), inGeneric);
    }

    private AvroStruct(IndexedRecord record, Layout layout, boolean inGeneric) {
        super(layout.header);
        this.record = record;
        this.layout = layout;
        generic = inGeneric && (record instanceof GenericData.Record || !(record instanceof SpecificRecord));
    }

    /** One whose fields are all null, whatever the schema allows. */
    static AvroStruct blank(Schema schema) {
        return new AvroStruct(new GenericData.Record(schema), true);
    }

    @Nullable
    Object datum(int index) {
        return record instanceof EncodedRecord encoded ? encoded.peek(index) : record.get(index);
    }

    @Override
    public Shape shape() {
        return layout;
    }

    @Override
    protected @Nullable Object valueAt(int index) {
        return Datums.value(datum(index), layout.fields[index].schema(), generic);
    }

    @Override
    protected AvroValue storedAt(int index) {
        return new AvroValue(layout.fields[index], layout.fields[index].schema(), datum(index), generic);
    }
}
