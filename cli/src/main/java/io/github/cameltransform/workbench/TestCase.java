package io.github.cameltransform.workbench;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.Struct;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One case of a test file.
 *
 * @param pipeline the file that it names; null for the one that goes by the test file's name
 * @param replies its own, which come before those that the cases share
 * @param ignored what may differ from run to run, and is not compared
 * @param calls null if they are not compared
 */
public record TestCase(
        SourceText name,
        @Nullable SourceText pipeline,
        Map<String, String> parameters,
        Instant now,
        boolean flush,
        List<CannedReply> replies,
        List<CannedReply> sharedReplies,
        List<FieldPath> ignored,
        List<Entry> given,
        List<Entry> expected,
        List<Failure> failures,
        @Nullable List<Call> calls) {
    /** An item of {@code given} or {@code expect}. */
    public sealed interface Entry {}

    /** A record, as its envelope. */
    public record Written(SourceText place, Struct envelope) implements Entry {}

    /**
     * The records of a file.
     *
     * @param envelope null, if the entry does not say
     */
    public record InFile(
            SourceText path,
            @Nullable SourceText topic,
            @Nullable Boolean envelope,
            @Nullable String compression,
            @Nullable String delimiter,
            int skipLines)
            implements Entry {}

    /** The clock moves on. */
    public record Wait(Duration time) implements Entry {}

    /** A failure that is expected. What is null may be anything, and the reason need only be a part of the real one. */
    record Failure(
            @Nullable String step,
            @Nullable String code,
            @Nullable String field,
            @Nullable String reason,
            @Nullable OnFailure action) {}

    /** A call that is expected. It may have more headers than these. */
    record Call(
            @Nullable String method,
            String url,
            Map<String, String> headers,
            @Nullable Snapshot body) {}
}
