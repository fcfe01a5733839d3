package io.github.cameltransform.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.format.BlockReader;
import io.github.cameltransform.format.Compression;
import io.github.cameltransform.format.InputException;
import io.github.cameltransform.format.RecordReader;
import io.github.cameltransform.format.RowFormat;
import io.github.cameltransform.record.Json;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An open input.
 *
 * @param rows how each of its records holds rows; null, if they are the rows
 */
record Input(
        String name,
        InputStream stream,
        RecordReader reader,
        @Nullable RowFormat rows) implements AutoCloseable {
    /** How an input is decompressed and cut. */
    record Layout(
            List<Compression> compression,
            Function<InputStream, RecordReader> cutter,
            @Nullable RowFormat rows) {}

    /** Opens a plan's input. A topic's file is read from the position on. */
    static Input open(FilePlan plan, long position, FileOptions options, Console console) {
        List<?> values = plan.values();
        if (values != null) {
            return ofValues(String.valueOf(plan.flow().input()), values, plan.rows());
        }
        return plan.input() != null && plan.readsTopicFile()
                ? ofTopic(plan.input(), position, plan.rows())
                : ofFile(plan.input(), plan.rows(), options.formats, options.envelope, console);
    }

    static Input ofValues(String name, List<?> values, @Nullable RowFormat rows) {
        InputStream lines = new ByteArrayInputStream(values.stream()
                .map(Json::text)
                .collect(Collectors.joining("\n"))
                .getBytes(UTF_8));
        return new Input(name, lines, BlockReader.ofLines(lines), rows);
    }

    static Input ofTopic(Path file, long position, @Nullable RowFormat rows) {
        try {
            InputStream lines = open(file);
            return new Input(file.toString(), lines, BlockReader.ofLines(lines, position), rows);
        } catch (IOException failure) {
            throw Stop.cannot(Stop.FAILED, "read", file, failure);
        }
    }

    /** Without a file, standard input. */
    static Input ofFile(
            @Nullable Path file, @Nullable RowFormat rows, FormatOptions formats, boolean envelope, Console console) {
        Layout layout = formats.layout(file, rows, envelope);
        if (file == null && console.isTerminal(0)) {
            console.say("Reading " + (rows == null && formats.input == null ? "a JSON value a line " : "")
                    + "from the keyboard; end with Ctrl-D.");
        }
        try {
            if (file != null && !layout.compression.isEmpty() && Files.isRegularFile(file)) {
                probe(file, layout.compression);
            }
            InputStream plain = Compression.undo(layout.compression, file == null ? console.input() : open(file));
            return new Input(
                    file == null ? "standard input" : file.toString(),
                    file == null ? InputStream.nullInputStream() : plain,
                    layout.cutter.apply(plain),
                    layout.rows);
        } catch (IOException failure) {
            throw Stop.cannot(Stop.FAILED, "read", String.valueOf(file), failure);
        }
    }

    /** A file of another kind is refused before an output is replaced. */
    private static void probe(Path file, List<Compression> compression) throws IOException {
        try (InputStream start = Compression.undo(compression, open(file))) {
            start.read();
        }
    }

    private static InputStream open(Path file) throws IOException {
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            String reason = Files.isDirectory(file)
                    ? "it is a folder"
                    : Files.exists(file) ? "permission denied" : "no such file";
            throw new Stop(Stop.WRONG_CALL, "cannot read " + file + ": " + reason);
        }
        // Unlike a channel's stream, this one can say of a named pipe how much has arrived.
        return new FileInputStream(file.toFile());
    }

    Stop stop(InputException unreadable) {
        return new Stop(Stop.FAILED, name + ":" + unreadable.line() + ": " + unreadable.getMessage());
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException failure) {
            throw Stop.cannot(Stop.FAILED, "close", name, failure);
        }
    }
}
