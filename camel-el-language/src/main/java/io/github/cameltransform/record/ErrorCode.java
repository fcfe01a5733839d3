package io.github.cameltransform.record;

import java.util.Locale;

/** Why a record failed. The text of a code is stable, so routes can act on it. */
public enum ErrorCode {
    BROKEN_JSON,
    BROKEN_AVRO,
    UNREADABLE,
    BAD_ENVELOPE,
    BAD_ROW,
    NOT_STRUCTURED,
    BAD_CONVERSION,
    OUT_OF_RANGE,
    DIVISION_BY_ZERO,
    BAD_ARGUMENT,
    BAD_INDEX,
    BAD_TOPIC,
    NULL_REQUIRED,
    NAME_CLASH,
    EXPRESSION_FAILED,
    SCRIPT_FAILED,
    CALL_FAILED,
    BAD_REPLY,
    TIME_LIMIT,
    OVER_LIMIT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
