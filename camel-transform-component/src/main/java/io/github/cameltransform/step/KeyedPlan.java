package io.github.cameltransform.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.group.Grouping;
import io.github.cameltransform.group.JoinWindow;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.state.KeyedState;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a keyed step compiles to. An engine opens it on state, and runs the step that it gets.
 *
 * @param fingerprint changes when state that the step has saved would mean something else
 * @param aggregates whether its results belong to no one record
 * @param joined the topic that is its second input, if it has one
 */
public record KeyedPlan(
        String fingerprint,
        boolean aggregates,
        @Nullable SourceText joined,
        Partitioning partitioning,
        Function<Engine, Step> opener)
        implements Step {
    /** What an engine does for one keyed step. */
    public interface Engine {
        KeyedState table(String name);

        /** A table whose keys are gone when their deadline has come. */
        KeyedState expiringTable(String name);

        /** Like {@link #expiringTable}, for what need not outlive a change of the step. */
        KeyedState notes(String name);

        /** Before any table is opened: takes over the messages of the step with that fingerprint, and drops its other state. */
        void adopt(String fingerprint);

        /** The step that adds each record to its group, and gives the result of one that is complete. */
        Step aggregator(Grouping grouping, @Nullable Duration timeout);

        /** The step that takes the records of the left input. The engine sees to the right one, and to the results. */
        Step joiner(JoinWindow.Rules rules);

        /** Whether other keys of this step are elsewhere. */
        default boolean isSpread() {
            return false;
        }

        /** The key by which the record was sent here, if it was. An expression such as one of the time might give another now. */
        default @Nullable String knownKey() {
            return null;
        }

        /** Whether the input is known to end, so that a step may keep its results until then. */
        boolean isFinite();

        /** Has the results of a step that keeps its records fetched at the end of the input. */
        void atEnd(Supplier<Iterator<TransformRecord>> results);

        /** Names the result that the step is about to give. The same name must always mean the same result. */
        void identify(String result);
    }

    static String fingerprint(String kind, List<String> settings) {
        // Short enough for a user to copy from a message.
        return kind + "-"
                + UUID.nameUUIDFromBytes(Json.text(settings).getBytes(UTF_8))
                        .toString()
                        .replace("-", "")
                        .substring(20);
    }

    @Override
    public TransformRecord apply(TransformRecord record) {
        throw new IllegalStateException("A keyed step must be opened on its state first");
    }
}
