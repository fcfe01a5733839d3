package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Evaluator;
import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.Omitted;
import io.github.cameltransform.record.TransformRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class MapAndStructFunctions {
    private static final List<String> ENTRY = List.of("key", "value");

    private MapAndStructFunctions() {}

    /** The term that makes one value of the values of several. */
    static Term gather(List<Term> parts, Function<List<@Nullable Object>, @Nullable Object> make) {
        Evaluator[] nodes = Term.nodes(parts);
        return Term.of(
                new Evaluator() {
                    @Override
                    public @Nullable Object evaluate(TransformRecord record, @Nullable Object frame) {
                        return make.apply(Arrays.asList(evaluateAll(nodes, record, frame)));
                    }
                }.folded(nodes),
                null);
    }

    @Fn(
            doc =
                    "A struct of the arguments. A field is named by AS, after the field that it reads, or else col1, col2 and so on.",
            examples = @Example(expression = "struct(1 AS a, 2)", result = "{\"a\":1,\"col2\":2}"))
    public static Term struct(Term... fields) {
        List<String> names = IntStream.range(0, fields.length)
                .mapToObj(index -> requireNonNullElse(fields[index].name(), "col" + (index + 1)))
                .toList();
        return gather(List.of(fields), values -> new Row(names, values));
    }

    @Fn(
            doc = "A struct of names and values in turn.",
            examples = @Example(expression = "named_struct('a', 1, 'b', 'x')", result = "{\"a\":1,\"b\":\"x\"}"))
    public static Term namedStruct(Term... namesAndValues) {
        Term[] fields = new Term[pairs(namesAndValues)];
        for (int index = 0; index < fields.length; index++) {
            if (!(namesAndValues[2 * index].value() instanceof String name)) {
                throw Failures.badArgument("the names of a struct must be constant text");
            }
            fields[index] = namesAndValues[2 * index + 1].named(name);
        }
        return struct(fields);
    }

    private static int pairs(@Nullable Object[] arguments) {
        if (arguments.length % 2 != 0) {
            throw Failures.badArgument("each name or key needs a value");
        }
        return arguments.length / 2;
    }

    @Fn(
            doc = "A map of keys and values in turn. A key cannot be NULL, or come twice.",
            examples = @Example(expression = "map('a', 1, 'b', 2)", result = "{\"a\":1,\"b\":2}"))
    public static Object map(@Nullable Object... keysAndValues) {
        int size = pairs(keysAndValues);
        return new Mapping(
                Elements.build(size, index -> keysAndValues[2 * index]),
                Widening.all(Elements.build(size, index -> keysAndValues[2 * index + 1])));
    }

    @Fn(
            doc = "A map of two arrays of one length.",
            examples = @Example(expression = "map_from_arrays(array('a'), array(1))", result = "{\"a\":1}"))
    public static Object mapFromArrays(List<?> keys, List<?> values) {
        return new Mapping(keys, values);
    }

    @Fn(
            doc = "A map of structs that each hold a key and a value.",
            examples = @Example(expression = "map_from_entries(array(('a', 1)))", result = "{\"a\":1}"))
    public static @Nullable Object mapFromEntries(List<?> entries) {
        List<@Nullable Object> keysAndValues = new ArrayList<>();
        for (Object entry : entries) {
            if (entry == null) {
                return null;
            } else if (Kind.of(entry) != Kind.STRUCT || Row.of(entry).values().size() != 2) {
                throw Failures.isNot(entry, "a struct of a key and a value");
            }
            keysAndValues.addAll(Row.of(entry).values());
        }
        return map(keysAndValues.toArray());
    }

    @Fn(
            doc = "A map of text such as a:1,b:2. The delimiters are regular expressions.",
            examples = @Example(expression = "str_to_map('a=1&b', '&', '=')", result = "{\"a\":\"1\",\"b\":null}"))
    public static Object strToMap(
            String text, @Omitted("\",\"") Pattern betweenPairs, @Omitted("\":\"") Pattern afterKey) {
        List<List<String>> pairs = PatternFunctions.split(text, betweenPairs, -1).stream()
                .map(pair -> PatternFunctions.split(pair, afterKey, 2))
                .toList();
        return new Mapping(
                pairs.stream().map(pair -> pair.get(0)).toList(),
                Elements.build(pairs.size(), index -> Elements.at(pairs.get(index), 1)));
    }

    @Fn(
            doc = "The entries of all the maps. No key may come twice.",
            examples = @Example(expression = "map_concat(map('a', 1), map('b', 2))", result = "{\"a\":1,\"b\":2}"))
    public static Object mapConcat(Mapping... maps) {
        return new Mapping(
                ArrayFunctions.joined(Stream.of(maps).map(Mapping::keys).toList()),
                ArrayFunctions.joined(Stream.of(maps).map(Mapping::values).toList()));
    }

    @Fn(doc = "The keys.", examples = @Example(expression = "map_keys(map('a', 1))", result = "[\"a\"]"))
    public static List<?> mapKeys(Mapping map) {
        return map.keys();
    }

    @Fn(doc = "The values.", examples = @Example(expression = "map_values(map('a', 1))", result = "[1]"))
    public static List<?> mapValues(Mapping map) {
        return RecordValues.alike(map.values());
    }

    @Fn(
            doc = "A struct of key and value for each entry.",
            examples = @Example(expression = "map_entries(map('a', 1))", result = "[{\"key\":\"a\",\"value\":1}]"))
    public static List<?> mapEntries(Mapping map) {
        return Elements.build(
                map.keys().size(),
                index -> new Row(
                        ENTRY, Elements.of(map.keys().get(index), map.values().get(index))));
    }

    @Fn(
            doc = "Whether the map has the key.",
            examples = @Example(expression = "map_contains_key(map('a', NULL), 'a')", result = "true"))
    public static boolean mapContainsKey(Mapping map, Object key) {
        return map.has(key);
    }
}
