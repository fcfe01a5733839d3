package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.Omitted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.language.Soundex;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

final class StringFunctions {
    private static final Pattern WORD_START = Pattern.compile("(?<![^ ])\\p{L}");

    private StringFunctions() {}

    @Fn(
            names = {"upper", "ucase"},
            doc = "In upper case.",
            examples = @Example(expression = "upper('Oslo')", result = "\"OSLO\""))
    public static String upper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }

    @Fn(
            names = {"lower", "lcase"},
            doc = "In lower case.",
            examples = @Example(expression = "lower('Oslo')", result = "\"oslo\""))
    public static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    @Fn(
            doc = "In lower case, with a capital at the start and after each space.",
            examples = @Example(expression = "initcap('new YORK')", result = "\"New York\""))
    public static String initcap(String text) {
        return WORD_START
                .matcher(lower(text))
                .replaceAll(letter -> Matcher.quoteReplacement(titleCase(letter.group())));
    }

    /** Some letters have no single capital: ß becomes Ss. */
    private static String titleCase(String letter) {
        String capitals = upper(letter);
        return capitals.length() > letter.length()
                ? capitals.charAt(0) + lower(capitals.substring(1))
                : Character.toString(Character.toTitleCase(letter.codePointAt(0)));
    }

    @Fn(
            names = {"length", "len", "char_length", "character_length"},
            doc = "The number of characters, or of bytes in binary data.",
            examples = @Example(expression = "length('größe')", result = "5"))
    public static int length(Object text) {
        return text instanceof byte[] bytes ? bytes.length : SubstringFunctions.characters(CallConventions.text(text));
    }

    @Fn(doc = "The number of bytes in UTF-8.", examples = @Example(expression = "octet_length('größe')", result = "7"))
    public static int octetLength(byte[] text) {
        return text.length;
    }

    @Fn(doc = "The number of bits in UTF-8.", examples = @Example(expression = "bit_length('ok')", result = "16"))
    public static int bitLength(byte[] text) {
        return Math.multiplyExact(text.length, Byte.SIZE);
    }

    @Fn(
            doc = "Joins texts, arrays or binary data, like `||`.",
            examples = {
                @Example(expression = "concat('no. ', 7)", result = "\"no. 7\""),
                @Example(expression = "concat(array(1), array(2))", result = "[1,2]")
            })
    public static Object concat(Object... parts) {
        if (parts.length > 0 && parts[0] instanceof List) {
            return ArrayFunctions.joined(Arrays.asList(parts));
        } else if (parts.length > 0
                && parts[0] instanceof byte[]
                && Arrays.stream(parts).allMatch(byte[].class::isInstance)) {
            return SubstringFunctions.result(
                    join(
                            "",
                            Arrays.stream(parts)
                                    .map(part -> SubstringFunctions.units(part, true))
                                    .toArray(String[]::new)),
                    true);
        }
        String[] texts = new String[parts.length];
        Arrays.setAll(texts, index -> CallConventions.text(parts[index]));
        return join("", texts);
    }

    /** What is added to the longest part is limited, as a lambda could double a text again and again. */
    private static String join(String separator, String[] texts) {
        long added = (long) separator.length() * texts.length;
        int longest = 0;
        for (String text : texts) {
            added += text.length();
            longest = Math.max(longest, text.length());
        }
        Failures.limited(added - longest);
        return String.join(separator, texts);
    }

    @Fn(
            doc = "Joins texts, and the elements of arrays, with a separator. NULLs are left out.",
            examples = @Example(expression = "concat_ws('-', 'a', NULL, array('b', 'c'))", result = "\"a-b-c\""))
    public static String concatWs(String separator, @Nullable Object... parts) {
        List<String> joined = new ArrayList<>();
        for (Object part : parts) {
            for (Object text : part instanceof List<?> list ? list : Elements.of(part)) {
                if (text != null) {
                    joined.add(CallConventions.text(text));
                }
            }
        }
        return join(separator, joined.toArray(String[]::new));
    }

    @Fn(
            doc = "Without spaces at either end. With two arguments, the first holds the characters to remove.",
            examples = {
                @Example(expression = "trim(' a b ')", result = "\"a b\""),
                @Example(expression = "trim(LEADING '0' FROM '0070')", result = "\"70\"")
            })
    public static String trim(String first, @Omitted @Nullable String text) {
        return text == null ? btrim(first, " ") : btrim(text, first);
    }

    @Fn(doc = "Like `trim`, at the start only.", examples = @Example(expression = "ltrim(' a ')", result = "\"a \""))
    public static String ltrim(String first, @Omitted @Nullable String text) {
        return text == null ? trimStart(first, " ") : trimStart(text, first);
    }

    @Fn(doc = "Like `trim`, at the end only.", examples = @Example(expression = "rtrim(' a ')", result = "\" a\""))
    public static String rtrim(String first, @Omitted @Nullable String text) {
        return text == null ? trimEnd(first, " ") : trimEnd(text, first);
    }

    @Fn(
            doc = "Without these characters at either end.",
            examples = @Example(expression = "btrim('(a)', '()')", result = "\"a\""))
    public static String btrim(String text, @Omitted("\" \"") String characters) {
        return trimStart(trimEnd(text, characters), characters);
    }

    private static String trimStart(String text, String characters) {
        int start = 0;
        while (start < text.length() && characters.indexOf(text.codePointAt(start)) >= 0) {
            start = text.offsetByCodePoints(start, 1);
        }
        return text.substring(start);
    }

    private static String trimEnd(String text, String characters) {
        int end = text.length();
        while (end > 0 && characters.indexOf(text.codePointBefore(end)) >= 0) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(0, end);
    }

    @Fn(
            doc = "Filled on the left to a length, or cut to it.",
            examples = @Example(expression = "lpad('7', 3, '0')", result = "\"007\""))
    public static Object lpad(Object text, int length, @Omitted @Nullable Object filling) {
        return pad(text, length, filling, true);
    }

    @Fn(
            doc = "Filled on the right to a length, or cut to it.",
            examples = @Example(expression = "rpad('abc', 2)", result = "\"ab\""))
    public static Object rpad(Object text, int length, @Omitted @Nullable Object filling) {
        return pad(text, length, filling, false);
    }

    private static Object pad(Object value, int length, @Nullable Object given, boolean onLeft) {
        boolean binary = value instanceof byte[] && (given == null || given instanceof byte[]);
        String kept = SubstringFunctions.slice(SubstringFunctions.units(value, binary), 0, length);
        String filling = given != null ? SubstringFunctions.units(given, binary) : binary ? "\0" : " ";
        int missing = Failures.limited((long) length - SubstringFunctions.characters(kept));
        String added = filling.isEmpty()
                ? ""
                : SubstringFunctions.slice(
                        filling.repeat(missing / SubstringFunctions.characters(filling) + 1), 0, missing);
        return SubstringFunctions.result(onLeft ? added + kept : kept + added, binary);
    }

    @Fn(doc = "The text so many times.", examples = @Example(expression = "repeat('ab', 2)", result = "\"abab\""))
    public static String repeat(String text, int times) {
        return Failures.limited((long) text.length() * times) == 0 ? "" : text.repeat(times);
    }

    @Fn(doc = "So many spaces.", examples = @Example(expression = "space(2)", result = "\"  \""))
    public static String space(int count) {
        return repeat(" ", count);
    }

    @Fn(
            doc = "With each occurrence of a text replaced.",
            examples = @Example(expression = "replace('a.b.c', '.', '/')", result = "\"a/b/c\""))
    public static String replace(String text, String search, @Omitted("\"\"") String replacement) {
        if (replacement.length() > search.length()) {
            Failures.limited((long) StringUtils.countMatches(text, search) * (replacement.length() - search.length()));
        }
        return search.isEmpty() ? text : text.replace(search, replacement);
    }

    @Fn(
            doc =
                    "With each of some characters replaced by the one at its place among others, or removed if there is none.",
            examples = @Example(expression = "translate('1,5 %', ', ', '.')", result = "\"1.5%\""))
    public static String translate(String text, String from, String to) {
        int[] replacements = to.codePoints().toArray();
        return mapCharacters(text, character -> {
            int found = from.indexOf(character);
            int place = found < 0 ? -1 : from.codePointCount(0, found);
            return place < 0 ? character : place < replacements.length ? replacements[place] : -1;
        });
    }

    @Fn(
            doc = "With letters and digits hidden. NULL keeps that kind of character.",
            examples = {
                @Example(expression = "mask('Ab-12')", result = "\"Xx-nn\""),
                @Example(expression = "mask('Ab-12', '*', NULL, '#', '_')", result = "\"*b_##\"")
            })
    public static String mask(
            String text,
            @Omitted("\"X\"") @Nullable String upper,
            @Omitted("\"x\"") @Nullable String lower,
            @Omitted("\"n\"") @Nullable String digit,
            @Nullable String... other) {
        if (other.length > 1
                || Stream.concat(Stream.of(upper, lower, digit), Stream.of(other))
                        .anyMatch(given -> given != null && length(given) != 1)) {
            throw Failures.badArgument("mask takes up to four single characters");
        }
        return mapCharacters(text, character -> {
            String replacement = switch (Character.getType(character)) {
                case Character.UPPERCASE_LETTER -> upper;
                case Character.LOWERCASE_LETTER -> lower;
                case Character.DECIMAL_DIGIT_NUMBER -> digit;
                default -> other.length == 0 ? null : other[0];
            };
            return replacement == null ? character : replacement.codePointAt(0);
        });
    }

    /** A negative result removes the character. */
    private static String mapCharacters(String text, IntUnaryOperator change) {
        int[] changed = text.codePoints()
                .map(change)
                .filter(character -> character >= 0)
                .toArray();
        return new String(changed, 0, changed.length);
    }

    @Fn(
            doc = "The code point of the first character, or 0.",
            examples = @Example(expression = "ascii('A')", result = "65"))
    public static int ascii(String text) {
        return text.isEmpty() ? 0 : text.codePointAt(0);
    }

    @Fn(
            names = {"chr", "char"},
            doc = "The character of a code, modulo 256.",
            examples = @Example(expression = "chr(65)", result = "\"A\""))
    public static String chr(long code) {
        return code < 0 ? "" : Character.toString((int) (code & 0xFF));
    }

    @Fn(
            doc = "The argument at a position, from 1.",
            examples = @Example(expression = "elt(2, 'a', 'b')", result = "\"b\""))
    public static @Nullable Object elt(int position, @Nullable Object... choices) {
        if (position < 1 || position > choices.length) {
            throw Failures.badIndex("elt has no choice at this position");
        }
        Object choice = choices[position - 1];
        return choice == null || Arrays.stream(choices).allMatch(byte[].class::isInstance)
                ? choice
                : CallConventions.text(choice);
    }

    @Fn(
            doc = "The edit distance, or -1 if it is over the threshold.",
            examples = @Example(expression = "levenshtein('flaw', 'lawn')", result = "2"))
    public static int levenshtein(String left, String right, @Omitted @Nullable Integer threshold) {
        // The library counts chars, so each different character becomes one.
        Map<Integer, Integer> numbered = new HashMap<>();
        IntUnaryOperator number = character -> numbered.computeIfAbsent(character, _ -> numbered.size());
        return threshold != null && threshold < 0
                ? -1
                : new LevenshteinDistance(threshold).apply(mapCharacters(left, number), mapCharacters(right, number));
    }

    @Fn(
            doc = "The Soundex code. Text that does not start with a letter from A to Z stays as it is.",
            examples = @Example(expression = "soundex('Robert')", result = "\"R163\""))
    public static String soundex(String text) {
        // The library would skip other characters, where Spark lets them part two consonants as a vowel does.
        return text.matches("(?s)[a-zA-Z].*") ? Soundex.US_ENGLISH.soundex(text.replaceAll("[^a-zA-Z]", "a")) : text;
    }
}
