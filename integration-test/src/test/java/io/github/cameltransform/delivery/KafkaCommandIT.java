package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("long")
class KafkaCommandIT extends TopicTestSupport {
    @TempDir
    Path folder;

    private final List<Child> children = new ArrayList<>();

    @AfterEach
    void endChildren() {
        children.forEach(Child::close);
    }

    private Child run(String yaml, String options) throws IOException {
        Files.writeString(folder.resolve(name + ".yaml"), named(yaml));
        String line =
                name + ".yaml " + (options.contains("--kafka ") ? "" : "--kafka " + broker.address + " ") + options;
        children.add(new Child(folder, line.strip().split(" ")));
        return children.get(children.size() - 1);
    }

    @Test
    void aFileGoesThroughTopicsToStandardOutput() throws Exception {
        Files.writeString(folder.resolve("in.jsonl"), fill("""
                {"key":"k","value":{"n":1,"price":19.90},"properties":{"unit":"C","Unit":"F","camelCount":"2","kafka.KEY":"forged"},"eventTime":1700000000000}
                {"value":{"n":"x"}}
                {"value":{"n":9}}
                """));
        Child child = run("""
                errors: {on-failure: dead-letter}
                pipeline:
                  - {type: dispatch, input: NAME, output: IN, configuration: {routes: [{when: "value.n > 5", destination: OUT}]}}
                  - {type: compute, configuration: {fields: [{name: value.n, expression: value.n + 1}]}}
                """, "--input in.jsonl --envelope --until-end");
        assertThat(child.finish(0)).isEqualTo(fill("""
                {"key":"k","value":{"n":2,"price":19.90},"properties":{"unit":"C","Unit":"F","camelCount":"2"},"topicName":"IN","eventTime":1700000000000}
                """));
        assertThat(broker.values(out)).containsExactly("{\"n\":9}");
        assertThat(headers(broker.read(in).get(0))).endsWith("kafka.KEY=forged");
        // The group that this flow has without --input too.
        assertThat(broker.committed(fill("NAME-IN"))).isEqualTo(1);
        assertThat(broker.read(name + "-deadletter")).singleElement().satisfies(letter -> {
            assertThat(text(letter.value())).isEqualTo("{\"n\":\"x\"}");
            assertThat(headers(letter)).contains("CamelTransformErrorOrigin=in.jsonl:2");
        });
    }

    @Test
    void aFailureNamesItsRecordAndALaterRunAppends() throws Exception {
        broker.send(in, "{\"n\":1}", "{\"n\":\"x\"}", "{\"n\":3}");
        String yaml = "[{type: filter, input: IN, configuration: {condition: value.n > 0}}]";
        run(yaml, "--until-end --kafka-option group.id=" + name + "-other").finish(1);
        Child failing = run(yaml, "--output out.jsonl");
        failing.finish(1);
        assertThat(failing.messages()).isEqualTo(fill("""
                topic IN, partition 0, offset 1: step "filter-1", field value.n: text of 1 character is not a number [bad-conversion]
                read 2, written 1, filtered 0, failed 1
                """));
        run(yaml, "--output out.jsonl --errors errors.jsonl --until-end").finish(0);
        assertThat(folder.resolve("out.jsonl")).hasContent("{\"n\":1}\n{\"n\":3}");
        assertThat(folder.resolve("errors.jsonl"))
                .content()
                .startsWith(fill("{\"topic\":\"IN\",\"partition\":0,\"offset\":1,"))
                .endsWith("\"record\":{\"n\":\"x\"}}\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{type: flatten, input: IN, errors: {on-failure: skip}}",
                "{type: deduplicate, input: IN, configuration: {fields: [n]}}",
                "{type: aggregate, input: IN, configuration: {by: value.n, timeout: 100ms, fields: [{name: n, function: count}]}}"
            })
    void aClosedOutputEndsTheRunQuietlyAndLeavesTheRecordsToTheNext(String step) throws Exception {
        broker.send(in, "{\"n\":1}", "{\"n\":2}");
        Child unread = run("- " + step, "");
        unread.process.getInputStream().close();
        assertThat(unread.process.waitFor(60, TimeUnit.SECONDS)).isTrue();
        assertThat(unread.messages()).isEmpty();
        assertThat(unread.process.exitValue()).isZero();
        assertThat(run("- " + step, "--until-end").finish(0)).hasLineCount(2);
    }

    @Test
    void aTrialLeavesTheRecordsToTheRealRun() throws Exception {
        broker.send(in, "{}");
        String yaml = "[{type: flatten, input: IN, output: OUT}]";
        assertThat(run(yaml, "--until-end --output /dev/stdout --kafka-option group.id=" + name)
                        .finish(0))
                .isEqualTo("{}\n");
        run(yaml, "--until-end --kafka-option acks=1").finish(0);
        assertThat(broker.values(out)).containsExactly("{}");
    }

