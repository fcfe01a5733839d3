package io.github.cameltransform.settings.function;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import java.util.UUID;

/** Random identifiers. */
final class UuidFunctions {
    @Fn(
            doc = "A new random UUID. To use one twice, make it the default of a parameter.",
            examples = @Example(expression = "str:length(uuid:uuid())", result = "36"))
    public static String uuid() {
        return UUID.randomUUID().toString();
    }
}
