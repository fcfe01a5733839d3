package io.github.cameltransform.sparksql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.Omitted;
import io.github.cameltransform.record.TransformException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class EncodingFunctions {
    private static final List<String> CHARSETS =
            List.of("US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16", "UTF-16BE", "UTF-16LE", "UTF-32");

    private EncodingFunctions() {}

    @Fn(
            doc = "In Base64, with a line break after each 76 characters.",
            examples = @Example(expression = "base64('hi')", result = "\"aGk=\""))
    public static String base64(byte[] data) {
        return Base64.getMimeEncoder().encodeToString(data);
    }

    @Fn(
            doc = "The bytes that Base64 text spells. Other characters are skipped.",
            examples = @Example(expression = "string(unbase64('aGk='))", result = "\"hi\""))
    public static byte[] unbase64(String text) {
        return Base64.getMimeDecoder().decode(text);
    }

    @Fn(
            doc = "A number, a text or bytes in hex.",
            examples = {
                @Example(expression = "hex(255)", result = "\"FF\""),
                @Example(expression = "hex('hi')", result = "\"6869\"")
            })
    public static String hex(Object value) {
        return value instanceof Number
                ? StringFunctions.upper(Long.toHexString(Casts.toLong(value)))
                : HexFormat.of()
                        .withUpperCase()
                        .formatHex(value instanceof byte[] bytes ? bytes : Casts.toBinary(CallConventions.text(value)));
    }

    @Fn(
            doc = "The bytes that hex digits spell; NULL for other text.",
            examples = @Example(expression = "string(unhex('6869'))", result = "\"hi\""))
    public static byte @Nullable [] unhex(String digits) {
        return digits.chars().allMatch(HexFormat::isHexDigit)
                ? HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : "0" + digits)
                : null;
    }

    @Fn(
            doc = "The bytes that a text spells in hex, base64 or utf-8.",
            examples = @Example(expression = "string(to_binary('6869'))", result = "\"hi\""))
    public static byte[] toBinary(String text, @Omitted("\"hex\"") String format) {
        byte[] bytes = read(text, format);
        if (bytes == null) {
            throw Failures.isNot(text, "in " + StringFunctions.lower(format));
        }
        return bytes;
    }

    @Fn(
            doc = "Like `to_binary`, but NULL for text that does not fit.",
            examples = @Example(expression = "try_to_binary('xy')", result = "null"))
    public static byte @Nullable [] tryToBinary(String text, @Omitted("\"hex\"") String format) {
        return format.matches("(?i)hex|base64|utf-?8") ? read(text, format) : null;
    }

    private static byte @Nullable [] read(String text, String format) {
        try {
            return switch (StringFunctions.lower(format)) {
                case "hex" -> unhex(text);
                case "base64" -> Base64.getDecoder().decode(text.replaceAll("\\s", ""));
                case "utf-8", "utf8" -> text.getBytes(UTF_8);
                default -> throw unknownFormat();
            };
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }

    static String spell(byte[] data, String format) {
        return switch (StringFunctions.lower(format)) {
            case "hex" -> hex(data);
            case "base64" -> base64(data);
            case "utf-8" -> decode(data, UTF_8);
            default -> throw unknownFormat();
        };
    }

    private static TransformException unknownFormat() {
        return Failures.badArgument("the format of binary data is hex, base64 or utf-8");
    }

    @Fn(
            doc = "The bytes of a text in US-ASCII, ISO-8859-1, UTF-8, UTF-16, UTF-16BE, UTF-16LE or UTF-32.",
            examples = @Example(expression = "hex(encode('é', 'ISO-8859-1'))", result = "\"E9\""))
    public static byte[] encode(String text, Charset charset) {
        if (!charset.newEncoder().canEncode(text)) {
            throw Failures.isNot(text, "within " + charset);
        }
        return text.getBytes(charset);
    }

    static Term decode(Term data, Term charset) {
        return Operators.combine(
                data,
                charset,
                SqlType.plain(Kind.STRING),
                (bytes, name) -> decode(Casts.toBinary(bytes), charset(CallConventions.text(name))));
    }

    private static String decode(byte[] data, Charset charset) {
        try {
            return charset.newDecoder().decode(ByteBuffer.wrap(data)).toString();
        } catch (CharacterCodingException malformed) {
            throw Failures.isNot(data, "text in " + charset);
        }
    }

    static Charset charset(String name) {
        if (!CHARSETS.contains(StringFunctions.upper(name))) {
            throw Failures.badArgument("the character set is one of " + String.join(", ", CHARSETS));
        }
        return Charset.forName(name);
    }
}
