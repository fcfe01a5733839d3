package io.github.cameltransform.javascript;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.group.Group;
import io.github.cameltransform.group.GroupScript;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.state.KeyedState;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Speaks to aggregator.js, which describes the calls. */
final class RunningScript implements GroupScript {
    private static final int NEVER_AT_THIS_LENGTH = 1;
    private static final Supplier<List<byte[]>> NO_ITEMS = List::of;

    private final DurableScript script;
    private final boolean partial;
    private final @Nullable List<FieldName> keyMembers;

    /** For a canRelease that goes by length alone: the numbers of items at which it need not be asked again. */
    private final BitSet staysOpen = new BitSet();

    RunningScript(CheckedScript checked, KeyedState variables, boolean spread) {
        script = new DurableScript(checked, variables, spread);
        partial = checked.partial;
        keyMembers = checked.keyMembers;
    }

    @Override
    public Admitted admit(@Nullable Object body, Struct attributes) {
        String given = stored(body, attributes);
        script.prepare();
        Value answer;
        boolean whole = true;
        if (keyMembers != null && body instanceof Struct struct) {
            answer = script.call("admit", NO_ITEMS, stored(only(keyMembers, struct), Struct.empty()));
            whole = false;
        } else if (given.startsWith("[") && attributes.isEmpty() && (body instanceof String || Numbers.isLong(body))) {
            answer = script.call("admitBody", NO_ITEMS, requireNonNull(body));
        } else {
            answer = script.call("admit", NO_ITEMS, given);
        }
        if (answer.isNumber()) {
            return new Arrival(answer.asInt(), given, whole);
        }
        String text = answer.asString();
        int lineBreak = text.indexOf('\n');
        if (text.startsWith("T")) {
            script.note("admit", given);
            script.snapshotIfDue();
        }
        return lineBreak < 0
                ? new Arrival(ScriptValues.fromScript(text.substring(1)), given, whole)
                : new Arrival(
                        ScriptValues.fromScript(text.substring(1, lineBreak)), text.substring(lineBreak + 1), whole);
    }

    private static String stored(@Nullable Object body, Struct attributes) {
        String json = "[" + ScriptValues.json(body) + (attributes.isEmpty() ? "]" : "," + Json.text(attributes) + "]");
        String marked = ScriptValues.toScript(json);
        return marked.length() == json.length() ? json : Json.text(marked);
    }

    private static Struct only(List<FieldName> names, Struct body) {
        Struct kept = Struct.empty();
        for (FieldName name : names) {
            kept = kept.with(name, body.stored(name));
        }
        return kept;
    }

    private final class Arrival implements Admitted {
        private final @Nullable Object key;
        private final String message;
        private final long admitted;

        /** @param whole whether the script has been given all of it */
        Arrival(@Nullable Object key, String message, boolean whole) {
            admitted = whole ? script.version() : -1;
            this.key = key;
            this.message = message;
        }

        @Override
        public @Nullable Object key() {
            return key;
        }

        @Override
        public Outcome join(Group group, String rewritten) {
            if (staysOpen.get(group.length()) && rewritten.isEmpty()) {
                return new Kept(message.getBytes(UTF_8), null);
            }
            Value answer = script.prepare() == admitted
                    ? script.call("joinLast", group::items, group.length(), rewritten)
                    : script.call("join", group::items, keyOf(group), message, group.length(), rewritten);
            String result = answer.isNumber() ? "" : answer.asString();
            if (!answer.isNumber()) {
                script.note("join", keyOf(group), message, String.valueOf(group.length()), rewritten);
                script.snapshotIfDue();
            } else if (answer.asInt() == NEVER_AT_THIS_LENGTH) {
                staysOpen.set(group.length());
            }
            if (result.isEmpty()) {
                return new Kept(partial ? null : message.getBytes(UTF_8), null);
            }
            return result.startsWith("L") ? new Kept(null, result.substring(1)) : released(result);
        }
    }

    private static String keyOf(Group group) {
        return ScriptValues.toScript(group.key());
    }

    private static Released released(String result) {
        int lineBreak = result.indexOf('\n');
        return lineBreak < 0
                ? new Released(ScriptValues.fromScript(result.substring(1)), Struct.empty())
                : new Released(ScriptValues.fromScript(result.substring(1, lineBreak)), (Struct)
                        requireNonNull(ScriptValues.fromScript(result.substring(lineBreak + 1))));
    }

    @Override
    public Released release(Group group, String rewritten) {
        script.prepare();
        String[] arguments = {keyOf(group), String.valueOf(group.length()), rewritten};
        String result =
                script.call("release", group::items, (Object[]) arguments).asString();
        script.note("release", arguments);
        script.snapshotIfDue();
        return released(result);
    }

    @Override
    public void settle() {
        script.settle();
    }
}
