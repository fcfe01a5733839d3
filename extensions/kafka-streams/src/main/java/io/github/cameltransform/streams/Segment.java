package io.github.cameltransform.streams;

import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Stage;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a flow that one task runs: those from one keyed step, or from the input, up to the next.
 *
 * @param stages without the keyed ones
 * @param earlier the topics of the keyed steps before its own
 * @param right whether it only brings a join its right input
 */
record Segment(
        @Nullable Station from,
        List<Stage> stages,
        @Nullable Station to,
        Set<String> earlier,
        boolean right) {
    static List<Segment> of(Flow flow, List<Station> stations) {
        List<Segment> segments = new ArrayList<>();
        List<Stage> stages = new ArrayList<>();
        Iterator<Station> next = stations.iterator();
        Station from = null;
        for (Stage stage : flow.stages()) {
            if (stage.keyed() == null) {
                stages.add(stage);
                continue;
            }
            Station to = next.next();
            if (to.plan().joined() != null) {
                segments.add(new Segment(null, List.of(), to, Set.of(), true));
            }
            segments.add(new Segment(from, List.copyOf(stages), to, topicsBefore(from, stations), false));
            stages.clear();
            from = to;
        }
        segments.add(new Segment(from, stages, null, topicsBefore(from, stations), false));
        return segments;
    }

    private static Set<String> topicsBefore(@Nullable Station station, List<Station> stations) {
        return stations.stream()
                .limit(station == null ? 0 : stations.indexOf(station))
                .map(Station::topic)
                .collect(Collectors.toSet());
    }
}
