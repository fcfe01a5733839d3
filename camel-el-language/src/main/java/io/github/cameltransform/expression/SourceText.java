package io.github.cameltransform.expression;

import java.util.function.IntUnaryOperator;

/** A piece of text that knows where each of its characters was written, whatever quoting or substitution came between. */
public final class SourceText {
    /** Stands in for text that has a fault already, so that checking can go on. Its own faults are not reported. */
    public static final SourceText FAULTY = of("", "");

    private static final int MAX_LENGTH = 100_000;

    private final String text;
    private final SourceFile file;
    private final IntUnaryOperator offsetInFile;

    /** @param offsetInFile from each position of the text, its end included, to a position in the file */
    public SourceText(String text, SourceFile file, IntUnaryOperator offsetInFile) {
        this.text = text;
        this.file = file;
        this.offsetInFile = offsetInFile;
    }

    /** Text that comes from no file. Its name says what it is, such as "expression". */
    public static SourceText of(String name, String text) {
        return new SourceText(text, new SourceFile(name, text), IntUnaryOperator.identity());
    }

    /** No text, but a place in a file for a fault to point at. */
    public static SourceText at(SourceFile file, int offset) {
        return new SourceText("", file, _ -> offset);
    }

    /** Refuses an expression that is too long to parse. */
    public void checkLength() {
        if (text.length() > MAX_LENGTH) {
            throw new LoadException(fault("over-limit", "the expression is over " + MAX_LENGTH + " characters"));
        }
    }

    public boolean isFaulty() {
        return file.name().isEmpty();
    }

    public String text() {
        return text;
    }

    /** Text made from this one. The function leads from its positions back to ours. */
    public SourceText derive(String derived, IntUnaryOperator origin) {
        return new SourceText(derived, file, origin.andThen(offsetInFile));
    }

    /** A text that this one has come to. A fault in it points at all of this one. */
    public SourceText becomes(String other) {
        return derive(other, offset -> offset == 0 ? 0 : text.length());
    }

    public SourceText part(int start, int end) {
        return derive(text.substring(start, end), offset -> start + offset);
    }

    /** The last part that spells a word; all of this text, if none does. */
    public SourceText last(String word) {
        int start = text.lastIndexOf(word);
        return start < 0 ? this : part(start, start + word.length());
    }

    public Diagnostic fault(String code, String message) {
        return fault(0, text.length(), code, message);
    }

    public Diagnostic fault(int start, int end, String code, String message) {
        return new Diagnostic(
                file, offsetInFile.applyAsInt(start), offsetInFile.applyAsInt(end), code, message, "", "");
    }

    @Override
    public String toString() {
        return text;
    }
}
