package io.github.cameltransform.hosts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.Shell;
import io.github.cameltransform.delivery.Broker;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Projects outside the checkout, built against the installed jars. */
@Tag("slow")
class ApplicationsIT {
    private static final String OURS = "io.github.cameltransform:camel-transform-%s:" + Installation.VERSION;

    private static Installation installation;
    private static Broker broker;

    @TempDir
    private Path folder;

    @BeforeAll
    static void install(@TempDir Path shared) throws Exception {
        installation = new Installation(shared);
        broker = new Broker();
    }

    @AfterAll
    static void stopBroker() {
        broker.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"yaml-routes", "java-dsl", "spring-boot", "quarkus"})
    void anExampleRunsAsItsReadmeSays(String example) throws Exception {
        Application application = new Application(example, installation, folder);
        application.build();
        application.runUntil(() -> true);
    }

    @Test
    void theBomManagesOnlyOurJarsAndGraalJs() throws Exception {
        String bom = Files.readString(installation.pomOf("camel-transform-bom"));
        assertThat(bom).doesNotContain("<parent>", "${");
        assertThat(Pattern.compile("<groupId>(.*)</groupId>")
                        .matcher(bom)
                        .results()
                        .map(found -> found.group(1)))
                .contains("io.github.cameltransform", "org.graalvm.js")
                .allMatch(group -> group.equals("io.github.cameltransform") || group.startsWith("org.graalvm."));
    }

    @Test
    void ourJarsBringNoCamelNoElProviderAndNoLogger() throws Exception {
        String dependencies = Stream.of("component", "spark-sql", "javascript", "sqlite", "route-templates")
                .map(name -> Application.dependency(OURS.formatted(name)))
                .collect(Collectors.joining());
        Files.writeString(folder.resolve("pom.xml"), """
                <project>
                  <modelVersion>4.0.0</modelVersion>
                  <groupId>com.example</groupId><artifactId>bare</artifactId><version>1</version>
                  <dependencies>%s</dependencies>
                </project>
                """.formatted(dependencies));

        String list = "mvn org.apache.maven.plugins:maven-dependency-plugin:3.11.0:list -DoutputFile=list.txt";
        Shell.run(folder, installation.commandFor(list)).assertSucceeded();

        assertThat(folder.resolve("list.txt"))
                .content()
                .contains("camel-el-language", "jackson-databind")
                .doesNotContain(
                        "org.apache.camel", "tomcat", "jakarta", "kafka", "micrometer", "slf4j", "junit", "assertj");
    }

    @Test
    void springBootRunsEveryExtensionAndKeepsItsSettings() throws Exception {
        Application application = new Application("spring-boot", installation, folder);
        // Kamelets need the Camel that we are built on, and that needs Boot 3.
        application.replaceInPom("4.2.1", "3.5.16");
        application.replaceInPom("4.22.3", System.getProperty("camel.version"));
        application.addDependencies(
                "org.apache.camel.springboot:camel-kafka-starter",
                "org.apache.camel.springboot:camel-jackson-starter",
                "org.apache.camel:camel-kamelet:" + System.getProperty("camel.version"),
                "org.springframework.boot:spring-boot-starter-json",
                "org.springframework.boot:spring-boot-starter-validation");
        application.addProperties("""
                spring.main.sources=com.example.HostReport
                spring.jackson.property-naming-strategy=SNAKE_CASE
                """);
        runEveryExtension(application, "org.apache.el.ExpressionFactoryImpl");
    }

    @Test
    void quarkusRunsEveryExtensionAndKeepsItsSettings() throws Exception {
        Application application = new Application("quarkus", installation, folder);
        application.addDependencies(
                "org.apache.camel.quarkus:camel-quarkus-kafka",
                "org.apache.camel.quarkus:camel-quarkus-jackson",
                "org.apache.camel.quarkus:camel-quarkus-kamelet",
                "io.quarkus:quarkus-hibernate-validator");
        application.importFirst(OURS.formatted("bom"));
        application.addProperties("""
                quarkus.jackson.property-naming-strategy=SNAKE_CASE
                """);
        runEveryExtension(application, "org.glassfish.expressly.ExpressionFactoryImpl");
    }

    private void runEveryExtension(Application application, String elProvider) throws Exception {
        String input = broker.topic(1);
        String output = broker.topic(1);
        String report = broker.topic(1);
        application.copy("integration-test/src/hosts", "src/main");
        application.addDependencies(
                OURS.formatted("avro"),
                OURS.formatted("spark-sql"),
                OURS.formatted("javascript"),
                OURS.formatted("route-templates"));
        application.addProperties(
                """
                camel.component.kafka.brokers=%s
                camel.component.transform.parameters[input]=%s
                camel.component.transform.resources-folder=texts
                computed=%s
                trimmed=%s
                output=%s
                report=%s
                """.formatted(broker.address, input, broker.topic(1), broker.topic(1), output, report));
        Files.writeString(Files.createDirectory(folder.resolve("texts")).resolve("shop.txt"), "north");
        application.build();

        send(input, 1, "Oslo", 19.9);
        application.runUntil(() -> broker.size(output) > 0 && broker.size(report) > 0);
        // Only the state on disk knows that this id has been seen.
        send(input, 1, "Rome", 1);
        send(input, 2, "Lima", 0.1);
        application.runUntil(() -> broker.size(output) > 1);

        assertThat(values(output))
                .containsExactly(
                        "{\"id\":1,\"sql\":\"OSLO\",\"script\":\"olsO\",\"shop\":\"north\",\"gross\":24.875}",
                        "{\"id\":2,\"sql\":\"LIMA\",\"script\":\"amiL\",\"shop\":\"north\",\"gross\":0.125}");
        assertThat(values(report).get(0)).isEqualTo("""
                dear: true
                edited: {"unit_price":19.90,"day":"2026-01-31","twice":39.80}
                el: %s
                jackson's limits are its defaults: true
                the mapper is as it was: true
                mapper: {"unit_price":19.90,"day":"2026-01-31"}
                camel-jackson: {price=19.9}
                """.formatted(elProvider));
    }

    private static void send(String topic, int id, String city, double net) throws Exception {
        ByteArrayOutputStream order = new ByteArrayOutputStream();
        Encoder avro = EncoderFactory.get().directBinaryEncoder(order, null);
        avro.writeInt(id);
        avro.writeString(city);
        avro.writeDouble(net);
        broker.send(Stream.of(new ProducerRecord<>(topic, order.toByteArray())));
    }

    private static List<String> values(String topic) {
        return broker.read(topic, Integer.MAX_VALUE).stream()
                .map(record -> new String(record.value(), UTF_8))
                .toList();
    }
}
