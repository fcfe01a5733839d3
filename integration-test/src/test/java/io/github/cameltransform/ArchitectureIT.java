package io.github.cameltransform;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureIT {
    private static final String ROOT = "io.github.cameltransform.";

    /** Each package may use only those before it. */
    private static final List<String> ORDER = List.of(
            "record",
            "expression",
            "el",
            "settings",
            "state",
            "group",
            "call",
            "format",
            "step",
            "column",
            "sqlite",
            "javascript",
            "avro",
            "pipeline",
            "pipe",
            "camel",
            "http",
            "sparksql",
            "kafka",
            "route",
            "streams",
            "template",
            "workbench",
            "reference",
            "cli");

    @Test
    void packagesDependInOneDirection() {
        JavaClasses classes = new ClassFileImporter().importPackages(packages(ORDER, ""));
        for (int index = 0; index < ORDER.size() - 1; index++) {
            noClasses()
                    .that()
                    .resideInAPackage(ROOT + ORDER.get(index) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(ORDER.subList(index + 1, ORDER.size()), ".."))
                    .check(classes);
        }
        noClasses()
                .that()
                .resideInAnyPackage(packages(ORDER.subList(0, ORDER.indexOf("camel")), ".."))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.camel..", "org.apache.kafka..")
                .check(classes);
    }

    private static String[] packages(List<String> names, String suffix) {
        return names.stream().map(name -> ROOT + name + suffix).toArray(String[]::new);
    }
}
