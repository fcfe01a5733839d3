package io.github.cameltransform.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.step.Option;
import io.github.cameltransform.step.StepDefinition;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The end of the steps page comes from the options' declarations. Run with -Dupdate.docs to write it anew. */
class StepReferenceTest {
    private static final Path PAGE = Path.of("../docs/steps.md");
    private static final String MARK =
            "<!-- The rest is generated from the steps' options: mvn test -Dupdate.docs -->\n";

    @Test
    void thePageIsCurrent() throws IOException {
        String written = Files.readString(PAGE);
        StringBuilder page = new StringBuilder(written.substring(0, written.indexOf(MARK)) + MARK);
        for (Class<? extends StepDefinition> type : StepKinds.ALL) {
            page.append("\n### ")
                    .append(StepKinds.of(type).name())
                    .append('\n')
                    .append(StepKinds.of(type).doc())
                    .append('\n');
            if (type.getRecordComponents().length > 0) {
                page.append("\n| option | default | meaning |\n| --- | --- | --- |\n");
                addRows(type, "", new HashSet<>(), page);
            }
        }
        if (Boolean.getBoolean("update.docs")) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readString(PAGE)).isEqualTo(page.toString());
    }

    private static void addRows(Class<?> type, String prefix, Set<Class<?>> seen, StringBuilder page) {
        for (RecordComponent component : type.getRecordComponents()) {
            Option option = component.getAnnotation(Option.class);
            if (option == null) {
                if (component.getType().isRecord()) {
                    addRows(component.getType(), prefix, seen, page);
                }
                continue;
            }
            Class<?> item = OptionBinder.itemType(component);
            String key = prefix + OptionBinder.key(component);
            String fallback =
                    option.required() ? "required" : option.fallback().isEmpty() ? "" : "`" + option.fallback() + "`";
            String doc = option.doc() + (option.alias().isEmpty() ? "" : " Also spelled `" + option.alias() + "`.");
            if (item == FieldType.class) {
                doc += " See [types](language.md#types).";
            } else if (item.isEnum()) {
                doc += Stream.of(item.getEnumConstants())
                        .map(String::valueOf)
                        .collect(Collectors.joining("` or `", " `", "`."));
            }
            page.append("| `" + key + "` | " + fallback + " | " + doc + " |\n");
            boolean hasOptions = item.isRecord()
                    && Stream.of(item.getRecordComponents()).anyMatch(part -> part.isAnnotationPresent(Option.class));
            if (hasOptions && seen.add(item)) {
                addRows(item, key + (component.getType() == List.class ? "[]." : "."), seen, page);
            }
        }
    }
}
