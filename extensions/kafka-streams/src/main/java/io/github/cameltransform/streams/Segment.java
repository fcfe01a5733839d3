package io.github.cameltransform.streams;

import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Stage;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a flow that one task runs: those from one keyed step, or from the input, up to the next.
 *
 * @param stages without the keyed ones
 * @param right whether it only brings a join its right input
 */
record Segment(
        @Nullable Station from,
        List<Stage> stages,
        @Nullable Station to,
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
                segments.add(new Segment(null, List.of(), to, true));
            }
            segments.add(new Segment(from, List.copyOf(stages), to, false));
            stages.clear();
            from = to;
        }
        segments.add(new Segment(from, stages, null, false));
        return segments;
    }
}
