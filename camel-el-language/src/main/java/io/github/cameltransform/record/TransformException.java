package io.github.cameltransform.record;

import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One record failed. The message names the step, the field and the cause, and describes data without quoting it. */
public final class TransformException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;
    private final String reason;
    private @Nullable String step;
    private @Nullable String target;
    private @Nullable String operand;
    private long line;

    public TransformException(ErrorCode code, String reason) {
        this(code, reason, null);
    }

    public TransformException(ErrorCode code, String reason, @Nullable Throwable cause) {
        // No stack trace: the fault lies in the data, and bad records must stay cheap.
        super(null, cause, true, false);
        this.code = code;
        this.reason = reason;
    }

    /** Notes the step that was running. */
    public TransformException inStep(String name) {
        step = name;
        return this;
    }

    /** Notes the line of its message on which the row starts. */
    public TransformException atLine(long number) {
        line = number;
        return this;
    }

    /** Notes the field that was being written. */
    public TransformException writing(String field) {
        target = field;
        return this;
    }

    /** Puts the name of what holds it in front of the field that was being written. */
    public TransformException within(String outer) {
        return writing(target == null ? outer : outer + (target.startsWith("[") ? "" : ".") + target);
    }

    /** Notes the field whose content was at fault. The first, innermost note stands. */
    public TransformException reading(@Nullable String field) {
        if (operand == null) {
            operand = field;
        }
        return this;
    }

    public ErrorCode code() {
        return code;
    }

    public @Nullable String step() {
        return step;
    }

    /** The field being written or, in a condition, the field being read. */
    public @Nullable String field() {
        return target != null ? target : operand;
    }

    public String reason() {
        return operand == null || operand.equals(field()) ? reason : reason + " (in " + operand + ")";
    }

    @Override
    public String getMessage() {
        StringJoiner place = new StringJoiner(", ", "", ": ").setEmptyValue("");
        if (line > 0) {
            place.add("line " + line);
        }
        if (step != null) {
            place.add("step \"" + step + "\"");
        }
        if (field() != null) {
            place.add("field " + field());
        }
        return place + reason() + " [" + code + "]";
    }
}
