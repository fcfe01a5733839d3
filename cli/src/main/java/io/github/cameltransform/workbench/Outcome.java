package io.github.cameltransform.workbench;

import java.time.Duration;
import java.util.List;

/**
 * How a test case, or a file whose cases cannot be read, has ended. Its text has been through a {@link Display}.
 *
 * @param lines why it has not passed
 */
public record Outcome(String file, int line, String name, Kind kind, List<Line> lines, Duration time) {
    public enum Kind {
        PASSED,
        FAILED,
        /** It could not run, as the test or the pipeline is wrong. */
        BROKEN
    }

    public static long count(List<Outcome> outcomes, Kind kind) {
        return outcomes.stream().filter(outcome -> outcome.kind == kind).count();
    }
}
