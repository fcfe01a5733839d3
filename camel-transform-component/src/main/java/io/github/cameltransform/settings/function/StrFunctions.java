package io.github.cameltransform.settings.function;

import static io.github.cameltransform.settings.function.SettingFunctions.refusal;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.record.Struct;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Functions on text. */
final class StrFunctions {
    @Fn(
            doc = "Both texts, one after the other.",
            examples = @Example(expression = "str:concat('part-', 7)", result = "\"part-7\""))
    public static String concat(String first, String second) {
        return first + second;
    }

    @Fn(doc = "The length in UTF-16 units.", examples = @Example(expression = "str:length('Oslo')", result = "4"))
    public static int length(String text) {
        return text.length();
    }

    @Fn(doc = "Whether there is no text.", examples = @Example(expression = "str:isNullOrEmpty(NULL)", result = "true"))
    public static boolean isNullOrEmpty(String text) {
        return text.isEmpty();
    }

    @Fn(doc = "The text in upper case.", examples = @Example(expression = "str:toUpper('dev')", result = "\"DEV\""))
    public static String toUpper(String text) {
        return text.toUpperCase(Locale.ROOT);
    }

    @Fn(doc = "The text in lower case.", examples = @Example(expression = "str:toLower('ID')", result = "\"id\""))
    public static String toLower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    @Fn(
            doc = "The text without white space at its ends.",
            examples = @Example(expression = "str:trim(' a b ')", result = "\"a b\""))
    public static String trim(String text) {
        return text.trim();
    }

    @Fn(
            doc = "Whether the part occurs. Case counts.",
            examples = @Example(expression = "str:contains('north', 'OR')", result = "false"))
    public static boolean contains(String text, String part) {
        return text.contains(part);
    }

    @Fn(
            doc = "Whether the text starts with the part.",
            examples = @Example(expression = "str:startsWith('north', 'no')", result = "true"))
    public static boolean startsWith(String text, String part) {
        return text.startsWith(part);
    }

    @Fn(
            doc = "Whether the text ends with the part.",
            examples = @Example(expression = "str:endsWith('a.csv', '.csv')", result = "true"))
    public static boolean endsWith(String text, String part) {
        return text.endsWith(part);
    }

    @Fn(
            doc = "Where the part first occurs, from 0; or -1.",
            examples = @Example(expression = "str:indexOf('x-y-z', '-')", result = "1"))
    public static int indexOf(String text, String part) {
        return text.indexOf(part);
    }

    @Fn(
            doc = "Where the part last occurs, from 0; or -1.",
            examples = @Example(expression = "str:lastIndexOf('x-y-z', '-')", result = "3"))
    public static int lastIndexOf(String text, String part) {
        return text.lastIndexOf(part);
    }

    @Fn(
            doc = "From begin up to, but without, end. Both count from 0, and may lie past the text.",
            examples = @Example(expression = "str:substring('pipeline', 4, 99)", result = "\"line\""))
    public static String substring(String text, int begin, int end) {
        if (begin < 0 || end < 0) {
            throw refusal("an index or a length is negative");
        }
        if (text.isEmpty() || begin > text.length()) {
            return "";
        }
        if (begin > end) {
            throw refusal("str:substring begins after its end");
        }
        return text.substring(begin, Math.min(end, text.length()));
    }

    @Fn(
            doc = "The first characters, or all.",
            examples = @Example(expression = "str:truncate('pipeline', 4)", result = "\"pipe\""))
    public static String truncate(String text, int length) {
        return substring(text, 0, length);
    }

    @Fn(
            doc = "The text with each occurrence of the part replaced.",
            examples = @Example(expression = "str:replace('1.2.3', '.', '_')", result = "\"1_2_3\""))
    public static String replace(String text, String part, String replacement) {
        return text.replace(part, replacement);
    }

    @Fn(
            doc = "The text with each match replaced. `$1` is the first group.",
            examples = @Example(expression = "str:replaceAll('v12', '([0-9]+)', '<$1>')", result = "\"v<12>\""))
    public static String replaceAll(String text, Pattern regex, String replacement) {
        try {
            return regex.matcher(text).replaceAll(replacement);
        } catch (IllegalArgumentException | IndexOutOfBoundsException noSuchGroup) {
            throw refusal("the replacement has a $ that names no group, or ends in a backslash");
        }
    }

