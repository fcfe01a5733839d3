package io.github.cameltransform.javascript;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.SourceSection;
import org.jspecify.annotations.Nullable;

/** A user's script, perhaps with code of ours around it, and the way from what goes wrong in it to its line. */
final class Program {
    /** A first run also loads the engine's classes, which a short limit for calls would not allow for. */
    private static final Duration LEAST_TO_START = Duration.ofSeconds(10);

    private static final String NAME = "script";
    private static final Pattern WORD = Pattern.compile("(?U)\\w+");
    private static final String ENGINE_WORDS = """
            TypeError SyntaxError RangeError URIError a add an and argument array assign assignment be because BigInt
            call called can cannot character circular constant constructor conversions convert converting define
            destructure empty end exceeded expected explicit extensible for from function has in initial input integer
            intermediate invalid is it iterable JSON length malformed maximum mix must no not null number object of on
            only operator or other out position primitive property range read reduce search set size stack string
            structure symbol the time to token types undefined unexpected use valid value variable with""";

    final Source source;
    final Duration limit;
    private final SourceText written;
    private final int offset;

    Program(String before, SourceText written, String after, Duration limit) {
        this.written = written;
        this.limit = limit;
        offset = before.length();
        source = Sandbox.source(NAME, before + written.text() + after);
    }

    Duration limitToStart() {
        return limit.compareTo(LEAST_TO_START) > 0 ? limit : LEAST_TO_START;
    }

    static boolean isUsers(@Nullable SourceSection place) {
        return place != null
                && place.isAvailable()
                && place.getSource().getName().equals(NAME);
    }

    /** Where in the user's text it was thrown; negative if it was not. */
    private int position(PolyglotException failure) {
        List<@Nullable SourceSection> places = new ArrayList<>();
        places.add(failure.getSourceLocation());
        failure.getPolyglotStackTrace().forEach(frame -> places.add(frame.getSourceLocation()));
        for (SourceSection place : places) {
            if (place != null && isUsers(place)) {
                return Math.max(
                        0,
                        Math.min(place.getCharIndex() - offset, written.text().length()));
            }
        }
        return -1;
    }

    private static String reason(PolyglotException failure) {
        // A syntax error gives its place, and then the line again.
        return String.valueOf(failure.getMessage())
                .lines()
                .findFirst()
                .orElse("")
                .replaceFirst(NAME + ":\\d+:\\d+ ", "");
    }

    /** The engine quotes the values at fault. So only its own words stay, and those that the script has. */
    private String withoutData(String reason) {
        if (!reason.matches("(Type|Syntax|Range|URI)Error: .*")) {
            return reason;
        }
        Set<String> harmless = new HashSet<>(List.of(
                (ENGINE_WORDS + " " + written.text()).toLowerCase(Locale.ROOT).split("\\W+")));
        return WORD.matcher(reason)
                .replaceAll(word -> harmless.contains(word.group().toLowerCase(Locale.ROOT)) ? "$0" : "…")
                .replaceAll("…([^\\w'\"]*…)+", "…");
    }

    /** For a call that has failed. */
    TransformException failure(PolyglotException failure) {
        int position = position(failure);
        String place = "the script";
        if (position >= 0) {
            Diagnostic inFile = written.fault(position, position, "", "");
            long line = written.text()
                            .chars()
                            .limit(position)
                            .filter(next -> next == '\n')
                            .count()
                    + 1;
            place = "line " + line + " of the script (" + inFile.file().name() + ":" + inFile.line() + ")";
        }
        if (failure.isCancelled() && !failure.isResourceExhausted()) {
            return new TransformException(
                    ErrorCode.TIME_LIMIT, place + " was stopped at its time-limit of " + limit.toMillis() + " ms");
        }
        return new TransformException(ErrorCode.SCRIPT_FAILED, place + ": " + withoutData(reason(failure)));
    }

    /** For a script that cannot be loaded. */
    LoadException refusal(PolyglotException failure) {
        String reason = failure.isCancelled() ? "the script does not come to its end" : reason(failure);
        return new LoadException(
                fault(Math.max(0, position(failure)), failure.isSyntaxError() ? "syntax" : "bad-script", reason));
    }

    Diagnostic fault(int position, String code, String message) {
        return written.fault(position, position, code, message);
    }
}
