package io.github.cameltransform.sparksql;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.expression.Omitted;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.TransformException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class ConditionalFunctions {
    private ConditionalFunctions() {}

    @Fn(
            doc = "The first argument that is not NULL. Later ones are not evaluated.",
            examples = @Example(expression = "coalesce(NULL, 2, 1 div 0)", result = "2"))
    public static Term coalesce(Term first, Term... others) {
        return Predicates.firstKnown(
                Stream.concat(Stream.of(first), Stream.of(others)).toList());
    }

    @Fn(
            names = {"nvl", "ifnull"},
            doc = "The value, or the other if it is NULL.",
            examples = @Example(expression = "nvl(NULL, 'none')", result = "\"none\""))
    public static Term nvl(Term value, Term other) {
        return coalesce(value, other);
    }

    @Fn(
            doc = "One result if the value is not NULL, and another if it is.",
            examples = @Example(expression = "nvl2(NULL, 'a', 'b')", result = "\"b\""))
    public static Term nvl2(Term value, Term known, Term unknown) {
        return choose(value.map(Term.BOOLEAN, Objects::nonNull), known, unknown);
    }

    @Fn(
            names = "if",
            doc = "One of two results. A NULL condition counts as false.",
            examples = @Example(expression = "if(2 > 1, 'yes', 'no')", result = "\"yes\""))
    public static Term choose(Term condition, Term then, Term otherwise) {
        return Predicates.choice(List.of(condition), List.of(then, otherwise));
    }

    @Fn(
            doc = "NULL if the two are equal, else the first.",
            examples = @Example(expression = "nullif(4, 4)", result = "null"))
    public static @Nullable Object nullif(Object value, @Nullable Object other) {
        return other != null && Ordering.equal(value, other) ? null : value;
    }

    @Fn(doc = "NULL for zero, else the number.", examples = @Example(expression = "nullifzero(0)", result = "null"))
    public static @Nullable Object nullifzero(Object number) {
        return nullif(number, 0);
    }

    @Fn(doc = "Zero for NULL, else the number.", examples = @Example(expression = "zeroifnull(NULL)", result = "0"))
    public static Term zeroifnull(Term number) {
        return coalesce(number, Term.constant(0));
    }

    @Fn(
            doc = "The number, or the other if it is NaN.",
            examples = @Example(expression = "nanvl(sqrt(-1), 0)", result = "0.0"))
    public static @Nullable Object nanvl(Number number, @Nullable Object other) {
        Object chosen = Numbers.isNaN(number) ? other : number;
        boolean staysFloat = number instanceof Float && (other == null || other instanceof Float);
        return staysFloat ? chosen : Casts.STRICT.cast(chosen, SqlType.plain(Kind.DOUBLE));
    }

    @Fn(
            doc = "Whether the two are equal or both NULL, like `<=>`.",
            examples = @Example(expression = "equal_null(NULL, NULL)", result = "true"))
    public static boolean equalNull(@Nullable Object left, @Nullable Object right) {
        return Ordering.equal(left, right);
    }

    @Fn(doc = "Whether it is NULL.", examples = @Example(expression = "isnull('')", result = "false"))
    public static boolean isnull(@Nullable Object value) {
        return value == null;
    }

    @Fn(doc = "Whether it is not NULL.", examples = @Example(expression = "isnotnull('')", result = "true"))
    public static boolean isnotnull(@Nullable Object value) {
        return value != null;
    }

    @Fn(doc = "Whether it is NaN. NULL is not.", examples = @Example(expression = "isnan(sqrt(-1))", result = "true"))
    public static boolean isnan(@Nullable Number number) {
        return number != null && Numbers.isNaN(number);
    }

    @Fn(
            doc = "The largest argument that is not NULL.",
            examples = @Example(expression = "greatest(3, NULL, 8)", result = "8"))
    public static @Nullable Object greatest(
            @Nullable Object first, @Nullable Object second, @Nullable Object... others) {
        return ArraySearchFunctions.arrayMax(together(first, second, others));
    }

    @Fn(
            doc = "The smallest argument that is not NULL.",
            examples = @Example(expression = "least('pear', 'fig')", result = "\"fig\""))
    public static @Nullable Object least(@Nullable Object first, @Nullable Object second, @Nullable Object... others) {
        return ArraySearchFunctions.arrayMin(together(first, second, others));
    }

    private static List<?> together(@Nullable Object first, @Nullable Object second, @Nullable Object[] others) {
        return Widening.all(Elements.build(
                2 + others.length, index -> index == 0 ? first : index == 1 ? second : others[index - 2]));
    }

    @Fn(
            doc =
                    "With two arguments, bytes as text in a character set. With more, the result after the first search value that equals the value, or else a last, unpaired one.",
            examples = {
                @Example(expression = "decode(X'6F6B', 'UTF-8')", result = "\"ok\""),
                @Example(expression = "decode(2, 1, 'one', 2, 'two', 'many')", result = "\"two\"")
            })
    public static Term decode(Term value, Term search, Term... rest) {
        if (rest.length == 0) {
            return EncodingFunctions.decode(value, search);
        }
        List<Term> conditions = new ArrayList<>();
        List<Term> results = new ArrayList<>();
        for (int index = 0; index < rest.length; index += 2) {
            conditions.add(Operators.of("<=>", value, index == 0 ? search : rest[index - 1]));
            results.add(rest[index]);
        }
        results.add(rest.length % 2 == 0 ? rest[rest.length - 1] : Term.constant(null));
        return Predicates.choice(conditions, results);
    }

    @Fn(
            doc = "Fails the record with the message, which then shows in logs.",
            examples = @Example(expression = "if(true, 1, raise_error('never'))", result = "1"))
    public static Term raiseError(Term message) {
        return message.map(SqlType.plain(Kind.VOID), text -> {
            throw new TransformException(ErrorCode.EXPRESSION_FAILED, Casts.text(text));
        });
    }

    @Fn(
            doc = "NULL if the condition holds; otherwise it fails the record.",
            examples = @Example(expression = "assert_true(1 < 2)", result = "null"))
    public static Term assertTrue(Term condition, @Omitted("\"the assertion does not hold\"") Term message) {
        return choose(condition, Term.constant(null), raiseError(message));
    }
}
