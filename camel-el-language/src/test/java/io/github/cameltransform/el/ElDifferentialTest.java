package io.github.cameltransform.el;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import jakarta.el.ELProcessor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Random expressions give what Jakarta EL's interpreter gives, but for the differences that the manual lists. */
class ElDifferentialTest {
    private static final String VALUE = """
            {"i":3,"n":-4,"z":0,"d":19.99,"h":0.5,"s":"abc","t":"42","e":"","yes":true,"no":false,"nothing":null,
             "list":[1,2.5,"x"],"none":[],"map":{"k":7}}""";
    private static final List<String> NUMBERS = List.of(
            "0",
            "1",
            "7",
            "2.5",
            "1e2",
            "value.i",
            "value.n",
            "value.z",
            "value.d",
            "value.h",
            "value.map.k",
            "value.list[0]",
            "value['list'][1]");
    private static final List<String> LIKE_NUMBERS = List.of(
            "null", "'5'", "'1.5'", "''", "value.t", "value.nothing", "value.missing.x", "value.list[9]", "value.s");
    private static final List<String> TEXTS =
            List.of("'a'", "\"b\\\"\"", "''", "'10'", "value.s", "value.t", "value.e", "value.list[2]");
    private static final List<String> TRUTHS = List.of(
            "true", "false", "value.yes", "value.no", "empty value.none", "empty value.map", "not empty value.e");

    private final Random random = new Random(2_027);

    @Test
    void agreesWithTheInterpreter() throws IOException {
        ELProcessor oracle = new ELProcessor();
        oracle.defineBean("value", new ObjectMapper().readValue(VALUE, Map.class));
        TransformRecord record = new TransformRecord(RecordParts.ofValue(Json.parse(VALUE), null));
        El language = new El(El.BUILT_IN);
        int results = 0;
        for (int round = 0; round < 20_000; round++) {
            String expression = round % 3 == 0 ? number(3) : round % 3 == 1 ? truth(3) : text(3);
            Formula formula = language.formula(SourceText.of("test", expression));
            String expected = outcome(() -> oracle.eval(expression));
            // Listed differences: the interpreter puts NaN above all numbers, and -0.0 below 0.0.
            if (!metUnorderedDouble(oracle)) {
                assertThat(outcome(() -> formula.evaluate(record)))
                        .as(expression)
                        .isEqualTo(expected);
                results += expected.equals("fails") ? 0 : 1;
            }
        }
        assertThat(results).isGreaterThan(12_000);
    }

    private final List<String> compared = new ArrayList<>();

    private boolean metUnorderedDouble(ELProcessor oracle) {
        boolean met = compared.stream()
                .anyMatch(operand -> outcome(() -> oracle.eval(operand)).matches("Double (NaN|-0.0)"));
        compared.clear();
        return met;
    }

    private static String outcome(Supplier<Object> evaluation) {
        try {
            Object result = evaluation.get();
            if (result instanceof Number number) {
                return Numbers.isFloating(number) ? "Double " + number.doubleValue() : "Long " + number.longValue();
            }
            return result == null ? "null" : result.getClass().getSimpleName() + " " + result;
        } catch (TransformException | jakarta.el.ELException | ArithmeticException | NumberFormatException failure) {
            return "fails";
        }
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String pick(String words) {
        return pick(List.of(words.split(" ")));
    }

    private String number(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(7)) {
            case 0 -> pick(NUMBERS);
            case 1 -> "-" + number(depth - 1);
            case 2 -> "(" + truth(depth - 1) + " ? " + number(depth - 1) + " : " + number(depth - 1) + ")";
            case 3 -> "(" + number(depth - 1) + " " + pick("+ - * / %") + " " + pick(LIKE_NUMBERS) + ")";
            case 4 -> "(" + number(depth - 1) + " " + pick("+ - * / % div mod") + " " + number(depth - 1) + ")";
            default -> number(depth - 1) + " " + pick("+ - * / % div mod") + " " + number(depth - 1);
        };
    }

    private String comparedNumber(int depth) {
        compared.add(number(depth));
        return compared.get(compared.size() - 1);
    }

    private String truth(int depth) {
        String relation = " " + pick("== != < <= > >= eq ne lt le gt ge") + " ";
        return switch (depth == 0 ? 0 : random.nextInt(7)) {
            case 0 -> pick(TRUTHS);
            case 1 -> pick("! not") + " (" + truth(depth - 1) + ")";
            case 2 -> comparedNumber(depth - 1) + relation + comparedNumber(depth - 1);
            case 3 -> comparedNumber(depth - 1) + relation + pick("null value.t '' value.s value.missing");
            case 4 -> text(depth - 1) + relation + text(depth - 1);
            default -> truth(depth - 1) + " " + pick("&& || and or") + " " + truth(depth - 1);
        };
    }

    private String text(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(4)) {
            case 0 -> pick(TEXTS);
            case 1 -> "(" + truth(depth - 1) + " ? " + text(depth - 1) + " : " + text(depth - 1) + ")";
            case 2 -> text(depth - 1) + " += " + number(depth - 1);
            default -> text(depth - 1) + " += " + text(depth - 1);
        };
    }
}
