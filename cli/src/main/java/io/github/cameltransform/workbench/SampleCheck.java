package io.github.cameltransform.workbench;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.pipeline.Flow;
import io.github.cameltransform.pipeline.Inspector;
import io.github.cameltransform.pipeline.Pipeline;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.step.Dispatch;
import io.github.cameltransform.step.Join;
import io.github.cameltransform.step.MergeKeyValue;
import io.github.cameltransform.step.StepDefinition;
import io.github.cameltransform.step.UnwrapKeyValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Watches a trial for fields that no record has when a step reads them, and for records that fail. */
public final class SampleCheck implements Consumer<Event> {
    private static final String UNCHECKED = "unchecked-fields";

    private static final String NO_KEYS = "a sample has keys and properties only with --envelope";

    private final Inspection inspection;
    private final boolean hasEnvelopes;
    private final Map<String, WatchedStep> steps = new LinkedHashMap<>();
    private final Map<WatchedStep, List<WatchedStep>> later = new HashMap<>();

    /** The steps whose results here are not those of a real run, and why. */
    private final Map<WatchedStep, String> unknown = new HashMap<>();

    private final Map<Cause, Failures> failures = new LinkedHashMap<>();

    /** Where the record that is on its way came from; null after the end of the input. */
    private @Nullable String origin;

    private record Cause(WatchedStep step, @Nullable String field, ErrorCode code) {}

    private record Failures(String reason, @Nullable String firstOrigin, long count) {}

    public SampleCheck(Pipeline pipeline, Inspection inspection, boolean hasEnvelopes) {
        this.inspection = inspection;
        this.hasEnvelopes = hasEnvelopes;
        List<Entrance> entrances = Entrance.of(pipeline);
        Map<Flow, Set<WatchedStep>> passed = new LinkedHashMap<>();
        for (Flow flow : pipeline.flows()) {
            Set<WatchedStep> before = new LinkedHashSet<>();
            passed.forEach((other, itsSteps) -> {
                if (entrances.stream().anyMatch(entrance -> entrance.flow().equals(flow) && mayFeed(other, entrance))) {
                    before.addAll(itsSteps);
                }
            });
            flow.withoutHandOver().stages().forEach(stage -> before.add(watch(stage, flow, List.copyOf(before))));
            passed.put(flow, before);
        }
    }

    private boolean mayFeed(Flow flow, Entrance entrance) {
        return entrance.reads(flow.output())
                || (entrance.topic() != null
                        && flow.stages().stream()
                                .map(inspection::factsOf)
                                .anyMatch(facts -> facts != null && namesDestinations(facts.definition())));
    }

    private static boolean namesDestinations(StepDefinition step) {
        return step instanceof Dispatch
                || requireNonNullElse(step.addedNames(), List.of()).contains("destinationTopic");
    }

    private WatchedStep watch(Stage stage, Flow flow, List<WatchedStep> earlier) {
        Inspector.Facts facts = inspection.factsOf(stage);
        WatchedStep step =
                new WatchedStep(stage, facts == null ? flow.place() : facts.place(), facts, earlier, hasEnvelopes);
        steps.put(stage.name(), step);
        later.put(step, new ArrayList<>());
        earlier.forEach(other -> laterThan(other).add(step));

        if (!inspection.canRun(stage)) {
            unknown.put(step, "this step cannot run here");
        } else if (step.lacksReply() && !step.namesItsFields()) {
            unknown.put(step, "the reply is unknown");
        } else if (!hasEnvelopes && facts != null && takesFieldsByKey(facts.definition())) {
            unknown.put(step, NO_KEYS);
        }
        return step;
    }

    private static boolean takesFieldsByKey(StepDefinition step) {
        return step instanceof MergeKeyValue
                || step instanceof Join
                || (step instanceof UnwrapKeyValue unwrap && unwrap.unwrapKey());
    }

    private List<WatchedStep> laterThan(WatchedStep step) {
        return requireNonNull(later.get(step));
    }

