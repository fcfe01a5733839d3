package io.github.cameltransform.route;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.settings.Address;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The names of one flow's route and consumer group. A group outlives edits of the pipeline, so it goes by topics and
 * not by a flow's place; and two flows in one group would each miss the records that the other gets.
 *
 * @param repeat what sets this flow apart from an earlier one that reads the same topic, if there is one
 */
record FlowNames(String route, String group, String repeat) {
    static List<FlowNames> of(Pipeline pipeline) {
        List<FlowNames> names = new ArrayList<>();
        Map<String, Integer> readers = new HashMap<>();
        for (Flow flow : pipeline.flows()) {
            String input = requireNonNullElse(Address.topicName(flow.input()), String.valueOf(names.size() + 1));
            int reader = readers.merge(input, 1, Integer::sum);
            String repeat = reader == 1 ? "" : "-" + reader;
            String route = names.isEmpty() ? pipeline.name() : pipeline.name() + "-" + input + repeat;
            // Many files are called pipeline.yaml.
            names.add(new FlowNames(route, pipeline.named() ? route : route + suffix(flow.output()), repeat));
        }
        return names;
    }

    private static String suffix(@Nullable Address output) {
        if (output == null) {
            return "";
        }
        String topic = Address.topicName(output);
        return "-to-"
                + (topic != null
                        ? topic
                        : Integer.toHexString(output.text().split("\\?", 2)[0].hashCode()));
    }
}
