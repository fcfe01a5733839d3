package io.github.cameltransform.settings;

import io.github.cameltransform.expression.Literals;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Values;
import java.math.BigDecimal;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a parameter or a placeholder comes to.
 *
 * @param text for a parameter, as it was written, so that 1.10 keeps its digits
 */
record Value(@Nullable Object data, String text, boolean secret) {
    private static final Pattern TYPED =
            Pattern.compile("[tT]rue|TRUE|[fF]alse|FALSE|null|-?(0|[1-9]\\d{0,99})(\\.\\d{1,99})?([eE][-+]?\\d{1,3})?");

    static Value computed(@Nullable Object data, boolean secret) {
        Values.requireFinite(data);
        String text = Values.text(data);
        // No language has a literal for these.
        return new Value(data instanceof byte[] || data instanceof Temporal ? text : data, text, secret);
    }

    static Value written(Setting.Scalar scalar, boolean secret) {
        String text = scalar.place().text();
        return new Value(
                scalar.plain() && TYPED.matcher(text).matches() ? Json.parse(text.toLowerCase(Locale.ROOT)) : text,
                text,
                secret);
    }

    /** The data for an operator or a function. A number stays one, but still prints as it was written. */
    @Nullable
    Object operand() {
        if (!(data instanceof Number number) || Numbers.text(number).equals(text)) {
            return data;
        }
        BigDecimal exact = new BigDecimal(text);
        return exact.toPlainString().equals(text) ? exact : text;
    }

    /** The text that stands for this value in an expression. */
    String literal(Literals literals, String before) {
        // Between quotes, where empty text is spelled as nothing, null and True print as they do in a setting.
        boolean quoted = literals.spell(before, "", "").isEmpty();
        return literals.spell(
                before, data, ((data == null || data instanceof Boolean) && !quoted) ? String.valueOf(data) : text);
    }
}
