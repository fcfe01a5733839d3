package io.github.cameltransform.workbench;

import java.util.LinkedHashMap;
import java.util.Map;

/** What all records of a preview did at one step. */
final class StepSummary {
    final Fields before = new Fields();
    final Fields after = new Fields();

    /** How many records left the way here, by where they went: "dropped", "failed", or "to" and a topic. */
    final Map<String, Integer> exits = new LinkedHashMap<>();

    int reached;
    int passed;

    void exit(String where) {
        exits.merge(where, 1, Integer::sum);
    }
}
