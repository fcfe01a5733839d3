package io.github.cameltransform.expression;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import java.lang.reflect.Method;

/** What a language calls its functions, and how it hands them their arguments. */
public interface CallRules {
    /** The name that users write for a method, such as {@code fn:concat}. */
    String name(Method method);

    /** The node that converts an argument to its parameter's type. It throws if it is a constant, and wrong. */
    default Evaluator argument(Evaluator given, Class<?> type, boolean nullable, String description) {
        return Argument.of(given, type, nullable, description, false);
    }

    /** Whether null for a parameter that is not {@code Nullable} makes the result null, with no call. */
    default boolean isNullForNull() {
        return false;
    }

    /** The failure for an exception that a function did not explain itself. */
    default TransformException explain(String function, Throwable cause) {
        return new TransformException(ErrorCode.EXPRESSION_FAILED, function + " threw " + cause, cause);
    }
}
