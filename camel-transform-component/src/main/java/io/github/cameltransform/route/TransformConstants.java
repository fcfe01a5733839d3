package io.github.cameltransform.route;

import io.github.cameltransform.record.TransformException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names under which a route learns what happened to a record. */
public final class TransformConstants {
    /** An exchange property, true when the record was dropped, skipped or sent to the dead letters. */
    public static final String DROPPED = "CamelTransformDropped";

    /** This and the next three are exchange properties of a failed record, and headers of a dead letter. */
    public static final String ERROR_CODE = "CamelTransformErrorCode";

    public static final String ERROR_STEP = "CamelTransformErrorStep";
    public static final String ERROR_FIELD = "CamelTransformErrorField";
    public static final String ERROR_REASON = "CamelTransformErrorReason";

    static final List<String> ERROR_NAMES = List.of(ERROR_CODE, ERROR_STEP, ERROR_FIELD, ERROR_REASON);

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
}
