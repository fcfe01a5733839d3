package io.github.cameltransform.javascript;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.state.KeyedState;
import io.github.cameltransform.state.StateException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * A script whose top-level variables follow keyed state. That holds a snapshot of them, and the calls made since. Before
 * each call the context is compared with it; if a record has been undone, or the process is new, the context is rebuilt
 * from the snapshot and the calls. A new snapshot is taken when the calls outweigh it, so its cost for each is constant.
 */
final class DurableScript {
    private static final String KEY = "variables";

    /** Between the parts of a snapshot or a call. JSON has no such character. */
    private static final String BETWEEN = "\r";

    private static final int LEAST_CALLS = 4000;
    private static final int LEAST_BYTES = 1 << 20;
    private static final int MOST_BYTES = 16 << 20;

    /** The variables after so many of the calls. It saves going through those again when many records fail. */
    private record Shortcut(long snapshot, int calls, String variables) {}

    private final CheckedScript script;
    private final KeyedState state;
    private final boolean spread;
    private final Outside outside = new Outside();
    private final Map<String, Value> functions = new HashMap<>();
    private CheckedScript.@Nullable Instance instance;
    private String startNotes = "";
    private String atStart = "";
    private @Nullable Shortcut shortcut;

    /** The number of the snapshot that the context is at, and how many calls after it; negative if it is at none. */
    private long snapshot;

    private int calls = -1;
    private long callBytes;
    private long snapshotBytes;
    private long callsWithoutFault;
    private long version;

    DurableScript(CheckedScript script, KeyedState state, boolean spread) {
        this.spread = spread;
        this.script = script;
        this.state = state;
    }

    /** Brings the context up to the state, and gives a number that changes with anything that happens in it. */
    long prepare() {
        byte[] stored = state.get(KEY);
        if (stored == null) {
            reset(null, null);
            save(atStart);
        } else if (ByteBuffer.wrap(stored).getLong() != snapshot
                || state.length(KEY) != calls
                || instance().sandbox().isClosed()) {
            rebuild(stored);
        }
        return version;
    }

    /** That number, as the last call left it. */
    long version() {
        return version;
    }

    private CheckedScript.Instance instance() {
        return requireNonNull(instance);
    }

    /** Calls a function of aggregator.js, after {@link #prepare}. Unless it has touched nothing, {@link #note} must follow. */
    Value call(String function, Supplier<List<byte[]>> items, Object... arguments) {
        int before = calls;
        calls = -1;
        version++;
        outside.listen(items);
        try {
            Value result = instance()
                    .sandbox()
                    .within(script.program.limit, () -> function(function).execute(arguments));
            calls = before;
            return result;
        } catch (PolyglotException failure) {
            if (failure.isHostException()) {
                throw unwrap(failure);
            }
            if (!instance().sandbox().isClosed()
                    && !function("wasTouched").execute().asBoolean()) {
                calls = before;
            }
            throw script.program.failure(failure);
        }
    }

    /** Writes down the last call, as one that has the same effect. Text is all that its arguments may be. */
    void note(String function, String... arguments) {
        int before = calls;
        calls = -1;
        byte[] entry = String.join(BETWEEN, function, outside.notes(), String.join(BETWEEN, arguments))
                .getBytes(UTF_8);
        state.append(KEY, entry);
        calls = before + 1;
        callBytes += entry.length;
        callsWithoutFault++;
    }

    private Value function(String name) {
        Value known = functions.get(name);
        return known != null
                ? known
                : functions.computeIfAbsent(name, instance().aggregator()::getMember);
    }

    /** For between two records. At first it is done often, so that variables which cannot be saved show at once. */
    void snapshotIfDue() {
        boolean due = calls >= Math.min(callsWithoutFault / 2, LEAST_CALLS + snapshotBytes)
                || callBytes >= Math.max(2 * snapshotBytes, Math.min(MOST_BYTES, LEAST_BYTES + 64 * snapshotBytes));
        if (due && calls > 0 && !instance().sandbox().isClosed()) {
            String variables = capture();
            if (spread && !variables.equals(atStart)) {
                throw new StateException(
                        "the script keeps data on a function or a built-in, which each partition would have apart. Keep it in a top-level variable, and the script runs on one partition");
            }
            save(variables);
        }
    }

