package io.github.cameltransform.column;

import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.step.RowScripts;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types that are text or a boolean. */
enum PlainType implements ValueType {
    STRING,
    BOOL,
    IP,
    UUID;

    private static final Pattern UUID_FORM = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final int LONGEST_ADDRESS = 45;

    @Override
    public Object convert(Object value) {
        if (this == STRING) {
            return value instanceof String ? value : text(value);
        }
        if (this == BOOL) {
            return !isFalse(value);
        }
        if (value instanceof String text
                && (this == IP
                        ? isVersion4(text) || isVersion6(text)
                        : UUID_FORM.matcher(text).matches())) {
            return text;
        }
        throw Values.isNot(value, this == IP ? "an IP address" : "a UUID");
    }

    /** Text as it is, and any other stored value as compact JSON. */
    static String text(@Nullable Object stored) {
        Object value = Deferred.resolve(stored);
        return value instanceof String || value instanceof Temporal || value instanceof byte[]
                ? Values.text(value)
                : Json.text(stored);
    }

    private static boolean isFalse(Object value) {
        if (value instanceof String text) {
            return text.strip().equals("0") || text.strip().equalsIgnoreCase("false");
        }
        return value instanceof Number number ? Numbers.decimal(number).signum() == 0 : value.equals(false);
    }

    /** A part with a leading zero is refused, as some programs read it as octal. */
    private static boolean isVersion4(String text) {
        int dots = 0;
        int part = -1;
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            if (next == '.' && part >= 0) {
                dots++;
                part = -1;
            } else if (next < '0' || next > '9' || part == 0 || (part = Math.max(part, 0) * 10 + next - '0') > 0xFF) {
                return false;
            }
        }
        return dots == 3 && part >= 0;
    }

    /** By URI's parser, which, unlike InetAddress, never asks a name server. */
    private static boolean isVersion6(String text) {
        if (text.length() > LONGEST_ADDRESS || text.indexOf('%') >= 0 || text.indexOf(']') >= 0) {
            return false;
        }
        try {
            return ("[" + text + "]").equals(new URI("//[" + text + "]").getHost())
                    && (text.indexOf('.') < 0 || isVersion4(text.substring(text.lastIndexOf(':') + 1)));
        } catch (URISyntaxException malformed) {
            return false;
        }
    }

    @Override
    public @Nullable Object zero() {
        return this == STRING ? "" : this == BOOL ? (Object) false : null;
    }

    @Override
    public RowScripts.Kind inScripts() {
        return RowScripts.Kind.PLAIN;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
