package io.github.cameltransform.streams;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.kafka.TopicInput;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.pipeline.TopicSchemas;
import io.github.cameltransform.pipeline.TopicSpec;
import io.github.cameltransform.state.StateException;
import io.github.cameltransform.step.KeyedPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * A keyed step, with the topic that brings each key's records to one task, and that task's store. Both go by the step's
 * fingerprint, so that an unrelated edit of the pipeline keeps them.
 *
 * @param leftSenders how many partitions feed it; each says how far in time it has come
 * @param needsTimes whether it or a later step is a join, which lets go of records by those times
 */
record Station(
        Stage stage,
        String store,
        String topic,
        int partitions,
        int leftSenders,
        int rightSenders,
        boolean needsTimes) {
    /** Room for a record as it came and as it is now, and for a script's variables. */
    static final Map<String, String> LARGE_RECORDS =
            Map.of(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, String.valueOf(64 << 20));

    private static final String REPARTITION = "-repartition";

    KeyedPlan plan() {
        return requireNonNull(stage.keyed()).plan();
    }

    /**
     * Those of a flow, in order. A topic that is missing is created, with as many partitions as the widest input has.
     * One that exists keeps its own number, as its keys' state is laid out by that.
     */
    static List<Station> of(Flow flow, List<String> inputs, TopicInput input, int replicas) {
        List<Station> stations = new ArrayList<>();
        List<String> stores = storesOf(flow);
        int widest = Stream.concat(inputs.stream(), flow.joinedTopics().stream())
                .mapToInt(input::partitions)
                .max()
                .orElseThrow();
        int senders = inputs.stream().mapToInt(input::partitions).sum();
        List<Stage> keyed =
                flow.stages().stream().filter(stage -> stage.keyed() != null).toList();
        for (Stage stage : keyed) {
            KeyedPlan plan = requireNonNull(stage.keyed()).plan();
            String store = stores.get(stations.size());
            String topic = input.group() + "-" + store + REPARTITION;
            Map<String, String> config = new HashMap<>(LARGE_RECORDS);
            // Records leave it only when they have been dealt with.
            config.putAll(Map.of(
                    TopicConfig.RETENTION_MS_CONFIG,
                    "-1",
                    TopicConfig.RETENTION_BYTES_CONFIG,
                    "-1",
                    TopicConfig.CLEANUP_POLICY_CONFIG,
                    TopicConfig.CLEANUP_POLICY_DELETE,
                    TopicConfig.SEGMENT_BYTES_CONFIG,
                    String.valueOf(128 << 20)));
            input.create(new TopicSpec(
                    topic,
                    true,
                    plan.partitioning().single() ? 1 : widest,
                    replicas,
                    config,
                    Map.of(),
                    Map.of(),
                    TopicSchemas.NONE,
                    null));
            SourceText right = plan.joined();
            boolean needsTimes = keyed.stream()
                    .skip(stations.size())
                    .anyMatch(later -> requireNonNull(later.keyed()).plan().joined() != null);
            int partitions = input.partitions(topic);
            stations.add(new Station(
                    stage,
                    store,
                    topic,
                    partitions,
                    senders,
                    right == null ? 0 : input.partitions(right.text()),
                    needsTimes));
            senders = partitions;
        }
        return stations;
    }

    private static List<String> storesOf(Flow flow) {
        Map<String, Integer> uses = new HashMap<>();
        List<String> stores = new ArrayList<>();
        for (Stage.Keyed keyed : flow.keyed()) {
            int use = uses.merge(keyed.plan().fingerprint(), 1, Integer::sum);
            stores.add(keyed.plan().fingerprint() + (use == 1 ? "" : "-" + use));
        }
        return stores;
    }

    /** Refuses to go on past a step's topic that no step reads now: its state, and records on their way, would be lost. */
    static void checkNothingIsLeft(Set<String> topics, String group, Flow flow, List<String> discarded) {
        Pattern own = Pattern.compile(Pattern.quote(group)
                + "-(((?:aggregate|count|join|deduplicate)-\\p{XDigit}{12})(-\\d+)?)" + REPARTITION);
        for (String topic : new TreeSet<>(topics)) {
            Matcher name = own.matcher(topic);
            if (name.matches()
                    && !discarded.contains(name.group(2))
                    && !storesOf(flow).contains(name.group(1))) {
                throw new StateException("the topic " + topic
                        + " is that of a step which has been changed or removed since. Put the step back as it was. Or go on without its state, with discard-state: ["
                        + name.group(2) + "] at the top of the pipeline");
            }
        }
    }

    /**
     * The partition for a key.
     *
     * @param from for a record without one, the partition that it is in, so that such records keep their order
     */
    int partitionOf(byte @Nullable [] key, int from) {
        if (plan().partitioning().single()) {
            return 0;
        }
        return (key == null ? from : Utils.toPositive(Utils.murmur2(key))) % partitions;
    }
}
