package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.FunctionDeclaration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Seeded expressions that reach every operator, cast and function with operands of every type. */
final class Expressions {
    private static final List<String> OPERATORS =
            List.of("+", "-", "*", "/", "%", "div", "||", "&", "<<", ">>>", "=", "<", "<=>", "AND", "LIKE");
    private static final List<String> TYPES = List.of(
            "BOOLEAN",
            "TINYINT",
            "INT",
            "BIGINT",
            "DECIMAL(6,2)",
            "DECIMAL(38,10)",
            "FLOAT",
            "DOUBLE",
            "STRING",
            "BINARY",
            "DATE",
            "TIMESTAMP",
            "TIMESTAMP_NTZ",
            "INTERVAL YEAR",
            "INTERVAL DAY TO MINUTE",
            "INTERVAL SECOND",
            "ARRAY<TINYINT>",
            "MAP<STRING, STRING>",
            "STRUCT<x: DOUBLE, y: STRING>");
    private static final Map<Class<?>, String> KINDS = Map.ofEntries(
            Map.entry(String.class, "text"),
            Map.entry(int.class, "whole"),
            Map.entry(Integer.class, "whole"),
            Map.entry(long.class, "whole"),
            Map.entry(double.class, "fraction"),
            Map.entry(Number.class, "fraction"),
            Map.entry(boolean.class, "boolean"),
            Map.entry(byte[].class, "binary"),
            Map.entry(LocalDate.class, "time"),
            Map.entry(Instant.class, "time"),
            Map.entry(List.class, "array"),
            Map.entry(Mapping.class, "map"),
            Map.entry(Pattern.class, "regex"),
            Map.entry(ZoneId.class, "zone"),
            Map.entry(DatePattern.class, "pattern"));

    /** These would build gigabytes in Spark from a large count. */
    private static final Pattern BUILDS = Pattern.compile(
            "(repeat|space|[lr]pad|array_repeat|array_insert|sequence|format_number|b?round|ceil|ceiling|floor)\\(.*(21474836|big|huge|1e20|9999999).*");

    private final Map<String, List<String>> operands = new LinkedHashMap<>();
    private final List<String> valueKinds;
    private final Random random;

    Expressions(long seed) throws IOException {
        random = new Random(seed);
        for (String line : lines("operands.txt")) {
            String[] kindAndOperands = line.split(" ", 2);
            operands.put(kindAndOperands[0], List.of(kindAndOperands[1].split(" ; ", -1)));
        }
        valueKinds = operands.keySet().stream()
                .takeWhile(kind -> !kind.equals("regex"))
                .toList();
    }

    static List<String> lines(String resource) throws IOException {
        return Files.readAllLines(Path.of("src/test/resources", resource)).stream()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    Set<String> generate() {
        Set<String> expressions = new LinkedHashSet<>();
        for (String kind : valueKinds) {
            for (String operand : operands.get(kind)) {
                TYPES.forEach(type -> expressions.add(
                        (random.nextInt(5) == 0 ? "TRY_CAST(" : "CAST(") + operand + " AS " + type + ")"));
            }
        }
        for (String operator : OPERATORS) {
            for (int count = 0; count < 300; count++) {
                // The first kinds are those that most operators take.
                List<String> kinds = valueKinds.subList(0, count % 3 == 0 ? valueKinds.size() : 5);
                expressions.add("(" + operand(pick(kinds)) + ") " + operator + " (" + operand(pick(kinds)) + ")");
            }
        }
        for (FunctionDeclaration function : SqlFunctions.ALL.all()) {
            for (int count = 0; count < 70 && function.subject() != ClockFunctions.class; count++) {
                expressions.add(call(function));
            }
        }
        expressions.removeIf(expression -> BUILDS.matcher(expression).matches());
        return expressions;
    }

    private String call(FunctionDeclaration function) {
        int count = pick(IntStream.rangeClosed(0, 7)
                .filter(function::accepts)
                .limit(4)
                .boxed()
                .toList());
        StringJoiner call = new StringJoiner(", ", pick(function.names()) + "(", ")");
        String usual = pick(valueKinds.subList(0, random.nextBoolean() ? 3 : valueKinds.size()));
        for (int index = 0; index < count; index++) {
            Class<?> type = function.parameterType(index);
            call.add(
                    type.getEnclosingClass() == Lambda.class
                            ? lambda(type)
                            : operand(random.nextInt(7) == 0 ? pick(valueKinds) : KINDS.getOrDefault(type, usual)));
        }
        return call.toString();
    }

    private String lambda(Class<?> type) {
        List<String> bodies = List.of(
                "x",
                "x + y",
                "x > y",
                "x IS NULL",
                "concat(x, y)",
                "coalesce(y, x)",
                "array(y)",
                "x = " + operand("whole"));
        return type == Lambda.One.class
                ? "x -> " + pick(bodies).replaceAll("\\by\\b", "2")
                : (type == Lambda.Three.class ? "(k, x, y) -> " : "(x, y) -> ") + pick(bodies);
    }

    private String operand(String kind) {
        return pick(operands.get(kind));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
