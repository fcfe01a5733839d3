package io.github.cameltransform.cli;

import io.github.cameltransform.step.Tally;
import java.util.concurrent.atomic.LongAdder;

/** What became of the records so far. */
final class Counts implements Tally {
    final LongAdder written = new LongAdder();
    final LongAdder filtered = new LongAdder();
    final LongAdder failed = new LongAdder();

    @Override
    public void count(String step, Outcome outcome) {
        (outcome == Outcome.PASSED ? written : outcome == Outcome.FILTERED ? filtered : failed).increment();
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
        return 0;
    }

    @Override
    public String toString() {
        return "read " + (written.sum() + filtered.sum() + failed.sum()) + ", written " + written + ", filtered "
                + filtered + ", failed " + failed;
    }
}
