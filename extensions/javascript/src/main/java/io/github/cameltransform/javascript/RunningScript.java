package io.github.cameltransform.javascript;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.cameltransform.group.Group;
import io.github.cameltransform.group.GroupScript;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Struct;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Speaks to aggregator.js, which describes the calls. */
record RunningScript(DurableScript script, boolean partial) implements GroupScript {
    @Override
    public Admitted admit(@Nullable Object body, Struct attributes) {
        String given = ScriptValues.toScript("{\"Body\":" + ScriptValues.json(body) + ",\"Attributes\":"
                + (attributes.isEmpty() ? "{}" : Json.text(attributes)) + ",\"Encoding\":\"\"}");
        script.prepare();
        // Here too, as a record that is ignored makes no other call.
        script.snapshotIfDue();
        String answer = script.call("admit", List::of, given);
        int lineBreak = answer.indexOf('\n');
        Object key = ScriptValues.fromScript(lineBreak < 0 ? answer : answer.substring(0, lineBreak));
        String message = lineBreak < 0 ? given : answer.substring(lineBreak + 1);
        long admitted = script.version();
        return new Admitted() {
            @Override
            public @Nullable Object key() {
                return key;
            }

            @Override
            public Outcome join(Group group, String rewritten) {
                boolean atHand = script.prepare() == admitted;
                String result = script.call(
                        "join",
                        group::items,
                        atHand ? "" : keyOf(group),
                        atHand ? "" : message,
                        String.valueOf(group.length()),
                        rewritten);
                script.snapshotIfDue();
                if (result.isEmpty()) {
                    return new Kept(partial ? null : message.getBytes(UTF_8), null);
                }
                return result.startsWith("L") ? new Kept(null, result.substring(1)) : released(result);
            }
        };
    }

    private static String keyOf(Group group) {
        return ScriptValues.toScript(group.key());
    }

    private static Released released(String result) {
        return new Released((Struct) requireNonNull(ScriptValues.fromScript(result.substring(1))));
    }

    @Override
    public Released release(Group group, String rewritten) {
        script.prepare();
        String result = script.call("release", group::items, keyOf(group), String.valueOf(group.length()), rewritten);
        script.snapshotIfDue();
        return released(result);
    }

    @Override
    public void settle() {
        script.settle();
    }
}
