package io.github.cameltransform.expression;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.HostValues;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One function, as its method declares it. Checks, calls and the reference all derive from this. */
public final class FunctionDeclaration {
    private final Method method;
    private final @Nullable Object library;
    private final CallRules rules;
    private final @Nullable HostValues host;
    private final List<String> names;

    FunctionDeclaration(Method method, @Nullable Object library, CallRules rules, @Nullable HostValues host) {
        this.method = method;
        this.library = library;
        this.rules = rules;
        this.host = host;
        String[] written = requireNonNull(method.getAnnotation(Fn.class)).names();
        this.names = written.length > 0 ? List.of(written) : List.of(rules.name(method));
        method.trySetAccessible();
        for (int index = 0; host != null && index < method.getParameterCount(); index++) {
            if (!Argument.isSupported(parameterType(index))) {
                throw new IllegalArgumentException(name() + " in " + subject().getName() + " has a parameter of type "
                        + parameterType(index).getName() + ", which no value converts to");
            }
        }
    }

    public String name() {
        return names.get(0);
    }

    /** Its name, and then the others that it goes by. */
    public List<String> names() {
        return names;
    }

    public Class<?> resultType() {
        return method.getReturnType();
    }

    public Class<?> subject() {
        return method.getDeclaringClass();
    }

    public Fn declaration() {
        return requireNonNull(method.getAnnotation(Fn.class));
    }

    /** Such as {@code fn:concat(parts...)}. */
    public String signature() {
        return Arrays.stream(method.getParameters())
                .map(FunctionDeclaration::label)
                .collect(Collectors.joining(", ", name() + "(", ")"));
    }

    private static String label(Parameter parameter) {
        Omitted omitted = parameter.getAnnotation(Omitted.class);
        if (omitted == null) {
            return parameter.getName() + (parameter.isVarArgs() ? "..." : "");
        }
        return "[" + parameter.getName() + (omitted.value().equals("null") ? "" : " = " + omitted.value()) + "]";
    }

    public boolean accepts(int arguments) {
        return arguments >= requiredParameters() && (method.isVarArgs() || arguments <= fixedParameters());
    }

    public String arity() {
        String least = requiredParameters() < fixedParameters() ? requiredParameters() + " to " : "";
        return (method.isVarArgs() ? "at least " : least) + Values.count(fixedParameters(), "argument");
    }

    private int requiredParameters() {
        int required = fixedParameters();
        while (required > 0 && parameter(required - 1).isAnnotationPresent(Omitted.class)) {
            required--;
        }
        return required;
    }

    private int fixedParameters() {
        return method.getParameterCount() - (method.isVarArgs() ? 1 : 0);
    }

    /** The Java type that the argument at this index converts to. */
    public Class<?> parameterType(int index) {
        Class<?> type = parameter(index).getType();
        return parameter(index).isVarArgs() ? type.getComponentType() : type;
    }

    private Parameter parameter(int index) {
        return method.getParameters()[Math.min(index, method.getParameterCount() - 1)];
    }

    /**
     * The node that converts one argument.
     *
     * @throws TransformException if it is a constant regular expression or unit, and wrong
     */
    public Evaluator argument(int index, Evaluator given) {
        String description = "argument " + (index + 1) + " of " + name();
        return host == null
                ? rules.argument(given, parameterType(index), isNullable(index), description)
                : Argument.of(given, parameterType(index), isNullable(index), description, true);
    }

    private boolean isNullable(int index) {
        Parameter parameter = parameter(index);
        AnnotatedType type = parameter.getAnnotatedType();
        if (parameter.isVarArgs() && type instanceof AnnotatedArrayType array) {
            type = array.getAnnotatedGenericComponentType();
        }
        return Stream.of(type.getAnnotations(), parameter.getAnnotations())
                .flatMap(Arrays::stream)
                .anyMatch(annotation ->
                        annotation.annotationType().getSimpleName().equals("Nullable"));
    }

    /** The node that calls the function with arguments from {@link #argument}. */
    public Evaluator call(Evaluator[] given) {
        Evaluator[] arguments = Arrays.copyOf(given, Math.max(given.length, fixedParameters()));
        for (int index = given.length; index < arguments.length; index++) {
            Object standIn = Json.parse(requireNonNull(parameter(index).getAnnotation(Omitted.class))
                    .value());
            arguments[index] = standIn == null ? new Constant(null) : argument(index, new Constant(standIn));
        }
        Evaluator call = new Call(arguments, given.length);
        return declaration().pure() ? call.folded(arguments) : call;
    }

    private final class Call extends Evaluator {
        private final Evaluator[] fixed;
        private final Evaluator[] rest;
        private final @Nullable Class<?> restType;

        /** For each argument, whether the result is null if it is. */
        private final boolean[] decisive;

        Call(Evaluator[] arguments, int given) {
            fixed = Arrays.copyOf(arguments, fixedParameters());
            rest = Arrays.copyOfRange(arguments, fixed.length, arguments.length);
            restType = method.isVarArgs() ? parameterType(fixed.length) : null;
            decisive = new boolean[arguments.length];
            for (int index = 0; index < given && rules.isNullForNull(); index++) {
                // An optional parameter is nullable for when it is left out.
                Omitted omitted = parameter(index).getAnnotation(Omitted.class);
                decisive[index] = !isNullable(index)
                        || (omitted != null && omitted.value().equals("null"));
            }
        }

        @Override
        public @Nullable Object evaluate(TransformRecord record, @Nullable Object element) {
            @Nullable Object[] values = new Object[restType == null ? fixed.length : fixed.length + 1];
            for (int index = 0; index < fixed.length; index++) {
                values[index] = fixed[index].evaluate(record, element);
                if (values[index] == null && decisive[index]) {
                    return null;
                }
            }
            if (restType != null) {
                values[fixed.length] = restValues(restType, record, element);
                if (values[fixed.length] == null) {
                    return null;
                }
            }
            try {
                Object result = method.invoke(library, values);
                return host == null ? result : host.read(result);
            } catch (InvocationTargetException wrapper) {
                throw failure(requireNonNull(wrapper.getCause()));
            } catch (IllegalAccessException closed) {
                throw failure(closed);
            }
        }

        private @Nullable Object restValues(Class<?> type, TransformRecord record, @Nullable Object element) {
            Object array = Array.newInstance(type, rest.length);
            for (int index = 0; index < rest.length; index++) {
                Object value = rest[index].evaluate(record, element);
                if (value == null && decisive[fixed.length + index]) {
                    return null;
                } else if (array instanceof Object[] objects) {
                    // Far quicker than the reflective store, which only primitives need.
                    Arrays.fill(objects, index, index + 1, value);
                } else {
                    Array.set(array, index, value);
                }
            }
            return array;
        }

        private TransformException failure(Throwable cause) {
            if (cause instanceof TransformException explained) {
                return explained;
            }
            if (cause instanceof StackOverflowError) {
                return new TransformException(ErrorCode.OVER_LIMIT, name() + " recursed too deeply on this input");
            }
            if (cause instanceof Error fatal) {
                throw fatal;
            }
            return rules.explain(name(), cause);
        }
    }
}
