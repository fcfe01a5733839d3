package io.github.cameltransform.keyed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.github.cameltransform.camel.KafkaHeaders;
import io.github.cameltransform.expression.LoadException;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptStateIT extends KeyedTestSupport {
    /** A partial script from its state, and from what adds n and what gives the total. It releases at each 0, and throws at each 13. */
    private static String partial(String state, String add, String total) {
        return script(state + """

                function getGroupKey(m) { return 'k'; }
                function partialAggregate(key, m) { const n = m.Body; %s; if (n === 13) throw new Error('unlucky'); return n === 0; }
                function getAggregation(key) { return {Body: %s}; }""".formatted(add, total), "partialAggregation: true, ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            var t = 0 | t += n | t
            let t = 0n | t += BigInt(n) | t
            const t = {} | t.n = (t.n ?? 0) + n | t.n
            const t = new Map() | t.set(key, (t.get(key) ?? 0) + n) | t.get(key)
            const t = new Set() | t.add({n}) | [...t].reduce((s, o) => s + o.n, 0)
            const t = new Date(0) | t.setTime(t.getTime() + n) | t.getTime()
            var unused | made = (globalThis.made ?? 0) + n | made
            const a = [0], b = {a}; b.b = b | b.b.a[0] += n | a[0]
            var t = [] | t[t.length + 1] = n | t.reduce((s, x) => s + x)
            function f() {} | f.t = (f.t ?? 0) + n | f.t
            var unused | Math.t = (Math.t ?? 0) + n | Math.t
            class A { t = 0; add(n) { this.t += n } } class B extends A {} let a | (a ??= new B()).add(n) | a.t
            function A() { this.t = 0 } A.prototype = {get v() { return this.t }}; var a | (a ??= new A()).t += n | a.v
            let t = {n: 0} | t = Object.freeze({n: t.n + n}); if (n === 13) Object.freeze(getGroupKey) | t.n
            var t = 0, u = (function () { const K = 1; function h(x) { return K * x } return {f: x => h(x)} })() | t += u.f(n) | t
            var t = 0, f = (function () { var RATE = 1; return function (x) { return RATE * x } })() | t += f(n) | t
            function A() { this.t = 0; this.add = function (x) { this.t += x } } var a | (a ??= new A()).add(n) | a.t
            var t = Object.create(null) | t['__proto__'] = (t['__proto__'] ?? 0) + n | t['__proto__']
            """)
    void survivesARestartAndIsUntouchedByACallThatThrows(String state, String add, String total) throws Exception {
        String step = partial(state, add, total);
        start(step);
        send(1, 2, 3, 4);
        assertThat(failureOf(13)).contains("line 3 of the script", "Error: unlucky");
        send(5);
        start(step);
        send(6);
        failureOf(13);
        send(0);
        assertThat(bodies()).containsExactly(21);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            var t = 0, add = (function () { var t = 0; return n => t += n })() | keeps t in a closure
            { let t = 0; var add = n => t += n } | keeps t in a closure
            function make() { var t = 0; function h(n) { t += n } return n => h(n) } var add = make() | keeps t in a closure
            const adder = t => n => t += n, add = adder(0) | keeps t in a closure
            const [add] = [0].map(t => function (n) { [t] = [t + n] }) | keeps t in a closure
            var add = (function () { var t = 0; return n => { ({t} = {t: n}) } })() | keeps t in a closure
            var add = (function () { var t = 0; return n => { for (t of [n]); } })() | keeps t in a closure
            var add = (function () { var t = 0; return n => t++ })() | keeps t in a closure
            function A() { this.t = 0; this.add = n => this.t += n } var add = new A().add | keeps this in a closure
            class A { #t = 0; add(n) { this.#t += n } } | keeps #t in a closure or a private field
            const t = new WeakMap() | the variable t holds a WeakMap, which cannot be saved
            const t = {inner: (function* () {})()} | the variable t holds a Generator
            const add = function (n) { this.t += n }.bind({t: 0}) | holds a bound function
            """)
    void stateThatCannotBeSavedIsRefusedAtLoad(String state, String message) {
        assertThatThrownBy(() -> start(partial(state, "", "1")))
                .rootCause()
                .isInstanceOf(LoadException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aClosureThatIsMadeLaterFailsWhateverThePolicy() throws Exception {
        startWith(
                pipeline(
                        "errors: {on-failure: skip}, ",
                        partial("var adders = {}", "let t = 0; adders[key] = x => t += x", "1")),
                routes -> routes.from("direct:in").to("transform:bean:steps"));
        for (int attempt = 0; attempt < 3; attempt++) {
            assertThat(failureOf(1))
                    .contains("the variable adders holds a closure that was made after the script's start");
        }
    }

    @Test
    void timeAndChanceAreTheSameWhenACallIsMadeAgain() throws Exception {
        String step = partial(
                "const born = Date.now() + Math.random(), seen = []",
                "if (n) seen.push(new Date(), Math.random())",
                "[born, seen].join()");
        start(step);
        send(IntStream.range(20, 40).boxed().toArray());
        send(0);
        failureOf(13);
        send(0);
        start(step);
        send(0);
        assertThat(bodies()).hasSize(3).containsOnly(bodies().get(0));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void randomFailuresAndRestartsLeaveTheSumExact(int seed) throws Exception {
        String step = partial("const t = []", "t.push(n)", "t.reduce((s, x) => s + x)");
        Random random = new Random(seed);
        int sum = 0;
        for (int index = 0; index < 600; index++) {
            if (index % 200 == 0) {
                start(step);
            }
            int n = 1 + random.nextInt(20);
            template.send("direct:in", exchange -> exchange.getMessage().setBody(n));
            sum += n == 13 ? 0 : n;
        }
        send(0);
        assertThat(bodies()).containsExactly(sum);
    }

    private static String global(String key, String release, String body) {
        return script("""
                function getGroupKey(m) { %s }
                function canRelease(list) { %s }
                function aggregate(list) { return {Body: %s}; }""".formatted(key, release, body), "time-limit: 1s, ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            m.Body = new Set([m.Body]); return 1 | return list.length == 4 | list.map(m => m.Body) | [[3],[1],[4],[2]]
            return 1 | list.sort((a, b) => a.Body - b.Body); return list.length == 4 | list.map(m => m.Body) | [1,2,3,4]
            return 1 | list.sum = (list.sum ?? 0) + list.at(-1).Body; return list.sum == 10 | list.length | 4
            return 1 | return list.length > 1 && list[list.length - 2].Body == 4 | list.length | 4
            return 1 } const LAST = 2; { | var last = list[list.length - 1]; return last.Body == LAST | list.length | 4
            return 1 | list[0].Body++; return list.length == 4 | list.map(m => m.Body) | [7,1,4,2]
            return 1 | if (list.length > 2) list.shift(); return list.at(-1).Body == 2 | list.map(m => m.Body) | [4,2]
            return 1 | return JSON.stringify([...list].map(m => m.Body)) == '[3,1,4,2]' && Array.isArray(list) | Object.keys(list) | ["0","1","2","3"]
            """)
    void aGroupsListIsAnOrdinaryArrayThatKeepsItsChanges(String key, String release, String body, String expected)
            throws Exception {
        start(global(key, release, body));
        send("3", "1");
        start(global(key, release, body));
        send("4", "2");
        assertThat(bodies()).containsExactly(expected);
    }

    @Test
    void aSizeThatTheScriptChangesIsAskedForEachTime() throws Exception {
        start(global("return 1 } var size = 3; {", "return list.length >= size", "(size--, list.length)"));
        send(1, 1, 1, 1, 1, 1);
        assertThat(bodies()).containsExactly(3, 2, 1);
    }

    @Test
    void whatAGetterChangesIsSavedToo() throws Exception {
        String step = global(
                "return next.key } var n = 0, next = {get key() { return n++ % 2 }}; {",
                "return list.length == 40", "n");
        start(step);
        send(IntStream.range(0, 77).boxed().toArray());
        start(step);
        send(1, 1);
        assertThat(bodies()).containsExactly(79);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            m.Body.a.b + '-' + m.Body.none + m.Body.c | 1-undefinedx
            m.Body.c + m.Body['d'] | xy
            m.Body.c + m.Attributes.unit | xkg
            m.Body.c + arguments[0].Body.d | xy
            m.Body.c + m?.Body.d | xy
            m.Body.c + ('d' in m.Body) | xtrue
            """)
    void getGroupKeySeesAllThatItReads(String key, String expected) throws Exception {
        start(global("return " + key, "return true", "list[0].Body.d"));
        template.sendBodyAndHeader("direct:in", "{\"a\":{\"b\":1},\"c\":\"x\",\"d\":\"y\"}", "unit", "kg");
        assertThat(bodies()).containsExactly("y");
        assertThat(results.get(0).getHeader(KafkaHeaders.KEY)).isEqualTo(expected);
    }

    @Test
    void largeIntegersComeBackExact() throws Exception {
        String step = global(
                "return m.Body.id",
                "return list.length == 2",
                "[list[0].Body, list[0].Body.id + 1n, typeof list[1].Body.n]");
        start(step);
        send(
                "{\"id\":9007199254740993,\"s\":\"9007199254740993\\\"\",\"n\":[-18446744073709551616]}",
                "{\"id\":9007199254740992}");
        start(step);
        send("{\"id\":9007199254740993,\"n\":9007199254740992}");
        assertThat(bodies())
                .containsExactly(
                        "[{\"id\":9007199254740993,\"s\":\"9007199254740993\\\"\",\"n\":[-18446744073709551616]},9007199254740994,\"number\"]");
    }

    @Test
    void aCallPastItsLimitFailsThatRecordOnly() throws Exception {
        start(global(
                "calls++; return 1 } var calls = 0; {",
                "try { while (list.at(-1).Body < 0); } finally { while (list.at(-1).Body < 0); } return list.length == 2",
                "calls"));
        send(1);
        assertThat(failureOf(-1))
                .contains("line 2 of the script", "was stopped at its time-limit of 1000 ms [time-limit]");
        send(2);
        assertThat(bodies()).containsExactly(2);
    }

    @Test
    void aGroupStaysOpenIfItsResultIsNone() throws Exception {
        start(global("return 1", "return list.length > 1", "list[0].Body / list[1].Body"));
        send(6);
        assertThat(failureOf(0)).contains("aggregate returned the Body Infinity");
        send(2);
        assertThat(bodies()).containsExactly(3);
    }

    @Test
    void aChangedScriptTakesOverGroupsOrDropsThemOnlyWhenToldTo() throws Exception {
        String mended = global("return 1", "return list.length == 2", "list.map(m => m.Body?.n)");
        start(global("return 1", "return list.length == 2", "list.map(m => m.Body.n)"));
        send((Object) null);
        failureOf("{\"n\":1}");
        start(mended.replace("script:", "adopt-groups: " + refusedFingerprint(mended) + ", script:"));
        send("{\"n\":1}", "{\"n\":2}");
        String other = global("return 1", "return true", "list.length");
        startWith(
                pipeline("discard-state: [" + refusedFingerprint(other) + "], ", other),
                routes -> routes.from("direct:in").to("transform:bean:steps"));
        send("{}");
        assertThat(bodies()).containsExactly("[null,1]", "1");
    }

    private String refusedFingerprint(String step) {
        return catchThrowable(() -> start(step)).getMessage().replaceFirst("(?s).*discard-state: \\[(.*?)].*", "$1");
    }

    @Test
    void aScriptsGroupsTimeOutToo() throws Exception {
        start(partial("var t = 0", "t += n", "t / 2")
                .replace("script:", "timeout: 100ms, convertOutBodyToType: input, script:"));
        send(7);
        await().untilAsserted(() -> assertThat(bodies()).containsExactly(3));
    }
}
