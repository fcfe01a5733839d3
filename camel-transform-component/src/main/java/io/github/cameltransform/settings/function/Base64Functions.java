package io.github.cameltransform.settings.function;

import static io.github.cameltransform.settings.function.SettingFunctions.refusal;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import java.util.Base64;

/** Functions for Base64. */
final class Base64Functions {
    @Fn(
            doc = "The text in Base64, on one line. The URL-safe form has no padding.",
            examples = {
                @Example(expression = "base64:encodeString('ok?>', false, 'UTF-8')", result = "\"b2s/Pg==\""),
                @Example(expression = "base64:encodeString('ok?>', true, 'UTF-8')", result = "\"b2s_Pg\"")
            })
    public static String encodeString(String text, boolean urlSafe, String charset) {
        return encodeBytes(Charsets.encode(text, charset), urlSafe);
    }

    @Fn(
            doc = "Like `base64:encodeString`, for bytes.",
            examples =
                    @Example(expression = "base64:encodeBytes(base64:decodeBytes('_-8'), false)", result = "\"/+8=\""))
    public static String encodeBytes(byte[] bytes, boolean urlSafe) {
        return (urlSafe ? Base64.getUrlEncoder().withoutPadding() : Base64.getEncoder()).encodeToString(bytes);
    }

    @Fn(
            doc = "The text that Base64 spells, in either alphabet, with or without padding.",
            examples =
                    @Example(
                            expression = "base64:decodeString('b3BlbiBzZXNhbWU=', 'UTF-8')",
                            result = "\"open sesame\""))
    public static String decodeString(String text, String charset) {
        return Charsets.decode(decodeBytes(text), charset);
    }

    @Fn(
            doc = "The bytes that Base64 spells.",
            examples = @Example(expression = "fn:str(base64:decodeBytes('b2s'))", result = "\"ok\""))
    public static byte[] decodeBytes(String text) {
        try {
            return Base64.getDecoder()
                    .decode(text.replaceAll("\\s", "").replace('-', '+').replace('_', '/'));
        } catch (IllegalArgumentException malformed) {
            throw refusal("the text is not Base64");
        }
    }
}
