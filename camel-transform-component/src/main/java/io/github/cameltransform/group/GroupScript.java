package io.github.cameltransform.group;

import io.github.cameltransform.record.Struct;
import io.github.cameltransform.state.KeyedState;
import org.jspecify.annotations.Nullable;

/** A running aggregation script. Its top-level variables rest in keyed state, and are undone with it. */
public interface GroupScript {
    /** A checked script. */
    interface Compiled {
        /** Starts it. One that is spread has other groups in other contexts, so a change of its variables is refused. */
        GroupScript start(KeyedState variables, boolean spread);

        /** Whether its text shows anything at the top level that could change. */
        default boolean keepsData() {
            return true;
        }
    }

    /** A message that has been through {@code getGroupKey}. */
    interface Admitted {
        @Nullable
        Object key();

        /**
         * Gives the message to {@code canRelease} or {@code partialAggregate}.
         *
         * @param rewritten what {@link Kept#rewritten} last gave for this group; empty if nothing
         */
        Outcome join(Group group, String rewritten);
    }

    sealed interface Outcome {}

    /** The group is complete.  */
    record Released(@Nullable Object body, Struct attributes) implements Outcome {}

    /**
     * The group stays open.
     *
     * @param item to be added to it, if any
     * @param rewritten the whole list in place of the items, if the script has changed it
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Kept(byte @Nullable [] item, @Nullable String rewritten) implements Outcome {}

    /** Calls {@code getGroupKey}, with a body that is a stored value. */
    Admitted admit(@Nullable Object body, Struct attributes);

    /** Calls {@code aggregate} or {@code getAggregation}. */
    Released release(Group group, String rewritten);

    /** Saves the variables in their smallest form: as nothing, if they are as the script sets them at its start. */
    void settle();
}
