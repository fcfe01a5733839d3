package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.format.Compression;
import io.github.cameltransform.format.LineFormat;
import io.github.cameltransform.format.RecordWriter;
import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.TransformRecord;
import java.io.BufferedOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** One output. A failure to write stops the run, with the output's name. */
final class Sink implements Flushable {
    static final String STANDARD = "standard output";

    private final String name;
    private final OutputStream stream;

    /** Completes when the reader of standard output has gone, with what ends the run. */
    final CompletableFuture<Stop> unread = new CompletableFuture<>();

    private interface Action {
        void run() throws IOException;
    }

    private Sink(String name, OutputStream stream) {
        this.name = name;
        this.stream = new BufferedOutputStream(stream, 1 << 15);
    }

    static void checkWritable(Path file) {
        Path folder = requireNonNullElse(file.toAbsolutePath().getParent(), file);
        if (!Files.isDirectory(folder)) {
            throw new Stop(Stop.WRONG_CALL, "cannot write " + file + ": its folder does not exist");
        }
        if (Files.isDirectory(file) || !Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new Stop(Stop.WRONG_CALL, "cannot write " + file + ": it is a folder, or permission is denied");
        }
    }

    static boolean isCompressed(Path file) {
        return Compression.ofFile(file.toString()) != null;
    }

    /** Closing it leaves the stream open. */
    static Sink standard(OutputStream stream, @Nullable RecordWriter writer) {
        try {
            return new Sink(STANDARD, into(CloseShieldOutputStream.wrap(stream), writer));
        } catch (IOException failure) {
            throw Stop.atStandardOutput(failure);
        }
    }

    private static OutputStream into(OutputStream stream, @Nullable RecordWriter writer) throws IOException {
        return writer == null ? stream : writer.into(stream);
    }

    static Sink replacing(Path file, @Nullable RecordWriter writer) {
        try {
            OutputStream stream = Files.newOutputStream(file);
            Compression compression = Compression.ofFile(file.toString());
            return new Sink(file.toString(), into(compression == null ? stream : compression.compress(stream), writer));
        } catch (IOException failure) {
            throw Stop.cannot(Stop.WRONG_CALL, "write", file, failure);
        }
    }

    static Sink appending(Path file) {
        try {
            if (Files.isRegularFile(file)) {
                endLastLine(file);
            }
            return new Sink(
                    file.toString(), Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND));
        } catch (IOException failure) {
            throw Stop.cannot(Stop.FAILED, "write", file, failure);
        }
    }

    /** A file written by hand may lack its last line break. */
    private static void endLastLine(Path file) throws IOException {
        try (RandomAccessFile existing = new RandomAccessFile(file.toFile(), "rw")) {
            existing.seek(Math.max(0, existing.length() - 1));
            int last = existing.read();
            if (last >= 0 && last != '\n') {
                existing.write('\n');
            }
        }
    }

    void write(JsonWriter lines, int from, int to) {
        attempt(() -> lines.writeTo(stream, from, to));
    }

    void write(LineFormat format, TransformRecord record) {
        JsonWriter line = new JsonWriter(1024);
        format.write(record, line);
        write(line, 0, line.size());
    }

    @Override
    public void flush() {
        attempt(stream::flush);
    }

    void close() {
        attempt(stream::close);
    }

    private void attempt(Action action) {
        try {
            action.run();
        } catch (IOException failure) {
            Stop stop = name.equals(STANDARD)
                    ? Stop.atStandardOutput(failure)
                    : Stop.cannot(Stop.FAILED, "write", name, failure);
            if (stop.exitCode() == 0) {
                unread.complete(stop);
            }
            throw stop;
        }
    }
}
