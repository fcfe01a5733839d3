package io.github.cameltransform.javascript;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.step.RowScripts;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** The scripts of one columns step. Each gets a row of its own, with only the columns that its text can reach. */
final class RowProgram implements RowScripts {
    private static final Source ROWS = Sandbox.resource("rows.js");
    private static final Pattern USE_OF_ROW = Pattern.compile(
            "\\b(?:arguments|eval)\\b|\\\\u|\\brow\\b(?:\\s*+\\.\\s*+([\\w$]++)(?![^\\x00-\\x7F])|\\s*+\\[\\s*+(['\"])([^'\"\\\\]*+)\\2\\s*+])?");
    private static final String TIME_MARK = ScriptValues.MARKER + "T";
    private static final int EXACT_BITS = 53;

    private final List<String> names;
    private final List<Kind> kinds;
    private final Duration limit;
    private final Sandboxes sandboxes = new Sandboxes();

    RowProgram(Map<String, Kind> columns, Duration limit) {
        names = List.copyOf(columns.keySet());
        kinds = List.copyOf(columns.values());
        this.limit = limit;
    }

    @Override
    public Script compile(SourceText source) {
        int[] used = usedBy(source.text());
        Source caller = caller(used);
        Sandboxes.Call call = sandboxes.compile(
                source,
                List.of("row"),
                limit,
                (sandbox, script) -> sandbox.evaluate(caller)
                        .execute(sandbox.evaluate(ROWS).execute(sandbox.values, ScriptValues.MARKER), script));
        return row -> {
            @Nullable Object[] arguments = new Object[used.length];
            for (int index = 0; index < used.length; index++) {
                Object value = row[used[index]];
                arguments[index] = value == null ? null : argument(value, kinds.get(used[index]));
            }
            Object result = call.use(function -> {
                Value given = function.execute(arguments);
                return given.isString() ? given.asString() : (Object) given.asDouble();
            });
            return result instanceof String json
                    ? withTimes(ScriptValues.fromScript(json), json.contains(TIME_MARK))
                    : time((Double) result);
        };
    }

    @Override
    public List<SourceText> namesIn(SourceText source) {
        return USE_OF_ROW
                .matcher(source.text())
                .results()
                .filter(use -> use.group(1) != null || use.group(3) != null)
                // A method, such as hasOwnProperty.
                .filter(use -> !source.text().startsWith("(", use.end()))
                .map(use -> {
                    int name = use.group(1) != null ? 1 : 3;
                    return source.part(use.start(name), use.end(name));
                })
                .toList();
    }

    /** The columns that the text names; all of them, if it does anything else with the row. */
    private int[] usedBy(String text) {
        int[] named = USE_OF_ROW
                .matcher(text)
                .results()
                .mapToInt(use -> use.group(1) == null && use.group(3) == null
                        ? -1
                        : names.indexOf(requireNonNullElse(use.group(1), use.group(3))))
                .distinct()
                .toArray();
        return IntStream.of(named).anyMatch(place -> place < 0)
                ? IntStream.range(0, names.size()).toArray()
                : named;
    }

    /** What it gives is a Date as its milliseconds, and all else as JSON text. */
    private Source caller(int[] used) {
        StringJoiner parameters = new StringJoiner(", ");
        StringJoiner members = new StringJoiner(", ");
        for (int place : used) {
            String parameter = "column" + place;
            String name = Json.text(names.get(place));
            parameters.add(parameter);
            // As a plain key, __proto__ would set the prototype.
            members.add((name.contains("__proto__") ? "[" + name + "]" : name) + ": "
                    + switch (kinds.get(place)) {
                        case PLAIN -> parameter;
                        case WIDE_INTEGER -> "integer(" + parameter + ")";
                        case TIME -> "time(" + parameter + ")";
                        case NESTED -> "nested(" + parameter + ")";
                    });
        }
        return Sandbox.source("caller", """
        ({integer, time, nested, write}, script, Time = Date) => (%s) => {
          const result = script({%s});
          return result instanceof Time ? result.getTime() : write(result);
        }""".formatted(parameters, members));
    }

    private static Object argument(Object value, Kind kind) {
        return switch (kind) {
            case PLAIN -> value instanceof Long whole ? (Object) whole.doubleValue() : value;
            case WIDE_INTEGER -> isWide(value) ? value.toString() : (Object) ((Number) value).doubleValue();
            case TIME -> (double) ((Instant) value).toEpochMilli();
            case NESTED ->
                Json.text(mapped(
                        value,
                        leaf -> leaf instanceof Instant time
                                ? TIME_MARK + time.toEpochMilli()
                                : isWide(leaf) ? ScriptValues.MARKER + leaf : leaf));
        };
    }

    private static Instant time(double millis) {
        if (Double.isNaN(millis)) {
            throw new TransformException(ErrorCode.SCRIPT_FAILED, "the script gives an Invalid Date");
        }
        return Instant.ofEpochMilli((long) millis);
    }

    private static boolean isWide(Object value) {
        return value instanceof BigInteger
                || (value instanceof Long whole && (whole > 1L << EXACT_BITS || whole < -(1L << EXACT_BITS)));
    }

    private static @Nullable Object withTimes(@Nullable Object value, boolean hasAny) {
        return !hasAny
                ? value
                : mapped(
                        value,
                        leaf -> leaf instanceof String text && text.startsWith(TIME_MARK)
                                ? Instant.ofEpochMilli(Long.parseLong(text.substring(TIME_MARK.length())))
                                : leaf);
    }

    private static @Nullable Object mapped(@Nullable Object value, UnaryOperator<Object> leaves) {
        if (value instanceof Struct struct) {
            Map<String, @Nullable Object> members = new LinkedHashMap<>(struct);
            members.replaceAll((name, member) -> mapped(member, leaves));
            return Struct.of(members);
        }
        if (value instanceof List<?> list) {
            List<@Nullable Object> elements = new ArrayList<>(list);
            elements.replaceAll(element -> mapped(element, leaves));
            return elements;
        }
        return value == null ? null : leaves.apply(value);
    }
}
