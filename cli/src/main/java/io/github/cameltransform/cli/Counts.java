package io.github.cameltransform.cli;

import io.github.cameltransform.step.Tally;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What became of the records so far. */
final class Counts implements Tally {
    final LongAdder written = new LongAdder();
    final LongAdder filtered = new LongAdder();
    final LongAdder failed = new LongAdder();

    /** Failed rows that were only reported. */
    final LongAdder unhandled = new LongAdder();

    /** Records that went into groups, less the results that no record from the input stands for. */
    final LongAdder merged = new LongAdder();

    @Override
    public void count(String step, Outcome outcome, @Nullable String releasedBy) {
        LongAdder count = switch (outcome) {
            case PASSED -> written;
            case FILTERED -> filtered;
            case MERGED -> merged;
            case FAILED -> failed;
        };
        count.increment();
        if (releasedBy != null) {
            merged.decrement();
        }
    }

    /** Does the work, says how it ended, and gives the exit code. */
    int report(Runnable work, Console console) {
        try {
            work.run();
        } catch (Stop stop) {
            if (stop.exitCode() != Stop.FAILED) {
                throw stop;
            }
            console.say(stop.text());
            console.say(toString());
            return Stop.FAILED;
        }
        console.say(toString());
        return unhandled.sum() > 0 ? Stop.FAILED : 0;
    }

    @Override
    public String toString() {
        return "read " + (written.sum() + filtered.sum() + failed.sum() + merged.sum()) + ", written " + written
                + ", filtered " + filtered + ", failed " + failed + (merged.sum() > 0 ? ", merged " + merged : "");
    }
}
