package io.github.cameltransform.expression;

import java.util.Collection;
import java.util.regex.Pattern;

/**
 * One fault found at load.
 *
 * @param hint how to mend it, or empty
 * @param context the step and field it is in, or empty
 */
public record Diagnostic(
        SourceFile file, int start, int end, String code, String message, String hint, String context) {
    private static final Pattern SECRET_IN_URI = Pattern.compile(
            "(?i)(?<=[?&][\\w.]{0,60}(?:password|secret|token|jaas)[\\w.]{0,60}=)(?:RAW[({].*[)}]|[^&\\n]+)|(?<=://[^/:@\\s]{0,100}:)[^/@\\s$]+(?=@)");
    private static final int SHOWN_AROUND = 120;

    public Diagnostic withHint(String newHint) {
        return new Diagnostic(file, start, end, code, message, newHint, context);
    }

    public Diagnostic withMessage(String newMessage) {
        return new Diagnostic(file, start, end, code, newMessage, hint, context);
    }

    /** Hints at the known name that is near the written one or, if none is, at the fallback. */
    public Diagnostic suggesting(String written, Collection<String> known, String fallback) {
        String near = NearNames.find(written, known);
        return withHint(near == null ? fallback : "did you mean " + near + "?");
    }

    /** Hints at a near name or, if none is, lists them all. */
    public Diagnostic suggesting(String written, Collection<String> known) {
        return suggesting(written, known, known.isEmpty() ? "" : "one of: " + String.join(", ", known));
    }

    public Diagnostic within(String outer) {
        String joined = context.isEmpty() ? outer : outer + ", " + context;
        return new Diagnostic(file, start, end, code, message, hint, joined);
    }

    public int line() {
        return (int) file.content()
                        .chars()
                        .limit(start)
                        .filter(next -> next == '\n')
                        .count()
                + 1;
    }

    public int column() {
        return file.content().codePointCount(lineStart(), start) + 1;
    }

    private int lineStart() {
        return file.content().lastIndexOf('\n', start - 1) + 1;
    }

    /** As long as before, so that the caret still points right. */
    private static String withoutSecrets(String content) {
        return SECRET_IN_URI
                .matcher(content)
                .replaceAll(found -> "*".repeat(found.group().length()));
    }

    /** Place, cause and code, then the line with a caret under the fault. */
    @Override
    public String toString() {
        String content = file.content();
        int lineEnd = content.indexOf('\n', start) < 0 ? content.length() : content.indexOf('\n', start);
        int from = Math.max(lineStart(), start - SHOWN_AROUND);
        int to = Math.min(lineEnd, start + SHOWN_AROUND);
        // It comes with text copied from a web page, and looks just like a space.
        boolean noBreakSpace = content.substring(from, to).contains("\u00A0");
        String advice = noBreakSpace ? ("(this line holds a no-break space) " + hint).strip() : hint;
        String number = String.valueOf(line());
        String place = file.name() + ":" + number + ":" + column();
        String carets = "^".repeat(Math.max(1, content.codePointCount(start, Math.max(start, Math.min(end, to)))));
        return place + ": " + message + (context.isEmpty() ? "" : " (" + context + ")") + " [" + code + "]\n"
                + "  " + number + " | "
                + withoutSecrets(content.substring(lineStart(), lineEnd))
                        .substring(from - lineStart(), to - lineStart())
                        .replace('\t', ' ')
                        .stripTrailing()
                + "\n"
                + "  " + " ".repeat(number.length()) + " | " + " ".repeat(content.codePointCount(from, start)) + carets
                + (advice.isEmpty() ? "" : " " + advice);
    }
}
