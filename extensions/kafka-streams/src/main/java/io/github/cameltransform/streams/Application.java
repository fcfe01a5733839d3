package io.github.cameltransform.streams;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.kafka.TopicException;
import io.github.cameltransform.kafka.TopicInput;
import io.github.cameltransform.record.TopicNames;
import io.github.cameltransform.route.StreamsEngine;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.state.StateException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.camel.util.ObjectHelper;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsException;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.rocksdb.NativeLibraryLoader;

/** One running flow: its instance of Kafka Streams, and the thread that sees to its end. */
final class Application implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final Ends ends;
    private final Clients clients = new Clients();
    private final GroupProgress progress;
    private final KafkaStreams streams;
    private final Watch watch;

    /**
     * Starts it.
     *
     * @param end hears once that it should be stopped: with a failure, or with null at the end of a finite input
     */
    Application(StreamsEngine.Lowered lowered, Ends ends, Consumer<@Nullable TopicException> end) {
        this.ends = ends;
        Properties settings = Settings.of(lowered, ends);
        progress = new GroupProgress(ends.input);
        try {
            List<String> inputs = List.of(
                    requireNonNull(Address.topicName(lowered.flow().input())).split(",", -1));
            List<Station> stations = stations(lowered, inputs, settings);
            List<String> read = Stream.concat(inputs.stream(), lowered.flow().joinedTopics().stream())
                    .toList();
            boolean fromLatest = !"earliest".equals(ends.input.settings().get(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG));
            Map<TopicPartition, Long> inputEnds =
                    lowered.input().isUntilEnd() ? progress.ends(read, IsolationLevel.READ_COMMITTED) : null;
            if (inputEnds != null && fromLatest) {
                // The others start at their end, and commit nothing for it.
                inputEnds.keySet().retainAll(progress.committed().keySet());
            }
            watch = new Watch(
                    progress,
                    clients.limits,
                    inputEnds,
                    stations.stream().map(Station::topic).toList(),
                    end);
            streams = create(
                    Topologies.of(lowered, inputs, stations, ends, fromLatest),
                    settings,
                    stations.isEmpty() ? null : lowered.pipeline().state().folder());
        } catch (RuntimeException failure) {
            progress.close();
            throw failure;
        }
        streams.setUncaughtExceptionHandler(this::react);
        streams.start();
        watch.start(lowered.input().getCamelContext());
    }

    private List<Station> stations(StreamsEngine.Lowered lowered, List<String> inputs, Properties settings) {
        TopicInput input = ends.input;
        if (lowered.flow().isKeyed() && !TopicNames.isValid(input.group())) {
            throw new TopicException("Kafka Streams names its topics after the consumer group, and \"" + input.group()
                    + "\" does not do for that: " + TopicNames.RULE + ". Give the pipeline such a name");
        }
        if (progress.committed().values().stream().anyMatch(TopicInput::isStamped)) {
            throw new StateException(
                    "the group " + input.group()
                            + " has been read with state in a local folder, which Kafka Streams cannot take over. Flush that state with the engine camel, and reset the group's offsets (kafka-consumer-groups --group "
                            + input.group()
                            + " --all-topics --reset-offsets --execute): with --to-earliest the state is rebuilt from the topic, and results are sent again; with --to-current it goes on without it");
        }
        Station.checkNothingIsLeft(
                progress.allTopics(),
                input.group(),
                lowered.flow(),
                lowered.pipeline().state().discarded());
        return Station.of(
                lowered.flow(),
                inputs,
                input,
                Math.max(0, new StreamsConfig(settings).getInt(StreamsConfig.REPLICATION_FACTOR_CONFIG)));
    }

    private KafkaStreams create(Topology topology, Properties settings, @Nullable Path folder) {
        try {
            if (folder != null) {
                Files.createDirectories(folder);
                loadRocksDb();
            }
        } catch (IOException failure) {
            throw new StateException("cannot keep state in " + folder + ": " + failure, failure);
        }
        return ends.input.ask(() -> {
            try {
                return new KafkaStreams(topology, settings, clients);
            } catch (StreamsException failure) {
                throw String.valueOf(failure.getMessage()).contains("same state directory")
                        ? new StateException("the state folder " + folder
                                + " is in use by another instance: give each one a folder of its own")
                        : failure;
            }
        });
    }

    /** Left to itself, it leaves 15 MB in the temporary folder whenever the process does not end in the usual way. */
    private static void loadRocksDb() throws IOException {
        Path folder = Files.createTempDirectory("camel-transform");
        try {
            NativeLibraryLoader.getInstance().loadLibrary(folder.toString());
        } finally {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    /**
     * A failure aborts its transaction, and with that the work on the records before it. So a new thread does that
     * again, and stops short of the record.
     */
    private StreamThreadExceptionResponse react(Throwable thrown) {
        // Streams throws it again in this thread, which would print it.
        Thread.currentThread().setUncaughtExceptionHandler((thread, handled) -> {});
        RecordFailure record = ObjectHelper.getException(RecordFailure.class, thrown);
        if (record != null) {
            clients.limits.merge(record.partition, record.offset, Math::min);
            watch.failAtLimits(record.reason);
            return StreamThreadExceptionResponse.REPLACE_THREAD;
        }
        if (ObjectHelper.getException(TimeoutException.class, thrown) != null) {
            // The brokers are away, and are waited for.
            return StreamThreadExceptionResponse.REPLACE_THREAD;
        }
        watch.failNow(new TopicException("Kafka Streams has stopped", thrown));
        return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
    }

    @Override
    public void close() {
        watch.stop();
        streams.close(PATIENCE);
        progress.close();
        ends.close();
    }
}
