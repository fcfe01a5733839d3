package io.github.cameltransform.javascript;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.TransformRecord;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Source;
import org.jspecify.annotations.Nullable;

/** An expression in JavaScript. */
final class ScriptExpression {
    private static final Map<String, Function<TransformRecord, @Nullable Object>> VARIABLES = Map.of(
            "value", TransformRecord::value,
            "key", TransformRecord::key,
            "messageKey", TransformRecord::messageKey,
            "properties", TransformRecord::properties,
            "topicName", TransformRecord::topicName,
            "destinationTopic", TransformRecord::destinationTopic,
            "eventTime", TransformRecord::eventTime);

    private static final Source CALLER = Sandbox.source("caller", """
            (values, called, result) => {
              const convert = values[result];
              return text => '' + convert(called(...values.read(text)));
            }""");

    private final List<String> names;
    private final Sandboxes.Call call;

    /** @param result the function of values.js that is applied to what the script gives */
    ScriptExpression(SourceText source, String result, Duration limit) {

        // Only what the text names is read from the record.
        names = VARIABLES.keySet().stream()
                .filter(name -> Pattern.compile("\\b" + name + "\\b")
                        .matcher(source.text())
                        .find())
                .sorted()
                .toList();
        call = new Sandboxes()
                .compile(
                        source,
                        names,
                        limit,
                        (sandbox, script) -> sandbox.evaluate(CALLER).execute(sandbox.values, script, result));
    }

    @Nullable
    Object evaluate(TransformRecord record) {
        StringJoiner arguments = new StringJoiner(",", "[", "]");
        names.forEach(name -> arguments.add(
                ScriptValues.json(requireNonNull(VARIABLES.get(name)).apply(record))));
        String text = ScriptValues.toScript(arguments.toString());
        return ScriptValues.fromScript(
                call.use(function -> function.execute(text).asString()));
    }
}
