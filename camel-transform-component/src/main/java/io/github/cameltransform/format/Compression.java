package io.github.cameltransform.format;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.SourceText;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** A way to compress a stream. Data that is cut off, damaged or followed by anything else is an error. */
public enum Compression {
    GZIP,
    ZLIB,
    BZIP2;

    private static final int BUFFER = 1 << 13;
    public static final List<String> NAMES = List.of("none", "gzip", "zip", "deflate", "bzip2");

    /** The layers in a list such as "gzip, bzip2". An unknown one is a fault. */
    public static List<Compression> parse(SourceText list, Consumer<Diagnostic> faults) {
        List<Compression> layers = new ArrayList<>();
        for (String written : list.text().split(",", -1)) {
            String name = written.strip().toLowerCase(Locale.ROOT);
            switch (name) {
                case "", "none" -> {}
                case "gzip" -> layers.add(GZIP);
                case "zip", "deflate" -> layers.add(ZLIB);
                case "bzip2" -> layers.add(BZIP2);
                default ->
                    faults.accept(list.fault("unknown-compression", "unknown compression " + written.strip())
                            .suggesting(name, NAMES));
            }
        }
        return List.copyOf(layers);
    }

    /** What the end of a file's name stands for. */
    public static @Nullable Compression ofFile(String name) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        return lowerCase.endsWith(".gz") ? GZIP : lowerCase.endsWith(".bz2") ? BZIP2 : null;
    }

    /** Undoes the layers, from the last to the first. Nothing is read before the result is. */
    public static InputStream undo(List<Compression> layers, InputStream compressed) {
        InputStream stream = compressed;
        for (int index = layers.size() - 1; index >= 0; index--) {
            stream = new Decompressed(layers.get(index), stream);
        }
        return stream;
    }

    InputStream open(InputStream compressed) throws IOException {
        return switch (this) {
            // The JDK's reader ends without a word where a second member is damaged, or slow to arrive.
            case GZIP ->
                GzipCompressorInputStream.builder()
                        .setInputStream(compressed)
                        .setDecompressConcatenated(true)
                        .get();
            case BZIP2 -> new BZip2CompressorInputStream(new BufferedInputStream(compressed, BUFFER), true);
            case ZLIB -> new WholeZlib(compressed);
        };
    }

    public OutputStream compress(OutputStream target) throws IOException {
        return switch (this) {
            case GZIP -> new GZIPOutputStream(target, 1 << 16);
            case BZIP2 -> new BZip2CompressorOutputStream(new BufferedOutputStream(target));
            case ZLIB -> new DeflaterOutputStream(target);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static final class WholeZlib extends InflaterInputStream {
        WholeZlib(InputStream compressed) {
            super(compressed, new Inflater(), BUFFER);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int read = super.read(buffer, offset, length);
            if (read < 0 && (!inf.finished() || inf.getRemaining() > 0 || in.read() >= 0)) {
                throw new IOException("more follows its end");
            }
            return read;
        }

        @Override
        public void close() throws IOException {
            inf.end();
            super.close();
        }
    }
}
