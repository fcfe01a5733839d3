package io.github.cameltransform.route;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.record.WallClock;
import io.github.cameltransform.state.FlowState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Releases what no record asks for: groups that are idle, records that have expired, and what keyed steps still hold at the end of the input. */
public final class Releasing {
    private static final int BATCH = 1000;

    private final KeyedRunner runner;
    private final List<KeyedStage> stages;
    private final FlowState state;
    private final boolean flush;
    private final KeyedRunner.Releases releases;

    Releasing(
            KeyedRunner runner,
            List<KeyedStage> stages,
            FlowState state,
            boolean flush,
            KeyedRunner.Releases releases) {
        this.flush = flush;
        this.runner = runner;
        this.stages = stages;
        this.state = state;
        this.releases = releases;
    }

    /**
     * Says how far in time the inputs have come, so that joins can let go of records.
     *
     * @param left for the flow's own input, what every partition has come to, or {@link Long#MIN_VALUE}
     * @param right the same for each right input
     * @return what the results of the last keyed step have come to
     */
    public long advance(long left, ToLongFunction<String> right) {
        long before = left;
        for (KeyedStage keyed : stages) {
            String topic = keyed.joined();
            if (topic != null) {
                keyed.advance(before, right.applyAsLong(topic));
                // A result is as late as the later of its pair, one of which is yet to come.
                before = Math.min(before, right.applyAsLong(topic));
            } else if (keyed.holdsRecords()) {
                // What it releases may have any earlier time, or none.
                before = Long.MIN_VALUE;
            }
        }
        return before;
    }

    /** For when no right input has more records, so that a state which ends with this run need keep no left ones. */
    public void endRightInputs() {
        stages.forEach(KeyedStage::endRightInput);
    }

    /**
     * Releases some idle groups and removes some expired keys, and says whether there may be more. A group that cannot
     * be released stays open for another timeout.
     *
     * @param readingSince since when records could come
     */
    public boolean tick(long readingSince, Consumer<Exception> complaint) {
        return tick(readingSince, BATCH, complaint);
    }

    /** Like {@link #tick(long, Consumer)}, with at most so many groups of each step. */
    public boolean tick(long readingSince, int mostGroups, Consumer<Exception> complaint) {
        long now = WallClock.millis();
        boolean more = state.ledger().purge(now, BATCH);
        for (int index = 0; index < stages.size(); index++) {
            KeyedStage keyed = stages.get(index);
            more |= keyed.expire(BATCH);
            for (String key : keyed.idle(now, readingSince, mostGroups)) {
                KeyedStage.Groups groups = requireNonNull(keyed.groups());
                more = true;
                try {
                    runner.release(index, () -> groups.eip().release(key), null);
                } catch (Exception failure) {
                    groups.open().postpone(key);
                    complaint.accept(failure);
                }
            }
        }
        return more;
    }

    /** The input has ended. Releases what is to be released now, and reports the groups that are still open. */
    public void finish(Consumer<String> report) throws Exception {
        List<TransformException> failures = new ArrayList<>();
        for (int index = 0; index < stages.size(); index++) {
            KeyedStage keyed = stages.get(index);
            failures.addAll(releaseAll(index, keyed.lastResults(), last -> last, releases)
                    .values());
            KeyedStage.Groups groups = keyed.groups();
            if (groups != null && flush) {
                failures.addAll(flush(index, groups));
            }
            long open = groups == null ? 0 : groups.table().size();
            if (open > 0) {
                report.accept(
                        "step \"" + keyed.name + "\": " + Values.count(open, "group") + " still open and not written, "
                                + (state.folder() == null ? "and not saved" : "but saved in " + state.folder())
                                + (flush ? "" : "; --flush or flush-at-end: true releases open groups"));
            }
            while (state.folder() != null && keyed.expire(BATCH)) {
                releases.pause();
            }
        }
        if (!failures.isEmpty()) {
            failures.stream().skip(1).forEach(failures.get(0)::addSuppressed);
            throw failures.get(0);
        }
    }

    private Collection<TransformException> flush(int stage, KeyedStage.Groups groups) throws Exception {
        Map<String, TransformException> stuck = new LinkedHashMap<>();
        while (groups.table().size() > stuck.size()) {
            List<String> keys = new ArrayList<>(groups.table().keys(stuck.size() + 50 * BATCH));
            keys.removeIf(stuck::containsKey);
            // With no origin, as each must be able to fail alone.
            stuck.putAll(releaseAll(stage, keys.iterator(), groups.eip()::release, null));
        }
        return stuck.values();
    }

    /** Gives those that failed, which do not keep the others back. */
    private <T> Map<T, TransformException> releaseAll(
            int stage, Iterator<T> all, Function<T, TransformRecord> released, KeyedRunner.@Nullable Origin origin)
            throws Exception {
        Map<T, TransformException> failures = new LinkedHashMap<>();
        for (int count = 1; all.hasNext(); count++) {
            T next = all.next();
            try {
                runner.release(stage, () -> released.apply(next), origin);
            } catch (TransformException failure) {
                failures.put(next, failure);
            }
            if (count % BATCH == 0 || !all.hasNext()) {
                runner.catchUp();
                releases.pause();
            }
        }
        return failures;
    }
}
