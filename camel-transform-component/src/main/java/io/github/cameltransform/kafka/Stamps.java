package io.github.cameltransform.kafka;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.state.FlowState;
import io.github.cameltransform.state.StateException;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/**
 * Which state a consumer group was read with, and how often that had been saved. The stamps go into the metadata of the
 * group's offsets, where they show that a folder is lost, older or another instance's.
 */
final class Stamps {
    static final String PREFIX = "camel-transform ";
    private static final Pattern STAMP = Pattern.compile("([\\w-]+):(\\d{1,18})");
    /** Kafka Streams notes a time there: the version 1 or 2 and a long, in Base64. */
    private static final Pattern OF_STREAMS = Pattern.compile("A[Q-Za-v][A-Za-z0-9+/]{10,}=*");

    private static final String REVISION = "revision";

    private final String group;
    private final boolean readByStreams;
    private final Map<String, Long> revisions = new TreeMap<>();

    Stamps(String group, Collection<OffsetAndMetadata> committed) {
        this.group = group;
        readByStreams = committed.stream()
                .anyMatch(offset ->
                        offset != null && OF_STREAMS.matcher(offset.metadata()).matches());
        for (OffsetAndMetadata offset : committed) {
            // Kafka gives null for a partition without an offset.
            if (offset != null && offset.metadata().startsWith(PREFIX)) {
                STAMP.matcher(offset.metadata())
                        .results()
                        .forEach(stamp -> revisions.merge(stamp.group(1), Long.valueOf(stamp.group(2)), Math::max));
            }
        }
    }

    private static long revision(FlowState state) {
        return Long.parseLong(requireNonNullElse(state.note(REVISION), "0"));
    }

    /** Counts one more save, and commits it. */
    void save(FlowState state) {
        long revision = revision(state) + 1;
        state.note(REVISION, revision);
        state.ledger().commit();
        if (state.folder() != null) {
            revisions.put(state.id(), revision);
        }
    }

    /** Refuses a state that lacks what the group has read. The others are the ids of this route's other states. */
    void check(FlowState state, Set<String> others) {
        Long stamped = revisions.get(state.id());
        String place = "the state in " + requireNonNullElse(state.folder(), "memory");
        String reset = "reset the group's offsets (kafka-consumer-groups --group " + group
                + " --all-topics --reset-offsets --execute): with --to-earliest the state is rebuilt from the topic, and"
                + " results are sent again; with --to-current it goes on without what is missing";
        if (readByStreams) {
            throw new StateException("the group " + group
                    + " has been read by Kafka Streams, whose state this engine cannot use. Run the pipeline with engine: kafka-streams, or "
                    + reset);
        }
        if (stamped == null && !others.containsAll(revisions.keySet())) {
            throw new StateException("the group " + group + " has been read with another state than " + place
                    + ". If another instance has that state, leave the work to it: a keyed pipeline runs as one"
                    + " instance, unless it has engine: kafka-streams. If the folder was moved or lost, put it back, or "
                    + reset);
        }
        if (stamped != null && stamped > revision(state)) {
            throw new StateException(place + " is older than the offsets of the group " + group
                    + ", as a backup or a copy would be. Put the newest state back, or " + reset);
        }
    }

    /** Also holds the stamps of states that no record has reached in this run. */
    String metadata() {
        return revisions.isEmpty()
                ? ""
                : revisions.entrySet().stream()
                        .map(stamp -> stamp.getKey() + ":" + stamp.getValue())
                        .collect(Collectors.joining(" ", PREFIX, ""));
    }
}
