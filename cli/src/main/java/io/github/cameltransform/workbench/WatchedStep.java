package io.github.cameltransform.workbench;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.FieldRead;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipeline.Inspector;
import io.github.cameltransform.pipeline.Stage;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.step.Calling;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the records of a sample have shown of one step. */
final class WatchedStep {
    final Stage stage;
    final SourceText place;

    /** The steps whose results may come here. */
    final List<WatchedStep> earlier;

    /** Whether the records that come here lack the reply to an earlier call. */
    final boolean followsReply;

    private final @Nullable List<String> addedNames;
    private final List<Read> conditionReads;
    private final List<Read> reads;
    private final boolean hasEnvelopes;
    private boolean reached;
    private boolean admitted;
    private boolean gaveResult;

    /** @param before among the records at earlier steps, in case none gets this far */
    private record Read(FieldSearch here, FieldSearch before) {}

    /** @param facts null for a stage that only fits records to a schema */
    WatchedStep(
            Stage stage,
            SourceText place,
            Inspector.@Nullable Facts facts,
            List<WatchedStep> earlier,
            boolean hasEnvelopes) {
        this.stage = stage;
        this.place = place;
        this.hasEnvelopes = hasEnvelopes;
        this.earlier = earlier;
        followsReply = earlier.stream().anyMatch(WatchedStep::lacksReply);
        addedNames = facts == null ? List.of() : facts.definition().addedNames();
        conditionReads = facts == null ? List.of() : searches(facts.conditionReads());
        reads = facts == null ? List.of() : searches(facts.reads());
    }

    private List<Read> searches(List<FieldRead> reads) {
        return reads.stream()
                .filter(read -> !read.segments().isEmpty()
                        && (hasEnvelopes || !read.root().needsEnvelope()))
                .map(read -> new Read(new FieldSearch(read), new FieldSearch(read)))
                .toList();
    }

    boolean readsFields() {
        return !conditionReads.isEmpty() || !reads.isEmpty();
    }

    /** Whether it needs the reply to a call, which a check does not make. */
    boolean lacksReply() {
        Calling calling = stage.calling();
        return calling != null && !calling.forEffect();
    }

    boolean namesItsFields() {
        return addedNames != null;
    }

    boolean isReached() {
        return reached;
    }

    /** Whether records came, and its condition kept them all from fields that it would have read or made. */
    boolean isAlwaysSkipped() {
        return reached && !admitted && (!reads.isEmpty() || addedNames == null || !addedNames.isEmpty());
    }

    void reach(TransformRecord record) {
        reached = true;
        conditionReads.forEach(read -> read.here.lookIn(record));
        if ((!admitted || reads.stream().anyMatch(read -> !read.here.isFound())) && admits(record)) {
            admitted = true;
            reads.forEach(read -> read.here.lookIn(record));
        }
    }

    private boolean admits(TransformRecord record) {
        try {
            return stage.when().test(record);
        } catch (TransformException reportedByTrial) {
            return false;
        }
    }

    /** Shows it a record that is at this step or at an earlier one. */
    void glimpse(TransformRecord record) {
        if (!admitted || followsReply) {
            Stream.concat(conditionReads.stream(), reads.stream()).forEach(read -> read.before.lookIn(record));
        }
    }

    /** What is made without a reply does not show which fields a real run makes. */
    void giveResult() {
        gaveResult = !followsReply && !lacksReply();
    }

    void warn(Faults warnings) {
        conditionReads.forEach(read -> warn(read, reached, warnings));
        reads.forEach(read -> warn(read, admitted, warnings));
    }

    private void warn(Read read, boolean searchedHere, Faults warnings) {
        FieldSearch search = searchedHere ? read.here : read.before;
        List<String> names = search.namesUpToMissing();
        // For want of a reply, the records that have the field may have been lost, or this step may not have made it.
        if (followsReply
                && !names.isEmpty()
                && (read.before.isFound() || (namesItsFields() && mayAddUnseen(names, false)))) {
            return;
        }
        if (!names.isEmpty()
                && (searchedHere || search.nearName() != null)
                && earlier.stream().noneMatch(step -> step.mayAddUnseen(names, searchedHere))) {
            warnings.add(search.warning(hasEnvelopes));
        }
    }

    /**
     * Whether a field may be missing only because no record came from this step, which sets it or one of its parents.
     *
     * @param searchedAfter whether this step's results, if it had any, were searched
     */
    private boolean mayAddUnseen(List<String> path, boolean searchedAfter) {
        if (addedNames == null || (gaveResult && searchedAfter)) {
            return !gaveResult;
        }
        String anyAtEnd = path.stream().map(Pattern::quote).collect(Collectors.joining("|", "(?:", ")\\W*$"));
        String lastAnywhere = Pattern.quote(path.get(path.size() - 1)) + "(?!\\w)";
        return addedNames.stream()
                .anyMatch(Pattern.compile("(?iU)(?<!\\w)(?:" + anyAtEnd + "|" + lastAnywhere + ")")
                        .asPredicate());
    }
}
