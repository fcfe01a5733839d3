package io.github.cameltransform.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;

/**
 * One real KRaft broker on loopback: {@code java -jar broker.jar FOLDER [NAME=VALUE ...]}.
 *
 * <p>It prints its address when it is ready, and stops when its standard input ends, so it never outlives its caller.
 * Started again on the same folder, it has the same address, settings and data.
 */
public final class LocalBroker {
    private LocalBroker() {}

    public static void main(String[] arguments) throws IOException {
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.defaultLogLevel", "error");
        Path folder = Files.createDirectories(Path.of(arguments[0]).toAbsolutePath());
        Path file = folder.resolve("server.properties");
        if (!Files.exists(file)) {
            format(file, defaults(folder), List.of(arguments).subList(1, arguments.length));
        }
        Properties settings = new Properties();
        try (InputStream bytes = Files.newInputStream(file)) {
            settings.load(bytes);
        }
        new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM).startup();
        System.out.println(settings.getProperty("listeners").replaceFirst("^\\w+://([^,]+),.*", "$1"));
        System.in.transferTo(OutputStream.nullOutputStream());
        Runtime.getRuntime().halt(0);
    }

    private static void format(Path file, Properties settings, List<String> given) throws IOException {
        for (String setting : given) {
            String[] parts = setting.split("=", 2);
            // An added listener may say where the usual ones go.
            settings.setProperty(parts[0], parts[1].replace("USUAL", settings.getProperty(parts[0], "")));
        }
        try (OutputStream bytes = Files.newOutputStream(file)) {
            settings.store(bytes, null);
        }
        String[] format = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config", file.toString()};
        StorageTool.execute(format, new PrintStream(OutputStream.nullOutputStream(), true, UTF_8));
    }

    private static Properties defaults(Path folder) throws IOException {
        Properties settings = new Properties();
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket clients = new ServerSocket(0, 1, loopback);
                ServerSocket controller = new ServerSocket(0, 1, loopback)) {
            settings.load(new StringReader("""
                    process.roles=broker,controller
                    node.id=1
                    listeners=PLAINTEXT://127.0.0.1:%s,CONTROLLER://127.0.0.1:%s
                    controller.quorum.voters=1@127.0.0.1:%2$s
                    controller.listener.names=CONTROLLER
                    listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL
                    offsets.topic.replication.factor=1
                    offsets.topic.num.partitions=1
                    transaction.state.log.replication.factor=1
                    transaction.state.log.num.partitions=1
                    transaction.state.log.min.isr=1
                    group.initial.rebalance.delay.ms=0
                    group.min.session.timeout.ms=1000
                    log.cleaner.enable=false
                    # Or a sample whose timestamps are over a week old would be deleted while it is in use.
                    log.retention.ms=-1
                    # After a restart the broker must wait this long for its former self to be given up.
                    broker.session.timeout.ms=4000
                    broker.heartbeat.interval.ms=500
                    """.formatted(clients.getLocalPort(), controller.getLocalPort())));
        }
        settings.setProperty("log.dirs", folder.resolve("data").toString());
        return settings;
    }
}
