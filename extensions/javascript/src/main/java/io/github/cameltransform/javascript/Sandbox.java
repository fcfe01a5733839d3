package io.github.cameltransform.javascript;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.record.WallClock;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.HostAccess;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;

/** A JavaScript context that reaches nothing of its host, and whose calls can be held to a time. */
final class Sandbox {
    private static final Source VALUES = resource("values.js");

    /** With an engine of its own, as one that is shared between contexts runs slower. */
    private final Context context = Context.newBuilder("js")
            .allowHostAccess(HostAccess.NONE)
            .timeZone(ZoneOffset.UTC)
            // Standard output may carry records.
            .out(System.err)
            .option("engine.WarnInterpreterOnly", "false")
            .option("js.load", "false")
            .option("js.graal-builtin", "false")
            .option("js.locale", "en-US")
            .build();

    /** What values.js gives. */
    final Value values = context.eval(VALUES).execute(ScriptValues.MARKER);

    private final Watchdog watchdog = new Watchdog(this);
    private volatile boolean closed;

    Sandbox() {
        if (WallClock.isSet()) {
            values.invokeMember("setClock", (ProxyExecutable) _ -> (double) WallClock.millis());
        }
    }

    static Source resource(String name) {
        try (InputStream bytes = requireNonNull(Sandbox.class.getResourceAsStream(name))) {
            return source(name, new String(bytes.readAllBytes(), UTF_8));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    static Source source(String name, String text) {
        return Source.newBuilder("js", text, name).buildLiteral();
    }

    Value evaluate(Source source) {
        return context.eval(source);
    }

    void parse(Source source) {
        context.parse(source);
    }

    /** Past the limit the sandbox is closed, and the work ends with an exception that no script can catch. */
    <T> T within(Duration limit, Supplier<T> work) {
        watchdog.begin(limit);
        try {
            return work.get();
        } catch (PolyglotException failure) {
            if (failure.isResourceExhausted() || failure.isInternalError()) {
                close();
            }
            throw failure;
        } finally {
            watchdog.end();
        }
    }

    boolean isClosed() {
        return closed;
    }

    /** One that is not closed is let go with its last reference. */
    void close() {
        closed = true;
        context.close(true);
    }
}
