package io.github.cameltransform.expression;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.HostValues;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One function, as its method declares it. Checks, calls and the reference all derive from this. */
public final class FunctionDeclaration {
    private final Method method;
    private final @Nullable Object library;
    private final @Nullable HostValues host;

    FunctionDeclaration(Method method, @Nullable Object library, @Nullable HostValues host) {
        this.method = method;
        this.library = library;
        this.host = host;
        method.trySetAccessible();
        for (int index = 0; host != null && index < method.getParameterCount(); index++) {
            if (!Argument.isSupported(parameterType(index))) {
                throw new IllegalArgumentException("fn:" + name() + " in "
                        + subject().getName()
                        + " has a parameter of type " + parameterType(index).getName()
                        + ", which no value converts to");
            }
        }
    }

    public String name() {
        return method.getName();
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
                .map(parameter -> parameter.getName() + (parameter.isVarArgs() ? "..." : ""))
                .collect(Collectors.joining(", ", "fn:" + name() + "(", ")"));
    }

    public boolean accepts(int arguments) {
        return method.isVarArgs() ? arguments >= fixedParameters() : arguments == fixedParameters();
    }

    public String arity() {
        return (method.isVarArgs() ? "at least " : "") + Values.count(fixedParameters(), "argument");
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
        Parameter parameter = parameter(index);
        AnnotatedType type = parameter.getAnnotatedType();
        if (parameter.isVarArgs() && type instanceof AnnotatedArrayType array) {
            type = array.getAnnotatedGenericComponentType();
        }
        boolean nullable = Stream.of(type.getAnnotations(), parameter.getAnnotations())
                .flatMap(Arrays::stream)
                .anyMatch(annotation ->
                        annotation.annotationType().getSimpleName().equals("Nullable"));
        return Argument.of(
                given, parameterType(index), nullable, "argument " + (index + 1) + " of fn:" + name(), host != null);
    }

    /** The node that calls the function with arguments from {@link #argument}. */
    public Evaluator call(Evaluator[] arguments) {
        Evaluator call = new Call(arguments);
        return declaration().pure() ? call.folded(arguments) : call;
    }

    private final class Call extends Evaluator {
        private final Evaluator[] fixed;
        private final Evaluator[] rest;
        private final @Nullable Class<?> restType;

        Call(Evaluator[] arguments) {
            fixed = Arrays.copyOf(arguments, fixedParameters());
            rest = Arrays.copyOfRange(arguments, fixed.length, arguments.length);
            restType = method.isVarArgs() ? parameterType(fixed.length) : null;
        }

        @Override
        public @Nullable Object evaluate(TransformRecord record, @Nullable Object element) {
            @Nullable Object[] values = evaluateAll(fixed, record, element);
            if (restType != null) {
                values = Arrays.copyOf(values, fixed.length + 1);
                values[fixed.length] = restValues(restType, record, element);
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

        private Object restValues(Class<?> type, TransformRecord record, @Nullable Object element) {
            Object array = Array.newInstance(type, rest.length);
            for (int index = 0; index < rest.length; index++) {
                Object value = rest[index].evaluate(record, element);
                if (array instanceof Object[] objects) {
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
                return new TransformException(
                        ErrorCode.OVER_LIMIT, "fn:" + name() + " recursed too deeply on this input");
            }
            if (cause instanceof Error fatal) {
                throw fatal;
            }
            return new TransformException(ErrorCode.EXPRESSION_FAILED, "fn:" + name() + " threw " + cause, cause);
        }
    }
}
