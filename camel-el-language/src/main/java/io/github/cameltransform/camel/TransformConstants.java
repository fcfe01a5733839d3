package io.github.cameltransform.camel;

import io.github.cameltransform.record.TransformException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.Message;
import org.apache.camel.util.ObjectHelper;
import org.jspecify.annotations.Nullable;

/** The names under which a route learns what happened to a record. */
public final class TransformConstants {
    /** An exchange property, true when the record was dropped, skipped or sent to the dead letters. */
    public static final String DROPPED = "CamelTransformDropped";

    /** A header of a keyed step's result, which is the same if that result is sent again. */
    public static final String RESULT_ID = "CamelTransformResultId";

    /** A header of a row: the line of its message on which it starts, counted from 1. */
    public static final String LINE = "CamelTransformLine";

    /** This and the next three are exchange properties of a failed record, and headers of a dead letter. */
    public static final String ERROR_CODE = "CamelTransformErrorCode";

    public static final String ERROR_STEP = "CamelTransformErrorStep";
    public static final String ERROR_FIELD = "CamelTransformErrorField";
    public static final String ERROR_REASON = "CamelTransformErrorReason";

    /** A header of a dead letter: its topic, partition and offset, or its file and line. */
    public static final String ERROR_ORIGIN = "CamelTransformErrorOrigin";

    public static final List<String> ERROR_NAMES =
            List.of(ERROR_CODE, ERROR_STEP, ERROR_FIELD, ERROR_REASON, ERROR_ORIGIN);

    private TransformConstants() {}

    /** What is known of a failure, under the names above. */
    public static Map<String, Object> describe(TransformException failure) {
        List<@Nullable String> values =
                Arrays.asList(failure.code().toString(), failure.step(), failure.field(), failure.reason());
        Map<String, Object> known = new LinkedHashMap<>();
        for (int index = 0; index < values.size(); index++) {
            String value = values.get(index);
            if (value != null) {
                known.put(ERROR_NAMES.get(index), value);
            }
        }
        return known;
    }

    /** The headers of a dead letter, whatever its message failed with. */
    public static Map<String, Object> describe(Exception thrown, Message message) {
        TransformException failure = ObjectHelper.getException(TransformException.class, thrown);
        Map<String, Object> known =
                failure != null ? describe(failure) : new LinkedHashMap<>(Map.of(ERROR_REASON, thrown.toString()));
        String origin = KafkaHeaders.origin(message);
        if (origin != null) {
            known.put(ERROR_ORIGIN, origin);
        }
        return known;
    }
}
