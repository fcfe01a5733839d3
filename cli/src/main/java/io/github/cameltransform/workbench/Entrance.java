package io.github.cameltransform.workbench;

import io.github.cameltransform.format.RowFormat;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.settings.Address;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A way into a flow: its input, or the right input of a join in it.
 *
 * @param topic null, if the input is no topic
 * @param fed whether another flow has it as its output
 */
public record Entrance(Flow flow, @Nullable String topic, boolean right, boolean fed) {
    /** All of a pipeline's, in the order of its steps. */
    public static List<Entrance> of(Pipeline pipeline) {
        List<Entrance> all = new ArrayList<>();
        for (Flow flow : pipeline.flows()) {
            all.add(new Entrance(flow, Address.topicName(flow.input()), false, false));
            flow.joinedTopics().forEach(topic -> all.add(new Entrance(flow, topic, true, false)));
        }
        all.replaceAll(entrance -> new Entrance(
                entrance.flow,
                entrance.topic,
                entrance.right,
                pipeline.flows().stream()
                        .anyMatch(other -> !other.equals(entrance.flow) && entrance.reads(other.output()))));
        return all;
    }

    boolean reads(@Nullable Address address) {
        String name = Address.topicName(address);
        return name != null ? readsTopic(name) : !right && address != null && address.isSameAs(flow.input());
    }

    /** A URI may name several. */
    boolean readsTopic(String name) {
        return topic != null && List.of(topic.split(",", -1)).contains(name);
    }

    /** How its messages hold rows; null, if each is one record. */
    public @Nullable RowFormat rows() {
        return right ? null : flow.rows();
    }

    /** The stored values of its records, if they are written in the pipeline. */
    public @Nullable List<?> values() {
        return right || flow.input() == null ? null : flow.input().values();
    }
}
