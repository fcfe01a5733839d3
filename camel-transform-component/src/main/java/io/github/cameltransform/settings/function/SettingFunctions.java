package io.github.cameltransform.settings.function;

import io.github.cameltransform.expression.CallRules;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.Functions;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions that only settings have, and how they are called. Their failures never quote an argument. */
public final class SettingFunctions {
    /** What StreamSets gives for a fact that nobody has set. */
    static final String UNDEFINED = "UNDEFINED";

    private static final CallRules RULES = new Rules();

    private SettingFunctions() {}

    /** The given functions, and these. */
    public static Functions addedTo(Functions others, Surroundings surroundings) {
        Functions functions = others;
        for (Object subject : List.of(
                new Base64Functions(),
                new StrFunctions(),
                new ListFunctions(),
                new MapFunctions(),
                new MathFunctions(),
                new FileFunctions(),
                new TimeFunctions(surroundings),
                new PipelineFunctions(surroundings),
                new JobFunctions(surroundings),
                new BatchFunctions(surroundings),
                new CredentialFunctions(surroundings),
                new RuntimeFunctions(surroundings),
                new SdcFunctions(surroundings),
                new UuidFunctions())) {
            functions = functions.plus(subject, RULES);
        }
        return functions;
    }

    /** These alone, for the reference. They are part of no load, and so must not be called. */
    @SuppressWarnings("NullAway")
    public static Functions declarations() {
        return addedTo(Functions.builtIn(List.of(), RULES), null);
    }

    static TransformException refusal(String reason) {
        return new TransformException(ErrorCode.BAD_ARGUMENT, reason);
    }

    private static final class Rules implements CallRules {
        /** What EL makes of null for a parameter of each type. */
        private static final Map<Class<?>, Object> FOR_NULL = Map.of(
                String.class,
                "",
                Pattern.class,
                "",
                byte[].class,
                "",
                int.class,
                0,
                long.class,
                0L,
                boolean.class,
                false,
                List.class,
                List.of(),
                Map.class,
                Struct.empty());

        @Override
        public String name(Method method) {
            String subject = method.getDeclaringClass().getSimpleName().replace("Functions", "");
            return subject.toLowerCase(Locale.ROOT) + ":" + method.getName();
        }

        @Override
        public Evaluator argument(Evaluator given, Class<?> type, boolean nullable, String description) {
            Object forNull = FOR_NULL.get(type);
            Evaluator orEmpty = new Evaluator() {
                @Override
                public @Nullable Object evaluate(TransformRecord record, @Nullable Object element) {
                    Object value = given.evaluate(record, element);
                    return value == null ? forNull : value;
                }
            };
            return CallRules.super.argument(orEmpty.folded(given), type, nullable, description);
        }

        @Override
        public TransformException explain(String function, Throwable cause) {
            // The exception's own message would quote the argument.
            return refusal(
                    function + " cannot use its arguments: " + cause.getClass().getSimpleName());
        }
    }
}
