package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.LastUsed;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.IllegalFormatException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

final class FormatFunctions {
    /** A width that would fill the memory. */
    private static final Pattern HUGE_WIDTH = Pattern.compile("%[^a-zA-Z%]*[1-9]\\d{7}");

    private FormatFunctions() {}

    @Fn(
            names = {"format_string", "printf"},
            doc = "The arguments in a format of Java's `String.format`.",
            examples = @Example(expression = "format_string('%s: %03d', 'id', 7)", result = "\"id: 007\""))
    public static String formatString(String format, @Nullable Object... arguments) {
        Failures.limited(HUGE_WIDTH.matcher(format).find() ? Long.MAX_VALUE : 0);
        try {
            return String.format(
                    Locale.US,
                    format,
                    Elements.map(Arrays.asList(arguments), FormatFunctions::printable)
                            .toArray());
        } catch (IllegalFormatException wrong) {
            throw Failures.badArgument(
                    "a % in the format of format_string is malformed, or has no argument of its type");
        }
    }

    private static @Nullable Object printable(@Nullable Object value) {
        return switch (Kind.of(value)) {
            case VOID, BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, FLOAT -> value;
            case DOUBLE -> Casts.toDouble(requireNonNull(value));
            case DECIMAL -> RecordValues.write(value);
            default -> Casts.text(value);
        };
    }

    @Fn(
            doc =
                    "With commas between thousands and so many decimal places, or in a pattern of Java's `DecimalFormat`.",
            examples = @Example(expression = "format_number(1234.567, 2)", result = "\"1,234.57\""))
    public static @Nullable String formatNumber(Number number, Object places) {
        DecimalFormat format = new DecimalFormat(
                places instanceof String pattern && !pattern.isEmpty() ? pattern : "#,##0",
                DecimalFormatSymbols.getInstance(Locale.US));
        if (!(places instanceof String)) {
            long count = CallConventions.whole(places);
            if (count < 0) {
                return null;
            }
            format.setMinimumFractionDigits(Failures.limited(count));
        }
        return format.format(printable(number));
    }

    @Fn(
            names = {"to_char", "to_varchar"},
            doc = "A number in a number format, a time in a date pattern, or bytes as base64, hex or utf-8.",
            examples = @Example(expression = "to_char(1234.5, '9,999.00')", result = "\"1,234.50\""))
    public static Term toChar(Term value, Term format) {
        LastUsed<NumberPattern> numberPatterns = new LastUsed<>(NumberPattern::new);
        LastUsed<DatePattern> datePatterns = new LastUsed<>(DatePattern::new);
        return Operators.combine(value, format, SqlType.plain(Kind.STRING), (given, written) -> {
            String pattern = CallConventions.text(written);
            if (given instanceof byte[] bytes) {
                return EncodingFunctions.spell(bytes, pattern);
            }
            return Kind.of(given).isTime()
                    ? datePatterns.apply(pattern).format(Timestamps.instant(given))
                    : numberPatterns.apply(pattern).format(Decimal.digits(CallConventions.number(given)));
        });
    }

    @Fn(
            doc =
                    "The DECIMAL that a text spells in a number format, made of 0, 9, a comma or G, a point or D, $, S, MI and PR.",
            examples = @Example(expression = "to_number('$1,250.5', '$9,999.99')", result = "1250.50"))
    public static Number toNumber(String text, NumberPattern format) {
        return format.parse(text);
    }

    @Fn(
            doc = "Like `to_number`, but NULL for text that does not fit.",
            examples = @Example(expression = "try_to_number('x', '99')", result = "null"))
    public static @Nullable Number tryToNumber(String text, NumberPattern format) {
        return Failures.orNull(() -> format.parse(text));
    }
}
