package io.github.cameltransform.javascript;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.TransformRecord;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** An expression in JavaScript. A context serves one thread at a time, so there are as many as threads have needed at once. */
final class ScriptExpression {
    private static final Map<String, Function<TransformRecord, @Nullable Object>> VARIABLES = Map.of(
            "value", TransformRecord::value,
            "key", TransformRecord::key,
            "messageKey", TransformRecord::messageKey,
            "properties", TransformRecord::properties,
            "topicName", TransformRecord::topicName,
            "destinationTopic", TransformRecord::destinationTopic,
            "eventTime", TransformRecord::eventTime);

    /** Frozen, as what one record left there would be seen by only some of the later ones. */
    private static final Source CALLER = Sandbox.source("caller", """
            (values, called, result) => {
              Object.freeze(globalThis);
              const convert = values[result];
              return text => '' + convert(called(...values.read(text)));
            }""");

    private record Instance(Sandbox sandbox, Value call) {}

    private final List<String> names;
    private final String result;
    private final Program program;
    private final Queue<Instance> idle = new ConcurrentLinkedQueue<>();

    /** @param result the function of values.js that is applied to what the script gives */
    ScriptExpression(SourceText source, String result, Duration limit) {
        this.result = result;
        // Only what the text names is read from the record.
        names = VARIABLES.keySet().stream()
                .filter(name -> Pattern.compile("\\b" + name + "\\b")
                        .matcher(source.text())
                        .find())
                .sorted()
                .toList();
        Sandbox sandbox = new Sandbox();
        program = compile(source, "(function (" + String.join(", ", names) + ") { 'use strict'; ", limit, sandbox);
        idle.add(instance(sandbox));
    }

    /** As one expression if it is one; else as statements, which must return the result. */
    private static Program compile(SourceText source, String head, Duration limit, Sandbox sandbox) {
        String text = source.text().replaceFirst("[;\\s]+$", "");
        boolean statements = Pattern.compile("\\breturn\\b").matcher(text).find();
        Program expression =
                new Program(head + "return (", source.derive(text, position -> position), "\n); })", limit);
        Program body = new Program(head, source, "\n})", limit);
        PolyglotException notAnExpression = syntaxError(expression, sandbox);
        if (notAnExpression == null) {
            return expression;
        }
        PolyglotException notABody = syntaxError(body, sandbox);
        if (notABody != null) {
            throw statements ? body.refusal(notABody) : expression.refusal(notAnExpression);
        }
        if (!statements) {
            throw new LoadException(body.fault(0, "syntax", "this gives no result")
                    .withHint("write one expression, or end with return"));
        }
        return body;
    }

    private static @Nullable PolyglotException syntaxError(Program candidate, Sandbox sandbox) {
        try {
            sandbox.parse(candidate.source);
            return null;
        } catch (PolyglotException wrong) {
            return wrong;
        }
    }

    private Instance instance(Sandbox sandbox) {
        try {
            return new Instance(
                    sandbox,
                    sandbox.within(
                            program.limitToStart(),
                            () -> sandbox.evaluate(CALLER)
                                    .execute(sandbox.values, sandbox.evaluate(program.source), result)));
        } catch (PolyglotException wrong) {
            throw program.refusal(wrong);
        }
    }

    @Nullable
    Object evaluate(TransformRecord record) {
        StringJoiner arguments = new StringJoiner(",", "[", "]");
        names.forEach(name -> arguments.add(
                ScriptValues.json(requireNonNull(VARIABLES.get(name)).apply(record))));
        String text = ScriptValues.toScript(arguments.toString());
        Instance spare = idle.poll();
        Instance instance = spare != null ? spare : instance(new Sandbox());
        try {
            return ScriptValues.fromScript(instance.sandbox.within(
                    program.limit, () -> instance.call.execute(text).asString()));
        } catch (PolyglotException failure) {
            throw program.failure(failure);
        } finally {
            if (!instance.sandbox.isClosed()) {
                idle.add(instance);
            }
        }
    }
}
