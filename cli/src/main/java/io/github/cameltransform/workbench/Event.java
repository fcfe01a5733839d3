package io.github.cameltransform.workbench;

import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import org.jspecify.annotations.Nullable;

/** What happens in a trial. A record may point into a buffer that is filled again, so look at it now and do not keep it. */
public sealed interface Event {
    /**
     * A record comes in.
     *
     * @param place where it is from, such as a file and a line
     * @param record null if it cannot be read; its failure follows
     */
    record Given(Entrance entrance, String place, @Nullable TransformRecord record) implements Event {}

    /** A result of one flow comes to another. */
    record Forwarded(Entrance entrance, TransformRecord record) implements Event {}

    /** A record gets to a step, whose condition has not been asked yet. */
    record Reached(Stage stage, TransformRecord record) implements Event {}

    /** The step's condition is false. */
    record Skipped(Stage stage) implements Event {}

    record Applied(Stage stage, TransformRecord before, TransformRecord after) implements Event {}

    record Dropped(Stage stage) implements Event {}

    /** The record has gone into a group, a count or a join. */
    record Held(Stage stage) implements Event {}

    /** A group, a count or a pair goes on as a record of its own. */
    record Released(Stage stage, TransformRecord record) implements Event {}

    /** A record fails. The policy says what a real run would do about it; a trial always goes on. */
    record Failed(Stage stage, TransformException cause, ErrorPolicy policy) implements Event {}

    /**
     * A record leaves its flow.
     *
     * @param destination a topic or a URI; null if the pipeline names none
     * @param last whether no step of the pipeline reads it there
     */
    record Delivered(TransformRecord record, @Nullable String destination, boolean last) implements Event {}

    /** No more records come. What follows was held until now. */
    record Ended() implements Event {}
}
