package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.FunctionDeclaration;
import io.github.cameltransform.expression.Functions;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

/**
 * Spark's functions. Most work on values. One that takes and gives {@link Term}s is called once, at load, and builds
 * its own node: that is how it evaluates lazily, or sees types and names.
 */
public final class SqlFunctions {
    public static final Functions ALL = Functions.builtIn(
            List.of(
                    ConditionalFunctions.class,
                    CastFunctions.class,
                    StringFunctions.class,
                    SubstringFunctions.class,
                    PatternFunctions.class,
                    FormatFunctions.class,
                    ArithmeticFunctions.class,
                    MathFunctions.class,
                    BitFunctions.class,
                    ClockFunctions.class,
                    DateFunctions.class,
                    DatePartFunctions.class,
                    TimestampFunctions.class,
                    ArrayFunctions.class,
                    ArraySearchFunctions.class,
                    MapAndStructFunctions.class,
                    LambdaFunctions.class,
                    JsonFunctions.class,
                    HashFunctions.class,
                    EncodingFunctions.class,
                    UrlFunctions.class),
            new CallConventions());

    private static final Map<Class<?>, Kind> RESULTS = Map.of(
            String.class,
            Kind.STRING,
            boolean.class,
            Kind.BOOLEAN,
            Boolean.class,
            Kind.BOOLEAN,
            int.class,
            Kind.INT,
            long.class,
            Kind.BIGINT,
            double.class,
            Kind.DOUBLE,
            Double.class,
            Kind.DOUBLE,
            LocalDate.class,
            Kind.DATE,
            Instant.class,
            Kind.TIMESTAMP,
            byte[].class,
            Kind.BINARY);

    private SqlFunctions() {}

    static Term call(String name, Term... arguments) {
        return call(requireNonNull(ALL.find(name)), List.of(arguments));
    }

    /** Throws if an argument is wrong whatever the record. */
    static Term call(FunctionDeclaration function, List<Term> arguments) {
        boolean buildsNode = function.resultType() == Term.class;
        Evaluator[] nodes = new Evaluator[arguments.size()];
        for (int index = 0; index < nodes.length; index++) {
            Term argument = arguments.get(index);
            nodes[index] = function.argument(
                    index,
                    buildsNode && !(argument.node() instanceof Lambda) ? new Constant(argument) : argument.node());
        }
        Evaluator call = function.call(nodes);
        if (buildsNode) {
            return (Term) requireNonNull(call.evaluate(Constant.NO_RECORD));
        }
        Kind result = RESULTS.get(function.resultType());
        return Term.of(call.folded(nodes), result == null ? null : SqlType.plain(result));
    }
}
