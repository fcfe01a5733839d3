package io.github.cameltransform.javascript;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.FieldName;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.SourceSection;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.jspecify.annotations.Nullable;

/** An aggregation script that starts, has the functions of its mode, and keeps nothing where it could not be saved. */
final class CheckedScript {
    private static final Source MEMORY = Sandbox.resource("memory.js");
    private static final Source AGGREGATOR = Sandbox.resource("aggregator.js");
    private static final List<String> GLOBAL = List.of("getGroupKey", "canRelease", "aggregate");
    private static final List<String> PARTIAL = List.of("getGroupKey", "partialAggregate", "getAggregation");

    /** Ways to have code run by an expression that shows no call, such as a getter. */
    private static final Pattern HOOKS = Pattern.compile(
            "\\b[gs]et(\\s+[\\w$]+\\s*\\(|\\s*[:\\[])|define(Propert|Getter)|valueOf|toJSON|Symbol\\.|toString\\b(?!\\([^)]*\\)(?!\\s*\\{))|function\\s*\\*");

    /** The script in a context of its own. The values are what memory.js and aggregator.js give. */
    record Instance(Sandbox sandbox, Value memory, Value aggregator, Value functions) {}

    final Program program;
    final boolean partial;

    /** All of a body that getGroupKey can read, if that is known. The rest need not be parsed before the group's release. */
    final @Nullable List<FieldName> keyMembers;

    private final Source accessors;
    private final Source entries;
    private final String words;
    private final boolean hasHooks;
    private final Scopes scopes;

    CheckedScript(SourceText text, boolean partial, Duration limit) {
        this.partial = partial;
        program = new Program("", text, "", limit);
        hasHooks = HOOKS.matcher(text.text()).find();
        Sandbox sandbox = new Sandbox();
        try {
            sandbox.parse(program.source);
            scopes = Scopes.of(text.text());
            accessors = Sandbox.source(
                    "accessors",
                    scopes.topLevel().stream()
                            .map(name -> "{name: '%s', get: () => %s, set() { %s = arguments[0]; }}"
                                    .formatted(name, name, name))
                            .collect(Collectors.joining(",", "[", "]")));
            entries = Sandbox.source("entries", "[" + String.join(",", needed()) + "]");
            words = Stream.of(text.text().split("\\W+")).distinct().collect(Collectors.joining(" "));
            Instance instance = start(sandbox, new Outside());
            checkClosures(instance.functions);
            Value members = instance.aggregator.invokeMember("keyMembers");
            keyMembers = partial || members.isNull()
                    ? null
                    : Stream.of(members.asString().split(" "))
                            .distinct()
                            .map(FieldName::constant)
                            .toList();
        } catch (PolyglotException wrong) {
            throw program.refusal(wrong);
        } finally {
            sandbox.close();
        }
    }

    boolean keepsData() {
        return scopes.keepsData();
    }

    private List<String> needed() {
        return partial ? PARTIAL : GLOBAL;
    }

    /** Runs the script's top level. */
    Instance start(Sandbox sandbox, ProxyExecutable outside) {
        return sandbox.within(program.limitToStart(), () -> {
            Value memory = sandbox.evaluate(MEMORY).execute((ProxyExecutable) function -> standsAlone(function[0]));
            Value aggregator = sandbox.evaluate(AGGREGATOR).execute(sandbox.values, memory, outside, partial, hasHooks);
            sandbox.evaluate(program.source);
            checkFunctions(sandbox);
            aggregator.invokeMember("use", sandbox.evaluate(entries), String.join(" ", scopes.constants()));
            return new Instance(
                    sandbox, memory, aggregator, memory.invokeMember("adopt", sandbox.evaluate(accessors), words));
        });
    }

    private boolean standsAlone(Value function) {
        SourceSection place = function.getSourceLocation();
        return Program.isUsers(place) && scopes.standsAlone(place.getCharIndex(), place.getCharEndIndex());
    }

    private static List<String> missing(List<String> names, Sandbox sandbox) {
        return names.stream()
                .filter(name -> !sandbox.evaluate(Sandbox.source("check", "typeof " + name))
                        .asString()
                        .equals("function"))
                .toList();
    }

    private void checkFunctions(Sandbox sandbox) {
        List<String> missing = missing(needed(), sandbox);
        if (!missing.isEmpty()) {
            String hint = missing(partial ? GLOBAL : PARTIAL, sandbox).isEmpty()
                    ? "its functions are those for partialAggregation: " + !partial
                    : "it needs " + String.join(", ", needed());
            throw new LoadException(
                    program.fault(0, "bad-script", "the script has no function " + String.join(" and no ", missing))
                            .withHint(hint));
        }
    }

    private void checkClosures(Value functions) {
        for (long index = 0; index < functions.getArraySize(); index++) {
            SourceSection place = functions.getArrayElement(index).getSourceLocation();
            String hidden = Program.isUsers(place)
                    ? scopes.hiddenVariable(place.getCharIndex(), place.getCharEndIndex())
                    : null;
            if (hidden != null) {
                throw new LoadException(program.fault(
                                place.getCharIndex(),
                                "bad-script",
                                "this keeps " + hidden + " in a closure or a private field, where it cannot be saved")
                        .withHint("use a top-level variable, or an ordinary member"));
            }
        }
    }
}
