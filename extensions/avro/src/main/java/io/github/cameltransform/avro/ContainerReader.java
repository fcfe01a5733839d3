package io.github.cameltransform.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.format.Block;
import io.github.cameltransform.format.InputException;
import io.github.cameltransform.format.RecordReader;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.TransformException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads a container file, one of its blocks at a time. A record's number stands for its line. The library's reader takes
 * a file that is cut off inside a block for one that ends there.
 */
final class ContainerReader implements RecordReader, Block.Decoder {
    private static final int LARGEST_MEBIBYTES = 256;

    private final InputStream file;
    private final BinaryDecoder framing;
    private @Nullable BinarySchema schema;
    private String codec = DataFileConstants.NULL_CODEC;
    private byte[] marker = {};
    private long next = 1;

    ContainerReader(InputStream input) {
        file = new BufferedInputStream(input, 1 << 16);
        framing = DecoderFactory.get().directBinaryDecoder(file, null);
    }

    @Override
    public boolean fill(Block block) throws InputException {
        try {
            if (schema == null) {
                schema = readHeader();
            }
            file.mark(1);
            if (file.read() < 0) {
                return false;
            }
            file.reset();
            readBlock(block, Wire.of(schema.schema()));
            return true;
        } catch (InputException known) {
            throw known;
        } catch (EOFException cut) {
            throw new InputException(next, "the Avro file is cut off");
        } catch (IOException | AvroRuntimeException | TransformException | IllegalArgumentException broken) {
            throw new InputException(
                    next,
                    "the Avro file is damaged, or cannot be read: "
                            + ExceptionUtils.getRootCause(broken).getMessage());
        }
    }

    private BinarySchema readHeader() throws IOException {
        if (!Arrays.equals(file.readNBytes(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
            throw new InputException(1, "this is no Avro container file, as it does not start with Obj");
        }
        Map<String, String> metadata = new HashMap<>();
        for (long count = framing.readMapStart(); count > 0; count = framing.mapNext()) {
            for (long index = 0; index < count; index++) {
                metadata.put(new String(take(framing.readLong()), UTF_8), new String(take(framing.readLong()), UTF_8));
            }
        }
        marker = take(DataFileConstants.SYNC_SIZE);
        codec = metadata.getOrDefault(DataFileConstants.CODEC, codec);
        return new BinarySchema(AvroExtension.parse(metadata.getOrDefault(DataFileConstants.SCHEMA, ""), false));
    }

    private byte[] take(long size) throws IOException {
        byte[] bytes = file.readNBytes(limited(size));
        if (bytes.length < size) {
            throw new EOFException();
        }
        return bytes;
    }

    private static int limited(long size) throws IOException {
        if (size < 0 || size > LARGEST_MEBIBYTES << 20) {
            throw new IOException("a block is damaged, or larger than " + LARGEST_MEBIBYTES + " MiB");
        }
        return (int) size;
    }

    private void readBlock(Block block, Wire wire) throws IOException {
        long count = framing.readLong();
        byte[] packed = take(framing.readLong());
        if (!Arrays.equals(take(marker.length), marker)) {
            throw new IOException("a block does not end in the file's marker");
        }
        byte[] bytes = unpack(packed);
        if (count < 0 || count > (long) bytes.length + BinaryInput.MOST_EMPTY_ELEMENTS) {
            throw new IOException("a block has more records than bytes");
        }
        block.startOver(bytes, this);
        int start = 0;
        for (int index = 0; index < count; index++) {
            BinaryInput input = new BinaryInput(bytes, start, bytes.length);
            input.skip(wire);
            block.add(start, input.position(), next + index);
            start = input.position();
        }
        if (start < bytes.length) {
            throw new IOException("a block holds more than its records");
        }
        next += count;
    }

    private byte[] unpack(byte[] packed) throws IOException {
        InputStream stream = new ByteArrayInputStream(packed);
        CompressorStreamFactory factory = new CompressorStreamFactory(true, LARGEST_MEBIBYTES << 10);
        return switch (codec) {
            case DataFileConstants.NULL_CODEC -> packed;
            case DataFileConstants.DEFLATE_CODEC -> {
                Inflater inflater = new Inflater(true);
                try {
                    yield all(new InflaterInputStream(stream, inflater, Math.max(packed.length, 1)));
                } finally {
                    inflater.end();
                }
            }
            case DataFileConstants.SNAPPY_CODEC -> unsnap(packed);
            case DataFileConstants.BZIP2_CODEC, DataFileConstants.XZ_CODEC ->
                all(factory.createCompressorInputStream(codec, stream));
            case DataFileConstants.ZSTANDARD_CODEC ->
                all(factory.createCompressorInputStream(CompressorStreamFactory.ZSTANDARD, stream));
            default -> throw new IOException("its codec is none of null, deflate, snappy, bzip2, xz and zstandard");
        };
    }

    /** A checksum follows the data. */
    private static byte[] unsnap(byte[] packed) throws IOException {
        int size = limited(packed.length - Integer.BYTES);
        byte[] bytes = all(new SnappyCompressorInputStream(new ByteArrayInputStream(packed, 0, size), 1 << 16));
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        if ((int) checksum.getValue() != ByteBuffer.wrap(packed).getInt(size)) {
            throw new IOException("a block's checksum is wrong");
        }
        return bytes;
    }

    private static byte[] all(InputStream unpacking) throws IOException {
        try (unpacking) {
            byte[] bytes = unpacking.readNBytes((LARGEST_MEBIBYTES << 20) + 1);
            limited(bytes.length);
            return bytes;
        }
    }

    @Override
    public Object decode(byte[] bytes, int start, int end) {
        return requireNonNull(schema).decode(bytes, start, end);
    }

    /** As JSON, since nobody could read the bytes without the file's schema. */
    @Override
    public byte[] raw(byte[] bytes, int start, int end) {
        try {
            return Json.text(decode(bytes, start, end)).getBytes(UTF_8);
        } catch (TransformException notForJson) {
            return Block.Decoder.super.raw(bytes, start, end);
        }
    }
}
