package io.github.cameltransform.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cameltransform.record.BrokenJson;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The types that a script's message bodies can be converted to. The names and the rules are Go's. */
public enum BodyType {
    BLOB(0, false),
    STRING(0, false),
    BOOL(0, false),
    INT(64, true),
    INT8(8, true),
    INT16(16, true),
    INT32(32, true),
    INT64(64, true),
    UINT(64, false),
    UINT8(8, false),
    UINT16(16, false),
    UINT32(32, false),
    UINT64(64, false),
    BYTE(8, false),
    RUNE(32, true),
    FLOAT32(0, true),
    FLOAT64(0, true),
    /** For a result: the type of the body that the script was given last. */
    INPUT(0, false);

    private static final int REPLACEMENT_CHARACTER = 0xFFFD;

    private final int bits;
    private final boolean signed;

    BodyType(int bits, boolean signed) {
        this.bits = bits;
        this.signed = signed;
    }

    /** The type of a body; null if it has none that anything could be converted to. */
    static @Nullable BodyType of(@Nullable Object body) {
        if (body instanceof Number number) {
            return isInteger(Numbers.decimal(number)) ? INT64 : FLOAT64;
        }
        return body instanceof String ? STRING : body instanceof Boolean ? BOOL : blob(body) != null ? BLOB : null;
    }

    /** Whether it is whole, and one of Go's integer types holds it. */
    private static boolean isInteger(BigDecimal number) {
        BigInteger whole = number.toBigInteger();
        return number.compareTo(new BigDecimal(whole)) == 0 && (INT64.holds(whole) || UINT64.holds(whole));
    }

    private boolean holds(BigInteger number) {
        return signed ? number.bitLength() < bits : number.signum() >= 0 && number.bitLength() <= bits;
    }

    private static byte @Nullable [] blob(@Nullable Object body) {
        if (!(body instanceof List<?> list)) {
            return body instanceof byte[] bytes ? bytes : null;
        }
        byte[] bytes = new byte[list.size()];
        for (int index = 0; index < bytes.length; index++) {
            if (!(list.get(index) instanceof Integer element) || element < 0 || element > 255) {
                return null;
            }
            bytes[index] = element.byteValue();
        }
        return bytes;
    }

    Object convert(@Nullable Object given) {
        Object body = given instanceof BrokenJson broken ? broken.content() : given;
        byte[] blob = blob(body);
        Object converted = null;
        if (body instanceof Number number) {
            converted = fromNumber(Numbers.decimal(number));
        } else if (body instanceof String text) {
            converted = this == STRING ? text : this == BLOB ? text.getBytes(UTF_8) : null;
        } else if (blob != null) {
            converted = this == STRING ? Values.text(blob) : this == BLOB ? blob : null;
        } else if (body instanceof Boolean && this == BOOL) {
            converted = body;
        }
        if (converted == null) {
            String what = body instanceof Number && this == STRING ? "a number with a fraction" : Values.describe(body);
            throw new TransformException(ErrorCode.BAD_CONVERSION, what + " cannot be converted to " + this);
        }
        return converted;
    }

    private @Nullable Object fromNumber(BigDecimal number) {
        BigInteger whole = number.toBigInteger();
        if (this == FLOAT32 || this == FLOAT64) {
            double rounded = this == FLOAT32 ? number.floatValue() : number.doubleValue();
            if (Double.isInfinite(rounded)) {
                throw Numbers.doesNotFit(toString());
            }
            // Through its text, so that a whole number has no .0, and a script takes a large one for a double.
            return Math.abs(rounded) <= 1L << 53 && rounded == Math.rint(rounded)
                    ? (Object) (long) rounded
                    : (Object) rounded;
        } else if (this == STRING && isInteger(number)) {
            int codePoint = INT32.holds(whole) ? whole.intValue() : -1;
            boolean valid =
                    Character.isValidCodePoint(codePoint) && Character.getType(codePoint) != Character.SURROGATE;
            return Character.toString(valid ? codePoint : REPLACEMENT_CHARACTER);
        } else if (bits == 0) {
            return null;
        } else if (!isInteger(number) && !holds(whole)) {
            throw Numbers.doesNotFit(toString());
        }
        BigInteger range = BigInteger.ONE.shiftLeft(bits);
        BigInteger low = whole.mod(range);
        BigInteger wrapped = holds(low) ? low : low.subtract(range);
        return INT64.holds(wrapped) ? (Object) wrapped.longValue() : wrapped;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
