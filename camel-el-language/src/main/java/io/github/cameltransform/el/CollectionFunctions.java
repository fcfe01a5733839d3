package io.github.cameltransform.el;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.StoredList;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Functions on lists and maps. Each gives a new one and leaves its arguments as they are. */
final class CollectionFunctions {
    private CollectionFunctions() {}

    @Fn(
            doc = "A list with no elements.",
            pure = true,
            examples = @Example(expression = "fn:emptyList()", result = "[]"))
    public static List<?> emptyList() {
        return List.of();
    }

    @Fn(
            doc = "A list of the arguments.",
            pure = true,
            examples = @Example(expression = "fn:listOf(1, 'a')", result = "[1,\"a\"]"))
    public static List<?> listOf(@Nullable Object... elements) {
        return Arrays.asList(elements);
    }

    @Fn(
            doc = "The list with one more element at its end.",
            pure = true,
            examples = @Example(expression = "fn:listAdd([1], 2)", result = "[1,2]"))
    public static List<?> listAdd(List<?> list, @Nullable Object element) {
        return addAll(list, listOf(element));
    }

    @Fn(
            doc = "The elements of both lists. Null counts as an empty list.",
            pure = true,
            examples = @Example(expression = "fn:addAll([1, 2], [2])", result = "[1,2,2]"))
    public static List<?> addAll(@Nullable List<?> first, @Nullable List<?> second) {
        List<@Nullable Object> all = new ArrayList<>();
        append(first, all);
        append(second, all);
        return StoredList.of(all);
    }

    private static void append(@Nullable List<?> list, List<@Nullable Object> all) {
        for (int index = 0; list != null && index < list.size(); index++) {
            all.add(StoredList.stored(list, index));
        }
    }

    @Fn(
            doc =
                    "The elements for which a condition holds. The condition is text, in which `record` is the element. Null elements are left out, and a null list stays null.",
            pure = true,
            examples = @Example(expression = "fn:filter([3, 1, 2], 'record > 1')", result = "[3,2]"))
    public static @Nullable List<?> filter(@Nullable List<?> list, ElementCondition condition) {
        if (list == null) {
            return null;
        }
        List<Object> kept = new ArrayList<>();
        for (Object element : list) {
            if (element != null && condition.holdsFor(element)) {
                kept.add(element);
            }
        }
        return kept;
    }

    @Fn(doc = "A map with no members.", pure = true, examples = @Example(expression = "fn:emptyMap()", result = "{}"))
    public static Struct emptyMap() {
        return Struct.empty();
    }

    @Fn(
            doc = "A map of the arguments, taken in pairs of name and value.",
            pure = true,
            examples = @Example(expression = "fn:mapOf('a', 1, 'b', null)", result = "{\"a\":1,\"b\":null}"))
    public static Struct mapOf(@Nullable Object... namesAndValues) {
        if (namesAndValues.length % 2 != 0) {
            throw new TransformException(ErrorCode.BAD_ARGUMENT, "the last name in fn:mapOf has no value");
        }
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int index = 0; index < namesAndValues.length; index += 2) {
            if (namesAndValues[index] == null) {
                throw new TransformException(ErrorCode.BAD_ARGUMENT, "a name in a map is null");
            }
            members.put(Values.text(namesAndValues[index]), namesAndValues[index + 1]);
        }
        return Struct.of(members);
    }

    @Fn(
            doc = "The map with one member set. Null counts as an empty map.",
            pure = true,
            examples = @Example(expression = "fn:mapPut({'a': 1}, 'b', 2)", result = "{\"a\":1,\"b\":2}"))
    public static Struct mapPut(@Nullable Struct map, String name, @Nullable Object value) {
        Map<String, @Nullable Object> members = membersToChange(map, name);
        members.put(name, value);
        return Struct.of(members);
    }

    @Fn(
            doc = "The map without one member. Null counts as an empty map.",
            pure = true,
            examples = @Example(expression = "fn:mapRemove({'a': 1, 'b': 2}, 'a')", result = "{\"b\":2}"))
    public static Struct mapRemove(@Nullable Struct map, String name) {
        Map<String, @Nullable Object> members = membersToChange(map, name);
        members.remove(name);
        return Struct.of(members);
    }

    private static Map<String, @Nullable Object> membersToChange(@Nullable Struct map, String name) {
        if (name.isEmpty()) {
            throw new TransformException(ErrorCode.BAD_ARGUMENT, "the name of the member is empty");
        }
        return (map == null ? Struct.empty() : map).storedMembers();
    }

    @Fn(
            doc =
                    "Names the elements of a list, or the comma-separated pieces of a text. A name without an element gets null. Null stays null.",
            pure = true,
            examples =
                    @Example(
                            expression = "fn:unpack('7,blue', 'id,colour,size')",
                            result = "{\"id\":\"7\",\"colour\":\"blue\",\"size\":null}"))
    public static @Nullable Struct unpack(@Nullable Object values, String names) {
        if (values == null) {
            return null;
        }
        if (!(values instanceof String || values instanceof List)) {
            throw Values.isNot(values, "a list or text");
        }
        Iterator<?> elements = (values instanceof List<?> list ? list : pieces((String) values)).iterator();
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (String name : pieces(names)) {
            members.put(name, elements.hasNext() ? elements.next() : null);
        }
        return Struct.of(members);
    }

    @Fn(
            doc = "A list of one map, which has the comma-separated names and their values in the given map.",
            pure = true,
            examples =
                    @Example(
                            expression = "fn:mapToListOfStructs({'text': 'hi', 'n': 1}, 'text')",
                            result = "[{\"text\":\"hi\"}]"))
    public static List<?> mapToListOfStructs(Struct map, String names) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (String name : pieces(names)) {
            members.put(name, map.member(new FieldName(name)));
        }
        return List.of(Struct.of(members));
    }

    @Fn(
            doc = "Puts each element into a map of its own, under the name.",
            pure = true,
            examples =
                    @Example(
                            expression = "fn:listToListOfStructs(['a', 'b'], 'text')",
                            result = "[{\"text\":\"a\"},{\"text\":\"b\"}]"))
    public static List<?> listToListOfStructs(List<?> list, String name) {
        List<Struct> maps = new ArrayList<>(list.size());
        for (Object element : list) {
            maps.add(mapOf(name, element));
        }
        return maps;
    }

    private static List<String> pieces(String text) {
        return text.isEmpty() ? List.of() : Arrays.asList(text.split(",", 0));
    }
}
