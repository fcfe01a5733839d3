package io.github.cameltransform.sparksql;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.LastUsed;
import io.github.cameltransform.expression.Omitted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

final class PatternFunctions {
    private PatternFunctions() {}

    @Fn(
            doc = "Whether the whole text fits a pattern, in which % is any run of characters and _ is one.",
            examples = @Example(expression = "like('camel', 'c_m%')", result = "true"))
    public static Term like(Term text, Term pattern, @Omitted("\"\\\\\"") Term escape) {
        if (!(escape.value() instanceof String character) || character.length() != 1) {
            throw Failures.badArgument("the escape of LIKE must be one character");
        }
        LastUsed<LikePattern> patterns = new LastUsed<>(written -> new LikePattern(written, character.charAt(0)));
        if (pattern.value() instanceof String constant) {
            requireNonNull(patterns.apply(constant));
        }
        return Operators.combine(
                text,
                pattern,
                Term.BOOLEAN,
                (subject, written) ->
                        patterns.apply(CallConventions.text(written)).matches(CallConventions.text(subject)));
    }

    @Fn(
            doc = "Like `like`, in any letter case.",
            examples = @Example(expression = "ilike('Camel', 'c%')", result = "true"))
    public static Term ilike(Term text, Term pattern, @Omitted("\"\\\\\"") Term escape) {
        return like(SqlFunctions.call("lower", text), SqlFunctions.call("lower", pattern), escape);
    }

    @Fn(
            names = {"rlike", "regexp", "regexp_like"},
            doc = "Whether a Java regular expression matches anywhere.",
            examples = @Example(expression = "rlike('a1', r'\\d')", result = "true"))
    public static boolean rlike(String text, Pattern regex) {
        return regex.matcher(text).find();
    }

    @Fn(
            doc = "The number of matches.",
            examples = @Example(expression = "regexp_count('a1b22', '[0-9]+')", result = "2"))
    public static int regexpCount(String text, Pattern regex) {
        return (int) regex.matcher(text).results().count();
    }

    @Fn(
            doc = "A group of the first match, or empty text.",
            examples = @Example(expression = "regexp_extract('a=1', '(.)=(.)', 2)", result = "\"1\""))
    public static String regexpExtract(String text, Pattern regex, @Omitted("1") int group) {
        Matcher match = regex.matcher(text);
        return match.find() ? group(match, group) : "";
    }

    @Fn(
            doc = "A group of each match.",
            examples = @Example(expression = "regexp_extract_all('a1b22', '([0-9]+)')", result = "[\"1\",\"22\"]"))
    public static List<String> regexpExtractAll(String text, Pattern regex, @Omitted("1") int group) {
        return regex.matcher(text).results().map(match -> group(match, group)).toList();
    }

    private static String group(MatchResult match, int group) {
        if (group < 0 || group > match.groupCount()) {
            throw Failures.badArgument("the regular expression has no such group; 0 is the whole match");
        }
        return requireNonNullElse(match.group(group), "");
    }

    @Fn(
            doc = "The first match, or NULL.",
            examples = @Example(expression = "regexp_substr('a12', '[0-9]+')", result = "\"12\""))
    public static @Nullable String regexpSubstr(String text, Pattern regex) {
        String found = regexpExtract(text, regex, 0);
        return found.isEmpty() ? null : found;
    }

    @Fn(
            doc = "Where the first match starts, from 1; or 0. As in Spark, the group has no effect.",
            examples = @Example(expression = "regexp_instr('ab1', '[0-9]')", result = "3"))
    public static int regexpInstr(String text, Pattern regex, @Omitted("0") int group) {
        Matcher match = regex.matcher(text);
        return match.find() ? text.codePointCount(0, match.start()) + 1 : 0;
    }

    @Fn(
            doc = "With each match from a position on replaced. `$1` stands for a group.",
            examples = @Example(expression = "regexp_replace('ab', '(a)(b)', '$2$1')", result = "\"ba\""))
    public static String regexpReplace(String text, Pattern regex, String replacement, @Omitted("1") int position) {
        if (position < 1) {
            throw Failures.badArgument("positions count from 1");
        }
        String before = SubstringFunctions.slice(text, 0, position - 1);
        if (position > 1 && before.length() == text.length()) {
            return text;
        }
        StringBuilder replaced = new StringBuilder(before);
        Matcher match = regex.matcher(text.substring(before.length()));
        try {
            while (match.find()) {
                match.appendReplacement(replaced, replacement);
                Failures.limited(replaced.length() - text.length());
            }
        } catch (IllegalArgumentException | IndexOutOfBoundsException wrong) {
            throw Failures.badArgument(
                    "the replacement of regexp_replace has a $ that names no group, or ends in a backslash");
        }
        return match.appendTail(replaced).toString();
    }

    @Fn(
            doc = "The parts between matches. A positive limit is the most parts.",
            examples = @Example(expression = "split('a,b,,c', ',')", result = "[\"a\",\"b\",\"\",\"c\"]"))
    public static List<String> split(String text, Pattern regex, @Omitted("-1") int limit) {
        if (!regex.pattern().isEmpty() || text.isEmpty()) {
            return Arrays.asList(regex.split(text, limit > 0 ? limit : -1));
        }
        List<String> characters = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int end = characters.size() + 1 == limit ? text.length() : text.offsetByCodePoints(start, 1);
            characters.add(text.substring(start, end));
            start = end;
        }
        return characters;
    }
}
