package io.github.cameltransform.settings.function;

import static io.github.cameltransform.settings.function.SettingFunctions.refusal;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/** Text to bytes and back, exactly or not at all: Java would put a question mark into a password. */
final class Charsets {
    private Charsets() {}

    static Charset named(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw refusal("the charset is unknown; UTF-8 is the usual one");
        }
    }

    static byte[] encode(String text, String charset) {
        return text.getBytes(ableToEncode(text, charset));
    }

    static Charset ableToEncode(String text, String name) {
        Charset charset = named(name);
        if (!charset.newEncoder().canEncode(text)) {
            throw refusal("the text has a character that the charset lacks");
        }
        return charset;
    }

    static String decode(byte[] bytes, String charset) {
        try {
            return named(charset).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException malformed) {
            throw refusal("the bytes are not text in that charset");
        }
    }
}
