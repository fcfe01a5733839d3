package io.github.cameltransform.settings.function;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import java.util.Map;
import java.util.stream.Collectors;

/** Functions on maps. */
final class MapFunctions {
    @Fn(
            doc = "The pairs as one text, in their order.",
            examples = @Example(expression = "map:join({'a': 1, 'b': 2}, '&', '=')", result = "\"a=1&b=2\""))
    public static String join(Map<?, ?> map, String separator, String keySeparator) {
        return map.entrySet().stream()
                .map(pair -> pair.getKey() + keySeparator + ListFunctions.text(pair.getValue()))
                .collect(Collectors.joining(separator));
    }
}
