package io.github.cameltransform.pipe;

import io.github.cameltransform.call.Template;
import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.FieldPath;
import io.github.cameltransform.record.Numbers;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A word, a quoted text or a variable, with its constants known.
 *
 * @param template its text
 * @param value its data: a bare word may be a number or a boolean
 * @param bare whether it has neither quotes nor a dollar sign, and so may be a flag
 */
record Word(SourceText place, Template template, Formula value, boolean bare) {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,400}(\\.\\d{1,400})?");

    static Word bare(SourceText written) {
        String text = written.text();
        Object value = NUMBER.matcher(text).matches()
                ? Numbers.parse(text)
                : text.matches("true|false") ? Boolean.valueOf(text) : text;
        return new Word(written, Template.of(written), record -> value, true);
    }

    static Word quoted(Template template) {
        String text = template.isConstant() ? template.text(Constant.NO_RECORD) : null;
        return new Word(template.source(), template, text == null ? template::text : record -> text, false);
    }

    /** The same, as a variable's content at the place where that is used. */
    Word at(SourceText use) {
        return new Word(use, new Template(use, template.literals(), template.holes()), value, false);
    }

    /** As one value inside another text. */
    Template.Hole hole() {
        return new Template.Hole(place, value, template.isConstant() ? template.text(Constant.NO_RECORD) : null);
    }

    boolean isFlag() {
        return bare && place.text().matches("--?\\p{L}.*");
    }

    /** The text, for where no record can have a say. */
    SourceText text(Faults faults) {
        if (!template.isConstant()) {
            faults.add(place.fault("bad-argument", "this must be known at load, and cannot come from a record"));
            return SourceText.FAULTY;
        }
        return place.becomes(template.text(Constant.NO_RECORD));
    }

    /** A field, with or without its first dot. A dot alone is the whole. */
    FieldPath field(Faults faults) {
        SourceText text = text(faults);
        try {
            return text.text().equals(".") ? new FieldPath(List.of()) : FieldPath.parse(text.text());
        } catch (IllegalArgumentException malformed) {
            faults.add(text.fault("bad-path", "this is not a field").withHint(String.valueOf(malformed.getMessage())));
            return new FieldPath(List.of());
        }
    }
}