    private WatchedStep stepOf(Stage stage) {
        return requireNonNull(steps.get(stage.name()));
    }

    @Override
    public void accept(Event event) {
        if (event instanceof Event.Given given) {
            origin = given.place();
        } else if (event instanceof Event.Ended) {
            origin = null;
        } else if (event instanceof Event.Reached reached) {
            WatchedStep step = stepOf(reached.stage());
            step.reach(reached.record());
            step.glimpse(reached.record());
            laterThan(step).forEach(other -> other.glimpse(reached.record()));
        } else if (event instanceof Event.Applied applied) {
            stepOf(applied.stage()).giveResult();
        } else if (event instanceof Event.Released released) {
            stepOf(released.stage()).giveResult();
        } else if (event instanceof Event.Failed failed && mayBeForWantOfEnvelope(failed)) {
            unknown.putIfAbsent(stepOf(failed.stage()), NO_KEYS);
        } else if (event instanceof Event.Failed failed) {
            TransformException cause = failed.cause();
            failures.merge(
                    new Cause(stepOf(failed.stage()), cause.field(), cause.code()),
                    new Failures(cause.reason(), origin, 1),
                    (first, next) -> new Failures(first.reason, first.firstOrigin, first.count + 1));
        }
    }

    private boolean mayBeForWantOfEnvelope(Event.Failed failed) {
        Inspector.Facts facts = inspection.factsOf(failed.stage());
        return !hasEnvelopes
                && facts != null
                && failed.cause().code() == ErrorCode.NULL_REQUIRED
                && (facts.definition() instanceof Join
                        || facts.reads().stream().anyMatch(read -> read.root().needsEnvelope()));
    }

    /** Tells what the trial has shown, and in the notes what it could not. */
    public void report(Faults warnings, Faults notes) {
        for (WatchedStep step : steps.values()) {
            if (step.earlier.stream().anyMatch(unknown::containsKey)) {
                continue;
            }
            String name = "step \"" + step.stage.name() + "\"";
            if (inspection.canRun(step.stage)) {
                step.warn(warnings.within(name));
                failures.forEach((cause, failed) -> {
                    // Without a reply, a record may fail that would pass with it.
                    if (cause.step.equals(step) && !step.followsReply) {
                        warnings.within(name).add(warning(cause, failed));
                    }
                });
            }
            String note = note(step);
            if (note != null) {
                notes.within(name).add(step.place.fault(UNCHECKED, note));
            }
        }
    }

    private static Diagnostic warning(Cause cause, Failures failed) {
        String which = failed.firstOrigin == null
                ? ""
                : (failed.count == 1 ? ", from " : ", the first from ") + failed.firstOrigin;
        Diagnostic warning = cause.step.place.fault(
                cause.code.toString(),
                Values.count(failed.count, "sample record") + (failed.count == 1 ? " fails" : " fail") + " here" + which
                        + ": " + failed.reason);
        return cause.field == null ? warning : warning.within("field " + cause.field);
    }

    private @Nullable String note(WatchedStep step) {
        boolean laterOnesRead = laterThan(step).stream().anyMatch(WatchedStep::readsFields);
        if (!step.isReached()) {
            boolean isFirst = step.earlier.stream().allMatch(WatchedStep::isReached);
            return isFirst && (laterOnesRead || step.readsFields() || step.earlier.isEmpty())
                    ? "no sample record gets this far, so from here on only near names are pointed out"
                    : null;
        } else if (unknown.containsKey(step) && laterOnesRead) {
            return unknown.get(step) + ", so the fields of later steps are not checked";
        } else if (step.lacksReply() && laterOnesRead) {
            return "the reply is unknown, so in later steps the fields that come from it are not checked";
        }
        return step.isAlwaysSkipped() && inspection.canRun(step.stage)
                ? "when holds for no sample record, so in this step only near names are pointed out"
                : null;
    }
}