    @Test
    void twoFlowsOnOneTopicEachGetAllUnderOneGroupSetting() throws Exception {
        broker.send(in, "{}");
        Child child = run(
                "[{type: flatten, input: IN}, {type: flatten, input: IN}]",
                "--until-end --kafka-option group.id=" + name);
        assertThat(child.finish(0)).isEqualTo("{}\n{}\n");
    }

    @Test
    void aSkippedRecordIsLoggedWithItsPlace() throws Exception {
        broker.send(in, "{}", "{secret");
        Child child = run("[{type: flatten, input: IN, output: OUT, errors: {on-failure: skip}}]", "--until-end");
        child.finish(0);
        assertThat(child.messages())
                .contains(fill("Skipped a record of topic IN, partition 0, offset 1: "), "failed 1")
                .doesNotContain("secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            --kafka localhost                      ~ --kafka takes HOST:PORT
            --topics .                             ~ not both
            --kafka-option default.api.timeout.ms=5s ~ 5s for configuration default.api.timeout.ms
            --kafka-option security.protocl=SSL    ~ did you mean security.protocol?
            --kafka-config absent.properties       ~ cannot read absent.properties: no such file
            --output out.jsonl.gz                  ~ cannot go to a compressed file
            """)
    void aWrongCallIsExplained(String options, String message) throws Exception {
        Child child = run("[{type: flatten, input: IN}]", options);
        child.finish(2);
        assertThat(child.messages()).contains(message).hasLineCount(1);
    }

    @Test
    void aBrokerThatDoesNotAnswerGivesAPlainMessage() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + silent.getLocalPort();
            Child child = run(
                    "[{type: flatten, input: IN, output: OUT}]",
                    "--kafka " + address + " --kafka-option default.api.timeout.ms=1000");
            child.finish(1);
            assertThat(child.messages())
                    .startsWith("cannot reach Kafka at " + address + ": no answer")
                    .hasLineCount(2);
        }
    }

    @Test
    void memoryStaysFlatWhileTheOutputIsStuck() throws Exception {
        // 150 MB, against the child's heap of 64.
        byte[] value = ("{\"text\":\"" + "x".repeat(990) + "\"}").getBytes(UTF_8);
        broker.send(IntStream.range(0, 150_000).mapToObj(n -> new ProducerRecord<>(in, n % 4, null, value)));
        Child child = run("[{type: flatten, input: IN}]", "--until-end");
        Child.soon().until(() -> child.process.getInputStream().available() > 0);
        Thread.sleep(2000);
        assertThat(broker.committed(name)).isLessThan(100);
        assertThat(child.process.getInputStream().transferTo(OutputStream.nullOutputStream()))
                .isEqualTo(150_000L * (value.length + 1));
        child.finish(0);
    }

    @Test
    @Tag("slow")
    void saslOverTlsWorksAndAWrongPasswordIsNotShown() throws Exception {
        Path store = folder.resolve("broker.p12");
        String keytool = Path.of(Child.JAVA).resolveSibling("keytool").toString();
        assertThat(new ProcessBuilder(
                                keytool,
                                "-genkeypair",
                                "-keyalg",
                                "EC",
                                "-dname",
                                "CN=broker",
                                "-ext",
                                "san=ip:127.0.0.1",
                                "-keystore",
                                store.toString(),
                                "-storepass",
                                "changeit")
                        .start()
                        .waitFor())
                .isZero();
        String secure;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            secure = "127.0.0.1:" + free.getLocalPort();
        }
        String module = "org.apache.kafka.common.security.plain.PlainLoginModule required ";
        try (Broker own = new Broker(
                "listeners=USUAL,SASL_SSL://" + secure,
                "sasl.enabled.mechanisms=PLAIN",
                "listener.name.sasl_ssl.plain.sasl.jaas.config=" + module + "user_app=\"a+b&{{c}}\";",
                "ssl.keystore.location=" + store,
                "ssl.keystore.password=changeit")) {
            own.send(own.topic(in, 1, Map.of()), "{}");
            for (String password : List.of("not-the-password", "a+b&{{c}}")) {
                Files.writeString(folder.resolve("client.properties"), """
                        security.protocol=SASL_SSL
                        sasl.mechanism=PLAIN
                        sasl.jaas.config=%s username="app" password="%s";
                        ssl.truststore.location=broker.p12
                        ssl.truststore.password=changeit
                        """.formatted(module, password));
                Child child = run(
                        "[{type: flatten, input: IN, output: OUT}]",
                        "--kafka " + secure + " --kafka-config client.properties --until-end");
                boolean right = password.startsWith("a");
                child.finish(right ? 0 : 1);
                assertThat(child.messages())
                        .contains(right ? "written 1" : "Authentication failed")
                        .doesNotContain(password);
            }
            assertThat(own.values(out)).containsExactly("{}");
        }
    }
}
