package io.github.cameltransform.el;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.FunctionReference;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.TransformRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The reference page comes from the declarations. Run with -Dupdate.docs to write it anew. */
class FunctionReferenceTest {
    private static final Path PAGE = Path.of("../docs/functions.md");
    private static final TransformRecord NOTHING = new TransformRecord(RecordParts.ofValue(null, null));

    @TestFactory
    Stream<DynamicTest> everyFunctionHasExamplesThatHold() {
        return El.BUILT_IN.all().stream()
                .map(function -> dynamicTest(function.name(), () -> {
                    assertThat(function.declaration().examples()).isNotEmpty();
                    for (Example example : function.declaration().examples()) {
                        Formula formula = new El(El.BUILT_IN).formula(SourceText.of("example", example.expression()));
                        assertThat(Json.text(formula.evaluate(NOTHING))).isEqualTo(example.result());
                    }
                }));
    }

    @Test
    void thePageIsCurrent() throws IOException {
        StringBuilder page = new StringBuilder("""
                # Functions
                <!-- Generated from the @Fn declarations: mvn test -Dupdate.docs -->
                The functions of [`el`](language.md). An argument of another type is [converted](language.md#types) first.
                Null fails the record unless the description says what it does.
                """);
        page.append(FunctionReference.markdown(El.BUILT_IN));
        if (Boolean.getBoolean("update.docs")) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readString(PAGE)).isEqualTo(page.toString());
    }
}