    void settle() {
        if (state.get(KEY) != null) {
            prepare();
            String variables = capture();
            if (variables.equals(atStart)) {
                state.remove(KEY);
            } else {
                save(variables);
            }
        }
    }

    private String capture() {
        try {
            return instance().memory().invokeMember("capture").asString();
        } catch (PolyglotException failure) {
            callsWithoutFault = 0;
            throw new StateException(
                    "in the script, " + String.valueOf(failure.getMessage()).replaceFirst("^TypeError: ", "")
                            + ". Keep only numbers, text, objects, arrays, Map, Set and Date there");
        }
    }

    private void save(String variables) {
        byte[] text = (startNotes + BETWEEN + variables).getBytes(UTF_8);
        snapshot = ThreadLocalRandom.current().nextLong();
        state.remove(KEY);
        state.put(
                KEY,
                ByteBuffer.allocate(Long.BYTES + text.length)
                        .putLong(snapshot)
                        .put(text)
                        .array(),
                KeyedState.NEVER);
        calls = 0;
        callBytes = 0;
        snapshotBytes = text.length;
    }

    private void rebuild(byte[] stored) {
        long wanted = ByteBuffer.wrap(stored).getLong();
        String[] parts = new String(stored, Long.BYTES, stored.length - Long.BYTES, UTF_8).split(BETWEEN, 2);
        List<byte[]> entries = state.items(KEY);
        Shortcut from = shortcut != null && shortcut.snapshot == wanted && shortcut.calls <= entries.size()
                ? shortcut
                : new Shortcut(wanted, 0, parts[1]);
        shortcut = from;
        reset(parts[0], from.variables);
        try {
            for (byte[] entry : entries.subList(from.calls, entries.size())) {
                String[] call = new String(entry, UTF_8).split(BETWEEN, -1);
                outside.replay(call[1]);
                function(call[0]).executeVoid((Object[]) Arrays.copyOfRange(call, 2, call.length));
            }
        } catch (PolyglotException failure) {
            throw unwrap(failure);
        }
        // Only where a capture costs less than to make those calls again.
        if (entries.size() - from.calls > stored.length / 50) {
            shortcut = new Shortcut(wanted, entries.size(), capture());
        }
        snapshot = wanted;
        calls = entries.size();
        callBytes = entries.stream().mapToLong(entry -> entry.length).sum();
        snapshotBytes = stored.length;
    }

    /** Sets the variables, in a context that has started with these answers from outside. Null is for a first start. */
    private void reset(@Nullable String notes, @Nullable String variables) {
        calls = -1;
        version++;
        if (instance != null && !instance.sandbox().isClosed() && (notes == null || notes.equals(startNotes))) {
            try {
                instance.memory().invokeMember("restore", requireNonNullElse(variables, atStart));
                return;
            } catch (PolyglotException frozen) {
                // The undone call has done what cannot be taken back in place.
            }
        }
        if (instance != null) {
            instance.sandbox().close();
        }
        functions.clear();
        if (notes == null) {
            outside.listen(List::of);
        } else {
            outside.replay(notes);
        }
        try {
            instance = script.start(new Sandbox(), outside);
            startNotes = notes != null ? notes : outside.notes();
            atStart = capture();
            if (variables != null) {
                instance.memory().invokeMember("restore", variables);
            }
        } catch (PolyglotException failure) {
            throw unwrap(failure);
        }
    }

    private static RuntimeException unwrap(PolyglotException failure) {
        return failure.isHostException() && failure.asHostException() instanceof RuntimeException own
                ? own
                : new StateException("the script's variables cannot be rebuilt: " + failure.getMessage(), failure);
    }
}
