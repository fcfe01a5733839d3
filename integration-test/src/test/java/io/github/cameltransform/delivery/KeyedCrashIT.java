package io.github.cameltransform.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.record.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keyed steps in the command while it is killed. Each group key stays in one partition, so its order is fixed. */
@Tag("long")
class KeyedCrashIT extends TopicTestSupport {
    private static final int KEYS = 1000;

    private static final Map<String, String> STEPS = Map.of(
            "global",
            "type: aggregate, configuration: {script: " + Json.text("""
                    const getGroupKey = m => m.Body.n % 1000, canRelease = list => list.length == 5;
                    const aggregate = list => ({Body: {sum: list.reduce((sum, m) => sum + m.Body.n, 0)}});""") + "}",
            "partial",
            "type: aggregate, configuration: {partialAggregation: true, script: " + Json.text("""
                    var sums = {};
                    let open = new Set();
                    const sizes = new Map();
                    function getGroupKey(m) { return m.Body.n % 1000; }
                    function partialAggregate(key, m) {
                      sums[key] = (open.has(key) ? sums[key] : 0) + m.Body.n;
                      open.add(key);
                      return sizes.set(key, (sizes.get(key) ?? 0) + 1).get(key) % 5 == 0;
                    }
                    function getAggregation(key) { open.delete(key); return {Body: {sum: sums[key]}}; }""") + "}",
            "fields",
            "type: aggregate, configuration: {by: value.n % 1000, size: 5, fields: [{name: sum, function: sum, expression: value.n}]}",
            "count",
            "type: count, configuration: {by: value.n % 1000}");

    @TempDir
    Path folder;

    private Child run(String... more) throws IOException {
        return toKill(folder, List.of("p.yaml"), more);
    }

    /** A flow for each kind, all from the one input. Gives their output topics. */
    private Map<String, String> write(String... kinds) throws Exception {
        Map<String, String> outputs = new LinkedHashMap<>();
        StringJoiner flows = new StringJoiner(", ", "{name: NAME, pipeline: [", "]}");
        for (String kind : kinds) {
            outputs.put(kind, outputs.isEmpty() ? out : broker.topic(4));
            flows.add("{input: IN, output: " + outputs.get(kind) + ", " + STEPS.get(kind) + "}");
        }
        Files.writeString(folder.resolve("p.yaml"), fill(flows.toString()));
        return outputs;
    }

    /** What an undisturbed run writes for so many numbers. */
    private static Set<String> expected(String kind, int count) {
        Set<String> results = new HashSet<>();
        for (int n = 0; n < count; n++) {
            if (kind.equals("count")) {
                results.add(n % KEYS + " {\"count\":" + (n / KEYS + 1) + "}");
            } else if (n / KEYS % 5 == 4) {
                results.add(n % KEYS + " {\"sum\":" + (5L * n - 10 * KEYS) + "}");
            }
        }
        return results;
    }

    private void killAtRandomMoments(int kills, String... kinds) throws Exception {
        Map<String, String> outputs = write(kinds);
        Random random = new Random(kills);
        int count;
        try (Feed feed = new Feed(broker, in, 50)) {
            for (int kill = 0; kill < kills; kill++) {
                List<Long> before = outputs.values().stream().map(broker::size).toList();
                try (Child child = run()) {
                    Iterator<Long> sizes = before.iterator();
                    for (String topic : outputs.values()) {
                        long size = sizes.next();
                        Child.soon().until(() -> broker.size(topic) > size || !child.process.isAlive());
                    }
                    Thread.sleep(random.nextInt(700));
                    assertThat(child.process.isAlive()).as(child.messages()).isTrue();
                }
            }
            count = feed.finish();
        }
        try (Child child = run("--until-end")) {
            child.finish(0);
        }
        outputs.forEach((kind, topic) -> broker.assertHasResults(topic, expected(kind, count)));
    }

    @Test
    void killingItChangesNoResult() throws Exception {
        killAtRandomMoments(1, "fields");
    }

    @Test
    @Tag("slow")
    void killingItAgainAndAgainChangesNoResult() throws Exception {
        killAtRandomMoments(5, "global", "partial", "fields", "count");
    }

    @Test
    void openGroupsAreReportedKeptAndFlushedButNotByATrial() throws Exception {
        write("fields");
        broker.sendNumbers(in, 0, 3);
        try (Child child = run("--until-end")) {
            child.finish(0);
            assertThat(child.messages())
                    .contains(
                            "3 groups still open and not written, but saved in .camel-transform/" + name,
                            "read 3, written 0, filtered 0, failed 0, merged 3");
        }
        try (Child child = run("--until-end", "--flush", "--output", "trial.jsonl", "--no-envelope")) {
            child.finish(0);
            assertThat(folder.resolve("trial.jsonl")).hasContent("{\"sum\":0}\n{\"sum\":1}\n{\"sum\":2}");
        }
        try (Child child = run("--until-end", "--flush")) {
            child.finish(0);
            assertThat(child.messages()).isEqualTo("read 0, written 3, filtered 0, failed 0\n");
        }
        assertThat(broker.values(out)).containsExactlyInAnyOrder("{\"sum\":0}", "{\"sum\":1}", "{\"sum\":2}");
    }
}
