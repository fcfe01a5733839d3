package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number format of to_number and to_char, such as S$9,999.00. */
final class NumberPattern {
    private static final Pattern FORMAT = Pattern.compile(
            "(?<lead>S|MI)?(?<leadDollar>\\$)?(?<whole>[09]++(?:,[09]++)*+)?(?:(?<point>\\.)(?<fraction>[09]*+))?(?<dollar>\\$)?(?<trail>S|MI|PR)?");

    private final String lead;
    private final String trail;
    private final String leadDollar;
    private final String trailDollar;
    private final String whole;
    private final boolean hasPoint;
    private final int wholeDigits;
    private final int scale;
    private final Pattern input;

    NumberPattern(String format) {
        Matcher parts =
                FORMAT.matcher(format.toUpperCase(Locale.ROOT).replace('G', ',').replace('D', '.'));
        if (!parts.matches() || !format.matches(".*[09].*") || format.matches("(?i).*(S.*S|MI.*MI|\\$.*\\$).*")) {
            throw Failures.badArgument("this is not a number format such as S9,999.99");
        }
        UnaryOperator<String> part = name -> requireNonNullElse(parts.group(name), "");
        lead = part.apply("lead");
        trail = part.apply("trail");
        leadDollar = part.apply("leadDollar");
        trailDollar = part.apply("dollar");
        whole = part.apply("whole");
        hasPoint = parts.group("point") != null;
        wholeDigits = whole.replace(",", "").length();
        scale = part.apply("fraction").length();
        input = Pattern.compile(sign(lead) + (trail.equals("PR") ? "<?" : "") + (leadDollar.isEmpty() ? "" : "\\$")
                + "([\\d,\\s]*+)" + (hasPoint ? "(?:\\.([\\d\\s]*+))?" : "()") + (trailDollar.isEmpty() ? "" : "\\$")
                + sign(trail));
    }

    private static String sign(String token) {
        return switch (token) {
            case "S" -> "[-+]?";
            case "MI" -> "-?";
            case "PR" -> ">?";
            default -> "";
        };
    }

    Decimal parse(String text) {
        Matcher parts = input.matcher(text);
        if (parts.matches() && text.contains("<") == text.contains(">")) {
            String before = parts.group(1).replaceAll("\\s", "");
            String after = requireNonNullElse(parts.group(2), "").replaceAll("\\s", "");
            if (fitsGroups(before) && after.length() <= scale && !(before.replace(",", "") + after).isEmpty()) {
                BigDecimal size = new BigDecimal("0" + before.replace(",", "") + "." + after);
                boolean negative =
                        text.chars().filter(next -> next == '-' || next == '<').count() % 2 == 1;
                return Decimal.fit(negative ? size.negate() : size, wholeDigits + scale, scale);
            }
        }
        throw Failures.isNot(text, "a number in this format");
    }

    /** From the right, a group of 0 needs all its digits, and a group of 9 may have fewer. */
    private boolean fitsGroups(String digits) {
        String[] wanted = whole.split(",", -1);
        String[] given = digits.split(",", -1);
        boolean fits = given.length <= wanted.length;
        for (int back = 1; fits && back <= wanted.length; back++) {
            String group = wanted[wanted.length - back];
            int count = back <= given.length ? given[given.length - back].length() : 0;
            fits = group.startsWith("0") ? count == group.length() : count <= group.length();
        }
        return fits;
    }

    String format(BigDecimal number) {
        BigDecimal size = number.abs().stripTrailingZeros();
        String before =
                size.toBigInteger().signum() == 0 ? "" : size.toBigInteger().toString();
        String after = size.scale() > scale
                ? "#".repeat(scale)
                : size.remainder(BigDecimal.ONE).setScale(scale).toPlainString().replaceFirst("0\\.?", "");
        boolean overflows = before.length() > wholeDigits || size.scale() > scale;
        String digits = overflows
                ? whole.replaceAll("[09]", "#").replace(',', ' ') + (hasPoint ? "." + "#".repeat(scale) : "")
                : wholePart(before.isEmpty() && scale > 0 && wholeDigits > 0 ? "0" : before)
                        + (hasPoint ? (scale == 0 ? " " : "." + after) : "");
        boolean negative = number.signum() < 0;
        boolean bracketed = trail.equals("PR");
        String body = leadDollar + digits + trailDollar;
        // A sign stands right beside the digits, inside any padding.
        String opening = sign(lead, negative) + (bracketed && negative ? "<" : "");
        String closing = bracketed ? (negative ? ">" : "  ") : sign(trail, negative);
        int start = body.length() - body.stripLeading().length();
        int end = Math.max(start, body.stripTrailing().length());
        return body.substring(0, start) + opening + body.substring(start, end) + closing + body.substring(end);
    }

    private static String sign(String token, boolean negative) {
        return token.isEmpty() ? "" : negative ? "-" : token.equals("S") ? "+" : " ";
    }

    private String wholePart(String digits) {
        StringBuilder text = new StringBuilder();
        int next = digits.length() - wholeDigits;
        boolean zeros = false;
        for (int index = 0; index < whole.length(); index++) {
            if (whole.charAt(index) == ',') {
                text.append(Character.isDigit(text.charAt(index - 1)) ? ',' : ' ');
            } else {
                zeros = (index == 0 || whole.charAt(index - 1) == ',') ? whole.charAt(index) == '0' : zeros;
                text.append(next >= 0 ? digits.charAt(next) : zeros ? '0' : ' ');
                next++;
            }
        }
        return text.toString();
    }
}
