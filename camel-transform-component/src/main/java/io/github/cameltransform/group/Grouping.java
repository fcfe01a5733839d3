package io.github.cameltransform.group;

import io.github.cameltransform.record.TransformRecord;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How records are grouped and summed up. A method that fails has left the group as it was. */
public interface Grouping {
    /**
     * A record that belongs to a group.
     *
     * @param key as {@link GroupKeys} spells it
     */
    record Member(String key, Function<Group, @Nullable TransformRecord> joining) {
        /** Joins its group. If that completes the group, this is the result, and the group is not to be saved. */
        public @Nullable TransformRecord join(Group group) {
            return joining.apply(group);
        }
    }

    /**
     * Null, if the record is to be ignored.
     *
     * @param knownKey what {@link #keyOf} gave for it, if that was asked
     */
    @Nullable
    Member admit(TransformRecord record, @Nullable String knownKey);

    default @Nullable String keyOf(TransformRecord record) {
        Member member = admit(record, null);
        return member == null ? null : member.key;
    }

    /** The result of a group that is not complete: it has been idle, or the input has ended. */
    TransformRecord release(Group group);

    /** Whether a group is the records as they came, so that another script could finish it. */
    default boolean keepsMessages() {
        return false;
    }

    /** Before a stop: puts any state of its own into its smallest form. */
    default void settle() {}
}
