package io.github.cameltransform.column;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.format.CsvDialect;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.step.Borrowed;
import io.github.cameltransform.step.Literal;
import io.github.cameltransform.step.Option;
import io.github.cameltransform.step.StepContext;
import org.jspecify.annotations.Nullable;

/** How rows are written. */
@Borrowed(ignored = {"buffer_size", "windows_ending"})
public record FormatDetails(
        @Option(doc = "CSV: one character, or its code. The default is a comma.") @Nullable
        Literal delimiter,

        @Option(doc = "CSV: the default is `\"`.") @Nullable Literal quote,

        @Option(doc = "CSV: makes the next character plain text. By default a quote is doubled.") @Nullable
        Literal escape,

        @Option(doc = "CSV: starts a comment line. The default is `#`.") @Nullable
        Literal comment,

        @Option(doc = "CSV: whether comment lines are skipped.", fallback = "false")
        boolean skipComments,

        @Option(doc = "CSV: how many rows at the start are skipped.", least = 0) @Nullable
        Integer skipHead,

        @Option(doc = "JSON: opens nested values before any lookup.") @Nullable
        Flattening flattening,

        @Option(doc = "JSON: `firehose` opens deliveries of Amazon Data Firehose.") @Nullable
        SourceText subtype,

        SourceText place) {
    static final FormatDetails NONE =
            new FormatDetails(null, null, null, null, false, null, null, null, SourceText.FAULTY);

    private static final char LAST_ASCII = 0x7F;

    boolean isFirehose(Columns.@Nullable Format format, StepContext context) {
        if (subtype == null || !Columns.isSet(subtype)) {
            return false;
        }
        if (!subtype.text().equals("firehose")) {
            context.fault(subtype.fault("unsupported", "the subtype " + subtype + " is not implemented")
                    .withHint("only firehose is"));
        } else if (format != Columns.Format.JSON) {
            context.fault(subtype.fault("bad-option", "the subtype firehose needs the format json"));
        }
        return true;
    }

    CsvDialect dialect(StepContext context) {
        char between = character(delimiter, "delimiter", ',', Character.MAX_VALUE, context);
        char around = character(quote, "quote", '"', LAST_ASCII, context);
        char before = character(escape, "escape", around, LAST_ASCII, context);
        if (between == around || between == before) {
            context.fault(place.fault("bad-option", "the delimiter must differ from the quote and the escape"));
        }
        // Exported documents spell out this default, also beside a quote of another kind.
        return new CsvDialect(
                between,
                around,
                before == '"' ? around : before,
                skipComments ? character(comment, "comment", '#', LAST_ASCII, context) : null,
                0,
                requireNonNullElse(skipHead, 0));
    }

    private static char character(
            @Nullable Literal written, String what, char fallback, char last, StepContext context) {
        String text = written == null ? "" : Values.text(written.value());
        if (written == null || text.isEmpty()) {
            return fallback;
        }
        boolean isCode = text.matches(written.value() instanceof Number ? "\\d{1,3}" : "\\d{2,3}");
        Character found = CsvDialect.character(isCode ? Character.toString(Integer.parseInt(text)) : text);
        if (found == null || found > last) {
            context.fault(written.place()
                    .fault(
                            "bad-option",
                            what + " must be one " + (last == LAST_ASCII ? "ASCII " : "")
                                    + "character or its code, and no line break"));
            return fallback;
        }
        return found;
    }
}
