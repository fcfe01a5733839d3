package io.github.cameltransform.avro;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** The library's writer, which copies the fields that are still in their binary form. */
final class BinaryOutput extends GenericDatumWriter<Object> {
    private static final BinaryOutput WRITER = new BinaryOutput();

    private BinaryOutput() {
        super(Schemas.NULL, Datums.MODEL);
    }

    static byte[] bytes(Schema schema, @Nullable Object datum) {
        Buffer bytes = new Buffer();
        try {
            WRITER.write(schema, datum, EncoderFactory.get().directBinaryEncoder(bytes, null));
        } catch (IOException | AvroRuntimeException | ClassCastException | NullPointerException unfit) {
            throw Datums.unlikeSchema();
        }
        return Arrays.copyOf(bytes.content, bytes.size);
    }

    /** The library would try the datum against most of its types, even where only one can be meant. */
    @Override
    protected int resolveUnion(Schema union, @Nullable Object datum) {
        Schema sole = datum == null ? null : Unions.sole(union);
        return sole == null
                ? super.resolveUnion(union, datum)
                : Unions.isNull(union.getTypes().get(0)) ? 1 : 0;
    }

    @Override
    protected void writeRecord(Schema schema, Object datum, Encoder output) throws IOException {
        if (!(datum instanceof EncodedRecord record)) {
            super.writeRecord(schema, datum, output);
            return;
        }
        List<Schema.Field> fields = schema.getFields();
        int index = 0;
        while (index < fields.size()) {
            int start = record.start(index);
            if (start < 0) {
                write(fields.get(index).schema(), record.peek(index), output);
            } else {
                while (index + 1 < fields.size() && record.start(index + 1) == record.end(index)) {
                    index++;
                }
                output.writeFixed(record.bytes, start, record.end(index) - start);
            }
            index++;
        }
    }

    /** The JDK's takes a lock for each byte of a number, and Commons IO's starts at 1 KiB. */
    private static final class Buffer extends OutputStream {
        private byte[] content = new byte[128];
        private int size;

        @Override
        public void write(int next) {
            reserve(1);
            content[size++] = (byte) next;
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            reserve(length);
            System.arraycopy(bytes, start, content, size, length);
            size += length;
        }

        private void reserve(int more) {
            if (more > content.length - size) {
                content = Arrays.copyOf(content, size + more + content.length);
            }
        }
    }
}
