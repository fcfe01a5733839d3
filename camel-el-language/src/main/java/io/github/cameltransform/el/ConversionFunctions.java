package io.github.cameltransform.el;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldType;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Functions that give a value another type, and those on numbers. */
final class ConversionFunctions {
    private ConversionFunctions() {}

    @Fn(
            doc = "The first value, or the second if the first is null.",
            pure = true,
            examples = @Example(expression = "fn:coalesce(null, 'none')", result = "\"none\""))
    public static @Nullable Object coalesce(@Nullable Object value, @Nullable Object ifNull) {
        return value != null ? value : ifNull;
    }

    @Fn(
            doc = "The value as text. Null is empty text, and a map or list is JSON.",
            pure = true,
            examples = {
                @Example(expression = "fn:str(6 / 3)", result = "\"2.0\""),
                @Example(expression = "fn:str(null)", result = "\"\"")
            })
    public static String str(@Nullable Object value) {
        return Values.text(value);
    }

    @Fn(
            doc = "The same as fn:str.",
            pure = true,
            examples = @Example(expression = "fn:toString(12)", result = "\"12\""))
    public static String toString(@Nullable Object value) {
        return str(value);
    }

    @Fn(
            doc = "The value as INT32, cut toward zero. It must fit. Null stays null.",
            pure = true,
            examples = @Example(expression = "fn:toInt('3.9')", result = "3"))
    public static @Nullable Integer toInt(@Nullable Integer value) {
        return value;
    }

    @Fn(
            doc =
                    "The value as INT64, cut toward zero; a point in time gives epoch millis. It must fit. Null stays null.",
            pure = true,
            examples = @Example(expression = "fn:toLong('9007199254740993')", result = "9007199254740993"))
    public static @Nullable Long toLong(@Nullable Long value) {
        return value;
    }

    @Fn(
            doc = "The value as DOUBLE. Null stays null.",
            pure = true,
            examples = @Example(expression = "fn:toDouble('2.75')", result = "2.75"))
    public static @Nullable Double toDouble(@Nullable Double value) {
        return value;
    }

    @Fn(
            doc =
                    "The number as an exact decimal, with the digits it was written with. Arithmetic with a decimal is exact. Null stays null.",
            pure = true,
            examples = @Example(expression = "fn:decimalFromNumber('19.90') * 3", result = "59.70"))
    public static @Nullable BigDecimal decimalFromNumber(@Nullable BigDecimal value) {
        return value;
    }

    @Fn(
            doc =
                    "A decimal from an integer and its number of decimal places. The integer may be text, or bytes in big-endian two's complement. Null stays null.",
            pure = true,
            examples = @Example(expression = "fn:decimalFromUnscaled(1999, 2)", result = "19.99"))
    public static @Nullable BigDecimal decimalFromUnscaled(@Nullable Object unscaled, int scale) {
        if (unscaled == null) {
            return null;
        }
        BigDecimal whole = unscaled instanceof byte[] bytes && bytes.length > 0
                ? new BigDecimal(new BigInteger(bytes))
                : (BigDecimal) FieldType.DECIMAL.convert(unscaled);
        if (whole.stripTrailingZeros().scale() > 0) {
            throw new TransformException(ErrorCode.BAD_ARGUMENT, "argument 1 of fn:decimalFromUnscaled has a fraction");
        }
        return Numbers.limited(new BigDecimal(whole.toBigInteger(), scale));
    }

    @Fn(
            doc = "The list with each element as FLOAT, as for an embedding. Null stays null.",
            pure = true,
            examples = @Example(expression = "fn:toListOfFloat([1, '0.25'])", result = "[1.0,0.25]"))
    public static @Nullable List<Object> toListOfFloat(@Nullable List<?> list) {
        if (list == null) {
            return null;
        }
        List<Object> floats = new ArrayList<>(list.size());
        for (Object element : list) {
            if (element == null) {
                throw Values.isNot(null, "a FLOAT");
            }
            floats.add(FieldType.FLOAT.convert(element));
        }
        return floats;
    }

    @Fn(
            doc = "The value as JSON text without white space. Bytes are base64, and times are RFC 3339.",
            pure = true,
            examples = @Example(expression = "fn:toJson({'a': [1, null]})", result = "\"{\\\"a\\\":[1,null]}\""))
    public static String toJson(@Nullable Object value) {
        return Json.text(value);
    }

    @Fn(
            doc = "The value of a JSON text. Null and empty text give null.",
            pure = true,
            examples = @Example(expression = "fn:fromJson('{\"id\": 8}').id", result = "8"))
    public static @Nullable Object fromJson(@Nullable String text) {
        return text == null || text.isEmpty() ? null : Json.parse(text);
    }

    @Fn(
            doc = "A random integer from 0 up to, but not including, the bound.",
            examples = @Example(expression = "fn:random(1)", result = "0"))
    public static int random(int bound) {
        if (bound <= 0) {
            throw new TransformException(ErrorCode.BAD_ARGUMENT, "the bound of fn:random is not above 0");
        }
        return ThreadLocalRandom.current().nextInt(bound);
    }
}
