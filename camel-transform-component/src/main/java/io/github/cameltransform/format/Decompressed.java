package io.github.cameltransform.format;

import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** One layer of compression undone. It fills the reader's buffer, and gives what it has ahead of a fault. */
final class Decompressed extends InputStream {
    /** What a library has decompressed in a read that fails is not given out. */
    private static final int PIECE = 1 << 13;

    private final Compression compression;
    private final InputStream compressed;
    private @Nullable InputStream plain;
    private @Nullable Damage damage;

    /** Already explained by the layer that met it. */
    private static final class Damage extends IOException {
        private static final long serialVersionUID = 1L;

        Damage(String reason, Throwable cause) {
            super(reason, cause);
        }
    }

    Decompressed(Compression compression, InputStream compressed) {
        this.compression = compression;
        this.compressed = compressed;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int filled = 0;
        int read = 0;
        while (damage == null && filled < length && read >= 0) {
            try {
                plain = plain != null ? plain : compression.open(compressed);
                read = plain.read(buffer, offset + filled, Math.min(length - filled, PIECE));
                filled += Math.max(read, 0);
            } catch (IOException failure) {
                damage = explain(failure);
            }
        }
        if (filled == 0 && damage != null) {
            throw damage;
        }
        return filled == 0 && length > 0 ? -1 : filled;
    }

    private Damage explain(IOException failure) {
        if (failure instanceof Damage inner) {
            return inner;
        }
        if (failure instanceof EOFException) {
            return new Damage("the " + compression + " data is cut off", failure);
        }
        if (compression == Compression.ZLIB && "incorrect header check".equals(failure.getMessage())) {
            return new Damage(
                    "it is not zlib data, which is what zip and deflate stand for; unpack a .zip archive first",
                    failure);
        }
        return new Damage(
                plain == null
                        ? "it is not " + compression + " data"
                        : "the " + compression + " data is damaged: " + failure.getMessage(),
                failure);
    }

    @Override
    public void close() throws IOException {
        requireNonNullElse(plain, compressed).close();
    }
}
