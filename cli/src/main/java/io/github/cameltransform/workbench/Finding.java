package io.github.cameltransform.workbench;

import io.github.cameltransform.expression.Diagnostic;
import io.github.cameltransform.expression.SourceFile;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.settings.Secrets;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thing that a check has to say. */
public record Finding(Severity severity, Diagnostic diagnostic) {
    private static final int NOWHERE = -1;

    /** Only an error keeps a pipeline from running. */
    public enum Severity {
        ERROR,
        WARNING,
        NOTE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** For a file as a whole, which the message names. */
    public static Finding about(String file, Severity severity, String code, String message) {
        return new Finding(severity, new Diagnostic(new SourceFile(file, ""), NOWHERE, NOWHERE, code, message, "", ""));
    }

    /** As one JSON object. Texts are masked before they are escaped, so that the result stays JSON. */
    public String json(Secrets secrets) {
        boolean placed = diagnostic.start() != NOWHERE;
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        members.put("file", secrets.mask(diagnostic.file().name()));
        members.put("line", placed ? diagnostic.line() : null);
        members.put("column", placed ? diagnostic.column() : null);
        members.put("end", placed ? end() : null);
        members.put("severity", severity.toString());
        members.put("code", diagnostic.code());
        members.put("message", secrets.mask(diagnostic.message()));
        members.put("hint", secrets.mask(diagnostic.hint()));
        members.put("context", secrets.mask(diagnostic.context()));
        return Json.text(Struct.of(members));
    }

    private Struct end() {
        Diagnostic end = SourceText.at(diagnostic.file(), Math.max(diagnostic.start(), diagnostic.end()))
                .fault("", "");
        return Struct.empty().with(new FieldName("line"), end.line()).with(new FieldName("column"), end.column());
    }

    /** An error reads as it does when a run is refused. The others may quote a sample, whose text a terminal must not obey. */
    public String text(Secrets secrets) {
        Display display = new Display(secrets, Integer.MAX_VALUE);
        Diagnostic shown = severity == Severity.ERROR
                ? diagnostic
                : diagnostic
                        .withMessage(severity + ": " + display.text(diagnostic.message()))
                        .withHint(display.text(diagnostic.hint()));
        return shown.start() == NOWHERE ? shown.message() : shown.toString();
    }
}
