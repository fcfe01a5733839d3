package io.github.cameltransform.sparksql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.cameltransform.expression.FunctionReference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The reference page comes from the declarations. Run with -Dupdate.docs to write it anew. */
class SqlReferenceTest {
    private static final Path PAGE = Path.of("../../docs/spark-sql-functions.md");

    @TestFactory
    Stream<DynamicTest> examplesHold() {
        return SqlFunctions.ALL.all().stream()
                .map(function -> dynamicTest(
                        function.name(),
                        () -> assertThat(function.declaration().examples())
                                .isNotEmpty()
                                .allSatisfy(example -> assertThat(SparkSqlTest.json(example.expression(), "{}"))
                                        .as(example.expression())
                                        .isEqualTo(example.result()))));
    }

    @Test
    void thePageIsCurrent() throws IOException {
        String page = """
                # Spark SQL functions
                <!-- Generated from the @Fn declarations: mvn test -Dupdate.docs -->
                The functions of [`spark-sql`](spark-sql.md). A NULL argument gives NULL, unless the description says otherwise.
                Arguments in brackets may be left out.
                """ + FunctionReference.markdown(SqlFunctions.ALL);
        if (Boolean.getBoolean("update.docs")) {
            Files.writeString(PAGE, page);
        }
        assertThat(PAGE).content(UTF_8).isEqualTo(page);
    }
}
