package io.github.cameltransform.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.format.LineFormat;
import io.github.cameltransform.format.RecordWriter;
import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.state.StateException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that a run writes. None of them may be a file that it reads. */
final class Outputs implements AutoCloseable {
    private static final int MAX_OPEN_TOPICS = 200;
    private static final Path STANDARD_OUTPUT = Path.of("/dev/stdout");
    private static final Path STANDARD_INPUT = Path.of("/dev/stdin");

    private final FileOptions options;
    private final Sink standard;
    private final @Nullable TopicWriter kafka;
    private final @Nullable RecordWriter writer;

    /** The files named by --output and --errors, which are replaced unless the run resumes. */
    private final Map<Path, Sink> named = new HashMap<>();

    private final Map<Path, Sink> topics = new HashMap<>();
    private final Map<Path, Appended> appended = new HashMap<>();
    private final List<FlowState> held = new ArrayList<>();
    private final List<FlowState> toSave = new ArrayList<>();
    private Path beingRead = STANDARD_INPUT;

    /** Where in a topic's file this run's lines start, and what they hold. */
    record Appended(long from, LineFormat format) {}

    /**
     * Opens the outputs.
     *
     * @param kafka where topics are, if not in files
     * @param resumes whether the input goes on where an earlier run stopped, so that run's lines must stay
     */
    Outputs(
            FileOptions options,
            List<FilePlan> plans,
            List<Path> pipelineFiles,
            Console console,
            @Nullable TopicWriter kafka,
            boolean resumes) {
        this.kafka = kafka;
        this.options = options;
        writer = options.outputFormats.writer(options.output, options.formats);
        if (options.topics != null && !Files.isDirectory(options.topics)) {
            throw new Stop(Stop.WRONG_CALL, "--topics " + options.topics + " is not a folder");
        }
        List<Path> replaced = Stream.of(options.output, options.errors)
                .filter(Objects::nonNull)
                .toList();
        for (FilePlan plan : plans.stream()
                .flatMap(plan -> Stream.concat(Stream.of(plan), plan.rightInputs(options).stream()))
                .toList()) {
            Path input = requireNonNullElse(plan.input(), STANDARD_INPUT);
            refuseSame(requireNonNullElse(plan.output(), STANDARD_OUTPUT), input, "the input", Stop.WRONG_CALL);
            replaced.forEach(file -> refuseSame(file, input, "the input", Stop.WRONG_CALL));
            refuseSame(options.errors, plan.output(), "the output", Stop.WRONG_CALL);
        }
        for (Path source : Stream.concat(pipelineFiles.stream(), Stream.ofNullable(options.outputFormats.schema))
                .toList()) {
            replaced.forEach(file -> refuseSame(file, source, "the pipeline, or a part of it", Stop.WRONG_CALL));
        }
        // Before any is emptied, so that a mistake in one name does not cost the other file its content.
        replaced.forEach(Sink::checkWritable);
        if (resumes && replaced.stream().anyMatch(Sink::isCompressed)) {
            throw new Stop(
                    Stop.WRONG_CALL,
                    "records from a topic cannot go to a compressed file, which a crash would leave unreadable");
        }
        if (resumes && writer != null && writer.waitsForEnd()) {
            throw new Stop(
                    Stop.WRONG_CALL,
                    "records from a topic cannot go to an Avro file, which is complete only when the run ends; they would be committed before that");
        }
        if (resumes && writer != null && options.output != null) {
            throw new Stop(
                    Stop.WRONG_CALL,
                    "records from a topic cannot go to a CSV file, as a later run could not go on under its header; write to standard output");
        }
        standard = Sink.standard(console.output(), writerFor(null));
        replaced.forEach(
                file -> named.put(file, resumes ? Sink.appending(file) : Sink.replacing(file, writerFor(file))));
        plans.forEach(plan -> file(plan.output(), plan.writes()));
    }

    private static void refuseSame(@Nullable Path file, @Nullable Path other, String role, int exitCode) {
        if (file != null && other != null && isSame(file, other)) {
            throw new Stop(exitCode, "cannot write " + file + ": it is also " + role);
        }
    }

    private static boolean isSame(Path file, Path other) {
        try {
            return Files.exists(file)
                    ? Files.isRegularFile(file) && Files.isSameFile(file, other)
                    : file.toAbsolutePath()
                            .normalize()
                            .equals(other.toAbsolutePath().normalize());
        } catch (IOException otherIsAbsent) {
            return false;
        }
    }

    /** From now on no topic may be this file, or the run would read its own output without end. */
    void startReading(@Nullable Path input) {
        closeTopics();
        beingRead = requireNonNullElse(input, STANDARD_INPUT);
    }

    /** The sink of a file; of standard output for null. */
    Sink file(@Nullable Path file, LineFormat format) {
        Sink sink = file == null ? standard : named.getOrDefault(file, topics.get(file));
        if (sink != null) {
            return sink;
        }
        refuseSame(file, beingRead, "the input", Stop.FAILED);
        if (topics.size() == MAX_OPEN_TOPICS) {
            closeTopics();
        }
        Path topic = requireNonNull(file);
        named.keySet().forEach(other -> refuseSame(topic, other, "given as --output or --errors", Stop.FAILED));
        Sink opened = topics.computeIfAbsent(topic, Sink::appending);
        appended.computeIfAbsent(topic, _ -> new Appended(topic.toFile().length(), format));
        return opened;
    }

    /** What writes to this output, or to standard output for null, unless it is JSON Lines. */
    @Nullable
    RecordWriter writerFor(@Nullable Path file) {
        return Objects.equals(file, options.output) ? writer : null;
    }

    /** Whether what is flushed to this output, or to standard output for null, is written only once that is closed. */
    boolean holdsBack(@Nullable Path file) {
        RecordWriter own = writerFor(file);
        return (own != null && own.waitsForEnd()) || (file != null && Sink.isCompressed(file));
    }

    /** Takes a state over, to close it after the outputs and, if it is to be saved, to do that once they are written. */
    void hold(FlowState state, boolean save) {
        held.add(state);
        if (save) {
            toSave.add(state);
        }
    }

    Sink standard() {
        return standard;
    }

    Sink topic(String name, LineFormat format) {
        return file(requireNonNull(options.topicFile(name)), format);
    }

    @Nullable
    TopicWriter kafka() {
        return kafka;
    }

    @Nullable
    Appended appendedTo(Path file) {
        return appended.get(file);
    }

    void flush() {
        if (kafka != null) {
            kafka.flush();
        }
        standard.flush();
        named.values().forEach(Sink::flush);
        topics.values().forEach(Sink::flush);
    }

    private void closeTopics() {
        topics.values().forEach(Sink::close);
        topics.clear();
    }

    @Override
    public void close() {
        try {
            closeTopics();
            named.values().forEach(Sink::close);
            standard.close();
            toSave.forEach(state -> state.ledger().commit());
        } catch (StateException failure) {
            throw Stop.of(failure);
        } finally {
            held.forEach(FlowState::close);
        }
    }
}
