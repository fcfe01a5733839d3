package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.sparksql.syntax.SqlLexer;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads literals and names, and spells a parameter's value as one. */
final class SqlLiterals {
    private static final Pattern NUMBER = Pattern.compile("(.*?)(bd|[lsyfd])?");
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\(?:u(\\p{XDigit}{4})|U(00(?:0\\p{XDigit}|10)\\p{XDigit}{4})|([01][0-7]{2})|(.))|''|\"\"",
            Pattern.DOTALL);

    private SqlLiterals() {}

    static String name(String written) {
        return written.startsWith("`")
                ? written.substring(1, written.length() - 1).replace("``", "`")
                : written;
    }

    static Number number(String written) {
        Matcher parts = NUMBER.matcher(written.toLowerCase(Locale.ROOT));
        Number number = requireNonNull(parts.matches() ? Numbers.parse(parts.group(1)) : null);
        String suffix = requireNonNullElse(parts.group(2), parts.group(1).contains("e") ? "d" : "");
        int whole = suffix.isEmpty() ? -1 : "ys l".indexOf(suffix);
        if (whole >= 0) {
            return Casts.whole(
                    Numbers.toLong(number),
                    List.of(Kind.TINYINT, Kind.SMALLINT, Kind.INT, Kind.BIGINT).get(whole));
        } else if (suffix.equals("f") || suffix.equals("d")) {
            return (Number) (suffix.equals("f") ? FieldType.FLOAT : FieldType.DOUBLE).convert(number);
        } else if (suffix.isEmpty() && Numbers.isLong(number) && !written.contains(".")) {
            return Casts.whole(number.longValue(), number.longValue() == number.intValue() ? Kind.INT : Kind.BIGINT);
        }
        Decimal decimal = Decimal.exactly(Numbers.decimal(number));
        if (decimal.precision > Decimal.MAX_DIGITS) {
            throw Failures.doesNotFit("the 38 digits of a DECIMAL");
        }
        return decimal;
    }

    static String text(String written) {
        char quote = written.charAt(written.length() - 1);
        if (written.charAt(0) != quote) {
            return written.substring(2, written.length() - 1);
        }
        return ESCAPE.matcher(written.substring(1, written.length() - 1))
                .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape, quote)));
    }

    private static String unescape(MatchResult escape, char quote) {
        for (int group = 1; group <= 3; group++) {
            if (escape.group(group) != null) {
                return Character.toString(Integer.parseInt(escape.group(group), group == 3 ? 8 : 16));
            }
        }
        String letter = escape.group(4);
        if (letter == null) {
            return escape.group().charAt(0) == quote ? String.valueOf(quote) : escape.group();
        }
        int known = "0bnrtZ".indexOf(letter);
        // LIKE needs the backslash before its wildcards.
        return known >= 0
                ? "\0\b\n\r\t\032".substring(known, known + 1)
                : "%_".contains(letter) ? escape.group() : letter;
    }

    /** See {@link Literals#spell}. */
    static String spell(String before, @Nullable Object value, String text) {
        // What closes the text before shows what it ends in.
        if (endsInComment(before + " ") || endsInComment(before + " */")) {
            return "";
        }
        List<? extends Token> tokens = SqlSyntax.lexer(before).getAllTokens();
        int unclosed = IntStream.range(0, tokens.size())
                .filter(index -> tokens.get(index).getText().matches("['\"`]"))
                .findFirst()
                .orElse(-1);
        String quote = unclosed < 0 ? "" : tokens.get(unclosed).getText();
        if (quote.equals("`")) {
            return text.replace("`", "``");
        } else if (unclosed > 0 && tokens.get(unclosed - 1).getText().equalsIgnoreCase("r")) {
            // A raw string has no escapes, but strings that follow each other are one.
            return quote + " " + quoted(text) + " r" + quote;
        } else if (unclosed >= 0) {
            // A backslash that the author left open would undo the first escape.
            boolean escapeIsOpen =
                    (before.length() - StringUtils.stripEnd(before, "\\").length()) % 2 == 1;
            return (escapeIsOpen ? "\\" : "") + escaped(text);
        } else if (before.endsWith(".")) {
            return text.matches("\\w+") ? text : "`" + text.replace("`", "``") + "`";
        } else if (value instanceof List<?> items && before.matches("(?is).*\\bin\\s*\\(\\s*")) {
            return literals(items);
        }
        String literal = value instanceof Number ? text : literal(value);
        // Two minus signs would start a comment, and an r before a quote a raw string.
        return before.endsWith("-") || literal.startsWith("'") ? " " + literal : literal;
    }

    private static boolean endsInComment(String text) {
        List<? extends Token> tokens = SqlSyntax.lexer(text).getAllTokens();
        Token last = tokens.isEmpty() ? null : tokens.get(tokens.size() - 1);
        return last != null
                && last.getType() == SqlLexer.COMMENT
                && last.getStopIndex() == last.getInputStream().size() - 1
                && tokens.stream().noneMatch(token -> token.getText().matches("['\"`]"));
    }

    private static String literal(@Nullable Object value) {
        if (value instanceof List<?> items) {
            return "array(" + literals(items) + ")";
        } else if (value instanceof Struct object) {
            return object.entrySet().stream()
                    .map(member -> quoted(member.getKey()) + ", " + literal(member.getValue()))
                    .collect(Collectors.joining(", ", "named_struct(", ")"));
        }
        return value == null || value instanceof Boolean || value instanceof Number
                ? Json.text(value)
                : quoted(Values.text(value));
    }

    private static String literals(List<?> items) {
        return items.stream().map(SqlLiterals::literal).collect(Collectors.joining(", "));
    }

    private static String quoted(String text) {
        return "'" + escaped(text) + "'";
    }

    private static String escaped(String text) {
        return text.replaceAll("[\\\\'\"]", "\\\\$0");
    }
}
