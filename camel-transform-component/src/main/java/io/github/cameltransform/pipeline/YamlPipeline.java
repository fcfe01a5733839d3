package io.github.cameltransform.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.settings.Parameters;
import io.github.cameltransform.settings.Setting;
import io.github.cameltransform.settings.YamlSettings;
import io.github.cameltransform.step.Drop;
import io.github.cameltransform.step.Facilities;
import io.github.cameltransform.step.StepDefinition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a pipeline file: a mapping in LangStream's shape, or a bare list of steps. */
public final class YamlPipeline {
    private static final Map<String, Class<? extends StepDefinition>> KINDS = new LinkedHashMap<>();

    static {
        StepKinds.ALL.forEach(type -> KINDS.put(StepKinds.of(type).name(), type));
    }

    private YamlPipeline() {}

    /** The compiled pipeline, or a {@code LoadException} with every fault of the file. */
    public static Pipeline load(SourceFile file, Parameters parameters, Facilities facilities) {
        Faults faults = parameters.secrets().faults();
        PipelineSpec spec = null;
        try {
            spec = read(file, parameters, facilities, faults);
        } catch (LoadException notYaml) {
            // Through the collection, which hides secrets.
            notYaml.diagnostics().forEach(faults::add);
            faults.throwIfAny();
        }
        return Pipeline.compile(requireNonNull(spec), facilities, parameters, faults);
    }

    private static PipelineSpec read(SourceFile file, Parameters parameters, Facilities facilities, Faults faults) {
        Setting root = YamlSettings.parse(file, faults);
        parameters.secrets().mayBeIn(root);
        if (root instanceof Setting.Sequence) {
            root = new Setting.Mapping(
                    root.place(),
                    Map.of("pipeline", new Setting.Entry(root.place().derive("pipeline", _ -> 0), root)));
        }
        Options top = new Options(root, "a pipeline file, unless it is a list of steps,", parameters, faults);
        top.mapping("parameters").entries().forEach((name, entry) -> parameters.declare(name, entry.value(), faults));
        String fileName = PipelineSpec.nameOf(file);
        // While the name itself is evaluated, there is only the file's.
        parameters.namePipeline(fileName);
        SourceText name = top.text("name");
        SourceText id = top.text("id");
        String pipelineName = firstOf(name, id, fileName);
        parameters.namePipeline(pipelineName);
        boolean fuse = top.flag("fuse", true);
        SourceText engineName = top.text("engine");
        Engine engine = engineName == null ? null : top.choice(engineName, "engine", List.of(Engine.values()));
        SourceText folder = top.text("state");
        if (folder != null && folder.text().isBlank()) {
            top.fault(folder.fault("bad-option", "state must name a folder, or be memory"));
        }
        StateSpec state = new StateSpec(
                folder == null ? null : folder.text(),
                top.flag("flush-at-end", false),
                top.list("discard-state", false).stream()
                        .map(item -> top.text(item, "a fingerprint").text())
                        .toList());
        ErrorPolicy errors = errors(top, ErrorPolicy.DEFAULT);
        top.require("pipeline");
        List<Setting> items = top.list("pipeline", true);
        List<TopicSpec> topics = YamlTopics.read(top, facilities);
        top.ignore("module", "resources");
        top.finish();

        List<StepSpec> steps = new ArrayList<>();
        for (Setting item : items) {
            steps.add(step(top.nested(item, "a step"), steps.size(), errors));
        }
        return new PipelineSpec(
                pipelineName,
                name != null || id != null,
                fuse,
                requireNonNullElse(engine, Engine.CAMEL),
                state,
                topics,
                steps);
    }

    private static String firstOf(@Nullable SourceText first, @Nullable SourceText second, String otherwise) {
        return first != null ? first.text() : second != null ? second.text() : otherwise;
    }

    private static StepSpec step(Options step, int index, ErrorPolicy inherited) {
        step.require("type");
        SourceText type = requireNonNullElse(step.text("type"), SourceText.FAULTY);
        String name = firstOf(
                step.text("name"),
                step.text("id"),
                StepSpec.defaultName(type.isFaulty() ? "step" : type.text(), index));
        step.within("step \"" + name + "\"");
        String kind = step.choice(type, "step", List.copyOf(KINDS.keySet()));

        Options configuration = step.mapping("configuration");
        SourceText when = configuration.code("when");
        SourceText language = configuration.text("language");
        SourceText outerLanguage = step.text("language");
        Duration timeLimit = configuration.duration(configuration.text("time-limit"), "time-limit");
        configuration.ignore("composable");
        // With an unknown type, the step's condition is still worth checking.
        StepDefinition definition =
                kind == null ? new Drop() : OptionBinder.bind(requireNonNull(KINDS.get(kind)), configuration);
        StepSpec spec = new StepSpec(
                name,
                type,
                definition,
                when,
                language != null ? language : outerLanguage,
                timeLimit,
                step.address("input"),
                step.address("output"),
                errors(step, inherited));
        step.ignore("resources", "composable");
        step.finish(configuration, "configuration");
        return spec;
    }

    private static ErrorPolicy errors(Options owner, ErrorPolicy inherited) {
        if (!owner.has("errors")) {
            return inherited;
        }
        Options errors = owner.mapping("errors");
        SourceText written = errors.text("on-failure");
        OnFailure chosen = written == null
                ? inherited.onFailure()
                : errors.choice(written, "on-failure", List.of(OnFailure.values()));
        int retries = errors.count("retries", inherited.retries());
        Address destination = errors.address("destination");
        errors.finish();
        if (destination != null && chosen == OnFailure.SKIP) {
            errors.fault(destination
                    .source()
                    .fault("bad-option", "skipped records go nowhere")
                    .withHint("write on-failure: dead-letter"));
        }
        return new ErrorPolicy(
                requireNonNullElse(chosen, OnFailure.FAIL),
                retries,
                destination != null ? destination : inherited.destination(),
                requireNonNullElse(written, inherited.place()));
    }
}
