package io.github.cameltransform.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.cameltransform.record.ByteSearch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into blocks of whole records. One thread at a time may call it. */
public abstract sealed class BlockReader implements RecordReader
        permits JsonLinesReader, JsonDocumentReader, CsvReader {
    private static final int MAX_RECORD_MEBIBYTES = 64;

    private final InputStream input;

    /** The start of a record whose end has not been read yet. */
    private byte[] pending = {};

    private boolean ended;

    /** The line of the first byte that is not yet in a block. */
    long line = 1;

    BlockReader(InputStream input) {
        this.input = input;
    }

    /** One value a line. */
    public static BlockReader ofLines(InputStream input) {
        return new JsonLinesReader(input);
    }

    /** One value a line, from a position on. Lines are still counted from the start. */
    public static BlockReader ofLines(InputStream input, long position) throws IOException {
        BlockReader reader = new JsonLinesReader(input);
        for (long left = position; left > 0; left -= 1 << 16) {
            byte[] skipped = input.readNBytes((int) Math.min(left, 1 << 16));
            reader.line += lineBreaks(skipped, 0, skipped.length);
        }
        return reader;
    }

    /** Values one after another, or the elements of one top-level array. */
    public static BlockReader ofDocument(InputStream input) {
        return new JsonDocumentReader(input);
    }

    /** Rows of CSV, each a list of texts. */
    public static BlockReader ofCsv(InputStream input, CsvDialect dialect) {
        return new CsvReader(input, dialect, null);
    }

    /** Rows of CSV, each a struct of texts with the names in the first row. */
    public static BlockReader ofCsvWithHeader(InputStream input, CsvDialect dialect, boolean delimiterIsChosen) {
        return new CsvReader(input, dialect, new CsvHeader(dialect, delimiterIsChosen));
    }

    /** Gives the visitor each record, and returns what kept the input from being read to its end, if anything did. */
    final @Nullable InputException visit(RawRow.Visitor visitor) throws Exception {
        // Most messages are small, and their buffer would cost more than their rows.
        Block block = new Block(Math.min(
                Block.FULL_SIZE, input instanceof ByteArrayInputStream known ? known.available() + 1 : 1 << 13));
        while (true) {
            try {
                if (!fill(block)) {
                    return null;
                }
            } catch (InputException unreadable) {
                return unreadable;
            }
            for (int index = 0; index < block.count(); index++) {
                if (!visitor.visit(block.row(index))) {
                    return null;
                }
            }
        }
    }

    @Override
    public final boolean fill(Block block) throws InputException {
        block.clear();
        if (ended && pending.length == 0) {
            finish();
            return false;
        }
        if (pending.length > block.bytes.length) {
            block.bytes = new byte[pending.length];
        }
        System.arraycopy(pending, 0, block.bytes, 0, pending.length);
        int size = pending.length;
        int consumed;
        do {
            size = ended ? size : readMore(block, size);
            if (line == 1
                    && size > 1
                    && (block.bytes[0] == 0 || block.bytes[1] == 0 || (block.bytes[0] & 0xFE) == 0xFE)) {
                throw new InputException(1, "the input is UTF-16 or binary; save it as UTF-8");
            }
            if (line == 1 && isGzip(block.bytes, size)) {
                throw new InputException(
                        1, "the input is compressed; give it as a .gz file, or name gzip as its compression");
            }
            if (line == 1 && new String(block.bytes, 0, Math.min(size, 4), ISO_8859_1).equals("Obj\1")) {
                throw new InputException(
                        1,
                        "the input is Avro, not text; only the command reads that, from an .avro file or with --input-format avro");
            }
            consumed = split(block, size, ended);
        } while (consumed == 0 && !ended);
        pending = Arrays.copyOfRange(block.bytes, consumed, size);
        return true;
    }

    private int readMore(Block block, int size) throws InputException {
        if (size == block.bytes.length) {
            if (size >= MAX_RECORD_MEBIBYTES << 20) {
                throw new InputException(line, "a record is larger than " + MAX_RECORD_MEBIBYTES + " MiB");
            }
            block.bytes = Arrays.copyOf(block.bytes, Math.min(size * 2, MAX_RECORD_MEBIBYTES << 20));
        }
        try {
            int read = read(input, block.bytes, size);
            ended = read <= 0;
            return size + Math.max(read, 0);
        } catch (IOException failure) {
            throw new InputException(line, "cannot read on: " + failure.getMessage());
        }
    }

    static boolean isGzip(byte[] bytes, int size) {
        return size > 1 && bytes[0] == 0x1F && bytes[1] == (byte) 0x8B;
    }

    static int lineBreaks(byte[] bytes, int from, int to) {
        int count = 0;
        for (int at = ByteSearch.indexOf(bytes, '\n', from, to);
                at < to;
                at = ByteSearch.indexOf(bytes, '\n', at + 1, to)) {
            count++;
        }
        return count;
    }

    /** Reads into the rest of the buffer, and gives the number of bytes; none at the end. */
    int read(InputStream from, byte[] buffer, int offset) throws IOException {
        // Whatever has arrived, so that a slow pipe's records come out at once. But an unfinished record is scanned
        // anew after each read.
        return offset < Block.FULL_SIZE
                ? from.read(buffer, offset, buffer.length - offset)
                : from.readNBytes(buffer, offset, buffer.length - offset);
    }

    /** Adds the whole records among the block's first bytes, and gives how many bytes are dealt with. */
    abstract int split(Block block, int size, boolean last) throws InputException;

    /** Checks that the input may end here. */
    void finish() throws InputException {}
}
