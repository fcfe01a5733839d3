package io.github.cameltransform.workbench;

import io.github.cameltransform.call.Callers;
import io.github.cameltransform.call.Limits;
import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.RecordLanguage;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipeline.Inspector;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.route.UnusedEndpoints;
import io.github.cameltransform.settings.Address;
import io.github.cameltransform.settings.Secrets;
import io.github.cameltransform.step.Facilities;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Looks on as one pipeline is loaded, and checks its endpoints. Its calls go nowhere, and get an empty reply. */
public final class Inspection implements Inspector, Callers {
    /** Camel's languages that are in jars of their own. */
    private static final Set<String> OTHER_LANGUAGES = Set.of(
            "datasonnet",
            "groovy",
            "hl7terser",
            "jq",
            "jsonpath",
            "mvel",
            "ognl",
            "python",
            "spel",
            "wasm",
            "xpath",
            "xquery");

    private final Replies replies = Replies.none(request -> {});
    private final Facilities facilities;
    private final CamelContext context;
    private final Faults warnings;
    private final Map<String, Facts> steps = new HashMap<>();
    private final Set<String> uncheckedSteps = new HashSet<>();
    private @Nullable Pipeline pipeline;

    /** Those of the step that is being compiled, whose name is not known yet. */
    private final List<Diagnostic> uncheckedExpressions = new ArrayList<>();

    public Inspection(Facilities facilities, CamelContext context, Faults warnings) {
        this.facilities = facilities;
        this.context = context;
        this.warnings = warnings;
    }

    /** Null for a stage that is no step of the file. */
    @Nullable
    Facts factsOf(Stage stage) {
        return steps.get(stage.name());
    }

    /** False for a step with an expression that cannot be evaluated here. */
    boolean canRun(Stage stage) {
        return !uncheckedSteps.contains(stage.name());
    }

    /** The pipeline, even if its load has thrown faults; null if that did not get so far. */
    public @Nullable Pipeline pipeline() {
        return pipeline;
    }

    @Override
    public void step(Facts facts) {
        steps.put(facts.name(), facts);
        if (!uncheckedExpressions.isEmpty()) {
            uncheckedSteps.add(facts.name());
        }
        uncheckedExpressions.forEach(warnings.within("step \"" + facts.name() + "\"")::add);
        uncheckedExpressions.clear();
    }

    @Override
    public void pipeline(Pipeline compiled, Faults faults) {
        pipeline = compiled;
        UnusedEndpoints.check(compiled, context, faults, warnings);
    }

    @Override
    public @Nullable RecordLanguage find(String name) {
        RecordLanguage language = facilities.find(name);
        return language == null && OTHER_LANGUAGES.contains(name) ? new AbsentLanguage(name) : language;
    }

    @Override
    public SourceFile read(String what, String path) throws IOException {
        return facilities.read(what, path);
    }

    @Override
    public Callers callers() {
        return this;
    }

    @Override
    public Server server(SourceText origin, Limits limits) {
        return replies.server(origin, limits);
    }

    @Override
    public Callers.Endpoint endpoint(Address address, int replyBytes, Secrets secrets) {
        Faults faults = new Faults();
        UnusedEndpoints.check(address, secrets, context, faults, warnings);
        faults.throwIfAny();
        return replies.endpoint(address, replyBytes, secrets);
    }

    private final class AbsentLanguage implements RecordLanguage {
        private final String name;

        AbsentLanguage(String name) {
            this.name = name;
        }

        @Override
        public Formula formula(SourceText source) {
            warn(source);
            return record -> null;
        }

        @Override
        public Condition condition(SourceText source) {
            warn(source);
            return record -> false;
        }

        private void warn(SourceText source) {
            uncheckedExpressions.add(source.fault(
                            "unchecked-language",
                            "the command has no language " + name + ", so this expression is not checked")
                    .withHint("the application that runs the pipeline must have it"));
        }
    }
}
