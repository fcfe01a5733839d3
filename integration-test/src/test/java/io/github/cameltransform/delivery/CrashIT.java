package io.github.cameltransform.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command, with numbered records on four partitions, while processes die and come back. */
class CrashIT extends TopicTestSupport {
    @TempDir
    Path folder;

    private Child run(Broker on) throws IOException {
        Files.writeString(
                folder.resolve("p.yaml"), fill("{name: NAME, pipeline: [{type: flatten, input: IN, output: OUT}]}"));
        return new Child(
                folder,
                "p.yaml",
                "--kafka",
                on.address,
                "--kafka-option",
                "session.timeout.ms=3000",
                "--kafka-option",
                "heartbeat.interval.ms=300",
                // Short enough for sends to expire while a broker is away.
                "--kafka-option",
                "request.timeout.ms=2000",
                "--kafka-option",
                "delivery.timeout.ms=3000");
    }

    private void awaitProgress(Broker on) {
        long before = on.size(out);
        Child.soon().until(() -> on.size(out) > before);
    }

    private void killAtRandomMoments(int kills) throws Exception {
        Random random = new Random(kills);
        int count;
        try (Feed feed = new Feed(broker, in, 10)) {
            for (int kill = 0; kill < kills; kill++) {
                try (Child child = run(broker)) {
                    awaitProgress(broker);
                    Thread.sleep(random.nextInt(500));
                    assertThat(child.process.isAlive()).isTrue();
                }
            }
            count = feed.finish();
        }
        try (Child child = run(broker)) {
            broker.awaitCommitted(name, count);
            child.terminate();
        }
        broker.assertHasAllInOrder(out, count);
    }

    @Test
    void killingItLosesNothing() throws Exception {
        killAtRandomMoments(2);
    }

    @Test
    @Tag("slow")
    void killingItAgainAndAgainLosesNothing() throws Exception {
        killAtRandomMoments(8);
    }

    @Test
    @Tag("long")
    void aSecondInstanceJoinsAndLeavesAndNoRecordIsLostOrRepeated() throws Exception {
        try (Feed feed = new Feed(broker, in, 10);
                Child first = run(broker)) {
            awaitProgress(broker);
            try (Child second = run(broker)) {
                Child.soon().until(() -> broker.shares(name).equals(List.of(2, 2)));
                Thread.sleep(1500);
                second.terminate();
                assertThat(second.messages()).matches("read [1-9]\\d*, written \\d+, filtered 0, failed 0\n");
            }
            int count = feed.finish();
            broker.awaitCommitted(name, count);
            first.terminate();
            assertThat(broker.assertHasAllInOrder(out, count)).isZero();
        }
    }

    @Test
    void sigtermFlushesAndCommits() throws Exception {
        try (Feed feed = new Feed(broker, in, 10);
                Child child = run(broker)) {
            awaitProgress(broker);
            child.terminate();
            long written = broker.size(out);
            assertThat(broker.committed(name)).isEqualTo(written);
            assertThat(child.messages()).contains("written " + written + ",");
            assertThat((long) feed.finish()).isGreaterThan(written);
        }
    }

    @Test
    @Tag("long")
    void aBrokerRestartLosesNothing() throws Exception {
        try (Broker own = new Broker()) {
            in = own.topic(4);
            out = own.topic(4);
            try (Feed feed = new Feed(own, in, 10);
                    Child child = run(own)) {
                awaitProgress(own);
                own.kill();
                Child.soon().until(() -> child.messages().contains("Cannot reach Kafka at " + own.address));
                own.start();
                awaitProgress(own);
                int count = feed.finish();
                own.awaitCommitted(name, count);
                own.assertHasAllInOrder(out, count);
                own.kill();
                child.terminate();
            }
        }
    }

    @Test
    @Tag("slow")
    void aStopWhileTheBrokerHangsIsNoSuccess() throws Exception {
        try (Broker own = new Broker()) {
            in = own.topic(4);
            out = own.topic(4);
            own.sendNumbers(in, 0, 1_000_000);
            try (Child child = run(own)) {
                awaitProgress(own);
                own.freeze();
                Child.soon().until(() -> child.messages().contains("Cannot reach Kafka"));
                child.process.toHandle().destroy();
                child.finish(1);
                assertThat(child.messages()).contains("the next run reads them again");
            }
        }
    }
}
