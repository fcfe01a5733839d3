package io.github.cameltransform.settings.function;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.record.Values;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Functions on lists. */
final class ListFunctions {
    @Fn(
            doc = "The items as one text. A null item is `null`.",
            examples = @Example(expression = "list:join(['a', null, 1], '-')", result = "\"a-null-1\""))
    public static String join(List<?> list, String separator) {
        return list.stream().map(ListFunctions::text).collect(Collectors.joining(separator));
    }

    @Fn(
            doc = "The items as one text, without the null ones.",
            examples = @Example(expression = "list:joinSkipNulls(['a', null, 1], '-')", result = "\"a-1\""))
    public static String joinSkipNulls(List<?> list, String separator) {
        return join(list.stream().filter(Objects::nonNull).toList(), separator);
    }

    static String text(@Nullable Object item) {
        return item == null ? "null" : Values.text(item);
    }
}