    @Fn(
            doc = "Whether the whole text matches.",
            examples = @Example(expression = "str:matches('v12', 'v\\\\d+')", result = "true"))
    public static boolean matches(String text, Pattern regex) {
        return regex.matcher(text).matches();
    }

    @Fn(
            doc = "A group of the first match, or null if there is none.",
            examples = @Example(expression = "str:regExCapture('build-42', '-([0-9]+)', 1)", result = "\"42\""))
    public static @Nullable String regExCapture(String text, Pattern regex, int group) {
        Matcher match = regex.matcher(text);
        if (!match.find()) {
            return null;
        }
        if (group < 0 || group > match.groupCount()) {
            throw refusal("the regular expression has no such group");
        }
        return match.group(group);
    }

    @Fn(
            doc = "The pieces between separators, trimmed, without the empty ones.",
            examples = @Example(expression = "str:split('a, b,,c', ',')", result = "[\"a\",\"b\",\"c\"]"))
    public static List<String> split(String text, String separator) {
        return Stream.of(text.split(quoted(separator), -1))
                .map(String::strip)
                .filter(piece -> !piece.isEmpty())
                .toList();
    }

    @Fn(
            doc = "A map of the pairs, each cut at its first key separator.",
            examples =
                    @Example(expression = "str:splitKV('a=1&b=x=y', '&', '=')", result = "{\"a\":\"1\",\"b\":\"x=y\"}"))
    public static Struct splitKV(String text, String pairSeparator, String keySeparator) {
        Map<String, String> members = new LinkedHashMap<>();
        for (String pair : split(text, pairSeparator)) {
            String[] sides = pair.split(quoted(keySeparator), 2);
            if (sides.length < 2) {
                throw refusal("a pair has no key separator");
            }
            if (members.put(sides[0], sides[1]) != null) {
                throw refusal("two pairs have the same key");
            }
        }
        return Struct.of(members);
    }

    @Fn(
            doc = "The text in form encoding, with `+` for a space.",
            examples = @Example(expression = "str:urlEncode('a b&c', 'UTF-8')", result = "\"a+b%26c\""))
    public static String urlEncode(String text, String charset) {
        return URLEncoder.encode(text, Charsets.ableToEncode(text, charset));
    }

    @Fn(
            doc = "The text that form encoding spells.",
            examples = @Example(expression = "str:urlDecode('caf%C3%A9+2', 'UTF-8')", result = "\"café 2\""))
    public static String urlDecode(String text, String charset) {
        try {
            return URLDecoder.decode(text, Charsets.named(charset));
        } catch (IllegalArgumentException malformed) {
            throw refusal("a % is not followed by two hexadecimal digits");
        }
    }

    @Fn(
            doc = "The text escaped for XML 1.0.",
            examples = @Example(expression = "str:escapeXML10('a<b')", result = "\"a&lt;b\""))
    public static String escapeXML10(String text) {
        return StringEscapeUtils.escapeXml10(text);
    }

    @Fn(
            doc = "The text escaped for XML 1.1.",
            examples = @Example(expression = "str:escapeXML11('a&b')", result = "\"a&amp;b\""))
    public static String escapeXML11(String text) {
        return StringEscapeUtils.escapeXml11(text);
    }

    @Fn(
            doc = "The text with XML's entities resolved.",
            examples = @Example(expression = "str:unescapeXML('a&lt;&#98;')", result = "\"a<b\""))
    public static String unescapeXML(String text) {
        return StringEscapeUtils.unescapeXml(text);
    }

    @Fn(
            doc = "The text with Java's escapes resolved.",
            examples = @Example(expression = "str:unescapeJava('a\\\\nb')", result = "\"a\\nb\""))
    public static String unescapeJava(String text) {
        return StringEscapeUtils.unescapeJava(text);
    }

    private static String quoted(String separator) {
        if (separator.isEmpty()) {
            throw refusal("a separator is empty");
        }
        return Pattern.quote(separator);
    }
}
