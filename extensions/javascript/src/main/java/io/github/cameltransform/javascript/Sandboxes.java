package io.github.cameltransform.javascript;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Functions that several threads call. A context serves one thread at a time, so there are as many as threads have needed at once. */
final class Sandboxes {
    /** Frozen, as what one record left there would be seen by only some of the later ones. */
    private static final Source FREEZE = Sandbox.source("freeze", "Object.freeze(globalThis)");

    private static final int SLOTS = 16;
    private static final int SPACING = 16;

    private record Instance(Sandbox sandbox, Map<Call, Value> functions) {}

    /** A thread mostly gets the instance that it had, as a context is slow to change threads. Each slot has a cache line to itself. */
    private final AtomicReferenceArray<@Nullable Instance> slots = new AtomicReferenceArray<>(SLOTS * SPACING);

    private final Queue<Instance> idle = new ConcurrentLinkedQueue<>();

    /** A user's script as a function, and what calls it. */
    final class Call {
        private final Program program;
        private final BiFunction<Sandbox, Value, Value> wrapper;

        private Call(Program program, BiFunction<Sandbox, Value, Value> wrapper) {
            this.program = program;
            this.wrapper = wrapper;
        }

        private Value in(Instance instance) {
            Sandbox sandbox = instance.sandbox;
            return instance.functions.computeIfAbsent(this, _ -> {
                try {
                    return sandbox.within(
                            program.limitToStart(), () -> wrapper.apply(sandbox, sandbox.evaluate(program.source)));
                } catch (PolyglotException wrong) {
                    throw program.refusal(wrong);
                }
            });
        }

        /** Uses the wrapped function, within the time limit. */
        <T> T use(Function<Value, T> work) {
            Instance instance = take();
            try {
                Value function = in(instance);
                return instance.sandbox.within(program.limit, () -> work.apply(function));
            } catch (PolyglotException failure) {
                throw program.failure(failure);
            } finally {
                giveBack(instance);
            }
        }
    }

    private static int ownSlot() {
        return (int) (Thread.currentThread().getId() % SLOTS) * SPACING;
    }

    private Instance take() {
        Instance spare = slots.getAndSet(ownSlot(), null);
        spare = spare != null ? spare : idle.poll();
        for (int slot = 0; spare == null && slot < slots.length(); slot += SPACING) {
            spare = slots.getAndSet(slot, null);
        }
        if (spare != null) {
            return spare;
        }
        Sandbox sandbox = new Sandbox();
        sandbox.evaluate(FREEZE);
        return new Instance(sandbox, new HashMap<>());
    }

    private void giveBack(Instance instance) {
        if (!instance.sandbox.isClosed() && !slots.compareAndSet(ownSlot(), null, instance)) {
            idle.add(instance);
        }
    }

    /**
     * Checks a script, or throws a {@code LoadException}.
     *
     * @param wrapper makes the function that is called of the script's own, which has these parameters
     */
    Call compile(
            SourceText source, List<String> parameters, Duration limit, BiFunction<Sandbox, Value, Value> wrapper) {
        Instance instance = take();
        try {
            Call call = new Call(
                    program(
                            source,
                            "(function (" + String.join(", ", parameters) + ") { 'use strict'; ",
                            limit,
                            instance.sandbox),
                    wrapper);
            call.in(instance);
            return call;
        } finally {
            giveBack(instance);
        }
    }

    /** As one expression if it is one; else as statements, which must return the result. */
    private static Program program(SourceText source, String head, Duration limit, Sandbox sandbox) {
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
}
