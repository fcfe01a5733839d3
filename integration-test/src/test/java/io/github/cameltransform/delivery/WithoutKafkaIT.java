package io.github.cameltransform.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.route.Transform;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WithoutKafkaIT {
    /** Runs in a JVM that has neither Kafka nor Micrometer. */
    public static final class Application {
        private Application() {}

        public static void main(String[] unused) throws Exception {
            try (CamelContext context = new DefaultCamelContext()) {
                context.addRoutes(Transform.pipeline("plain")
                        .from("direct:in")
                        .step(Transform.flatten("_"))
                        .routes());
                context.start();
                System.out.println(context.createProducerTemplate().requestBody("direct:in", "{\"a\":{\"b\":1}}"));
                try {
                    context.addRoutes(Transform.pipeline("topics")
                            .from("in")
                            .step(Transform.drop())
                            .to("out")
                            .routes());
                } catch (LoadException refused) {
                    System.out.println(refused.getMessage());
                }
            }
        }
    }

    @Test
    void aStatelessPipelineRunsAndATopicSaysWhatToAdd(@TempDir Path folder) throws Exception {
        List<String> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            String file = new File(entry).getName();
            // The command's jar names all its libraries in its manifest.
            if (!file.matches(".*(kafka|micrometer|camel-transform-cli).*")) {
                classPath.add(entry);
            }
        }
        Path log = folder.resolve("log.txt");
        Process process = new ProcessBuilder(
                        Child.JAVA, "-cp", String.join(File.pathSeparator, classPath), Application.class.getName())
                .redirectError(log.toFile())
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .as(Files.readString(log))
                .startsWith("{\"a_b\":1}\n")
                .contains("add org.apache.camel:camel-kafka");
    }
}
