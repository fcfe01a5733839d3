package io.github.cameltransform.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.column.Columns;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.settings.JsonSettings;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Setting;
import io.github.cameltransform.step.Facilities;
import io.github.cameltransform.step.StepDefinition;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a Hydrolix transform document, which is a pipeline of one columns step. */
public final class TransformDocument {
    private static final Pattern OWN_KEY = Pattern.compile("\"(settings|output_columns)\"\\s*:");
    private static final Pattern PIPELINE_KEY = Pattern.compile("\"pipeline\"\\s*:\\s*\\[\\s*\\{");

    private final Columns step;
    private final @Nullable SourceText name;

    private TransformDocument(SourceFile file, Parameters parameters, Faults faults) {
        Setting root = JsonSettings.parse(file, parameters, faults);
        Options top = new Options(
                requireNonNullElse(root, new Setting.Scalar(SourceText.FAULTY, false)),
                "a transform document",
                parameters,
                faults);
        top.asExported("description", "uuid", "url", "table", "created", "modified");
        name = top.text("name");
        SourceText type = top.text("type");
        Columns.Format format = type == null || type.text().isEmpty()
                ? null
                : top.choice(type, "type", List.of(Columns.Format.values()));
        step = new Columns(
                null,
                requireNonNullElse(format, Columns.Format.JSON),
                OptionBinder.bind(Columns.Settings.class, top.mapping("settings")));
        top.finish();
    }

    /** Whether a text is meant as such a document. A pipeline may be written as JSON too. */
    public static boolean isDocument(String text) {
        return text.stripLeading().startsWith("{")
                && OWN_KEY.matcher(text).find()
                && !PIPELINE_KEY.matcher(text).find();
    }

    /** The compiled pipeline, or a {@code LoadException} with every fault of the file. */
    public static Pipeline load(SourceFile file, Parameters parameters, Facilities facilities) {
        Faults faults = parameters.secrets().faults();
        TransformDocument document = new TransformDocument(file, parameters, faults);
        boolean named = document.name != null && !document.name.text().isBlank();
        String name = named ? requireNonNull(document.name).text() : PipelineSpec.nameOf(file);
        StepSpec step = new StepSpec(
                name, SourceText.at(file, 0), document.step, null, null, null, null, null, ErrorPolicy.DEFAULT);
        return Pipeline.compile(
                new PipelineSpec(name, named, true, Engine.CAMEL, StateSpec.NONE, List.of(), List.of(step)),
                facilities,
                parameters,
                faults);
    }

    /** The step itself or, for one that names a document, the step in that. */
    static StepDefinition resolve(StepDefinition step, Facilities facilities, Parameters parameters, Faults faults) {
        if (!(step instanceof Columns columns) || columns.document() == null) {
            return step;
        }
        SourceText path = columns.document();
        if (columns.format() != null || !columns.settings().isEmpty()) {
            faults.add(path.fault(
                    "bad-option", "a document has the format and the columns, so the step takes no other option"));
        }
        try {
            return new TransformDocument(
                            facilities.read("document", path.text().replaceFirst("^file://", "")), parameters, faults)
                    .step;
        } catch (IOException unreadable) {
            faults.add(path.fault("bad-option", String.valueOf(unreadable.getMessage())));
            return Columns.of(SourceText.FAULTY);
        }
    }
}
