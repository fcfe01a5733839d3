package io.github.cameltransform.sparksql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cameltransform.expression.Constant;
import io.github.cameltransform.expression.Formula;
import io.github.cameltransform.expression.LoadException;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.Payload;
import io.github.cameltransform.record.RecordParts;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Spark cannot be asked: messages, limits, and life without a schema. */
class SparkSqlTest {
    static String json(String expression, String value) {
        return Json.text(
                formula(expression).evaluate(new TransformRecord(RecordParts.ofValue(Payload.ofBody(value), null))));
    }

    private static Formula formula(String expression) {
        return new SparkSql().formula(SourceText.of("query", expression));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '@', textBlock = """
            id IN (SELECT id FROM banned)          ~ 1:8: SELECT starts a subquery
            EXISTS (select * from t)               ~ 1:9: SELECT starts a subquery
            (WITH t AS (SELECT 1) SELECT 2) > 1    ~ 1:2: WITH starts a subquery
            1 + COUNT(*)                           ~ 1:5: count is an aggregate function
            max(DISTINCT price)                    ~ 1:1: max is an aggregate function
            sum(price) OVER (PARTITION BY id)      ~ 1:1: sum(...) OVER is a window
            row_number()                           ~ 1:1: row_number is a window function
            explode(tags)                          ~ 1:1: explode is a function that makes several rows
            '🚚' || uper(city)                     ~ 1:8: unknown function uper
            uper(city)                             ~ did you mean upper?
            lpad(city)                             ~ lpad takes 2 to 3 arguments, not 1
            upper(a FROM b)                        ~ the arguments of upper are separated by commas
            CAST(a AS INTGER)                      ~ 1:11: unknown type INTGER; did you mean INTEGER?
            a RLIKE '('                            ~ not a regular expression: Unclosed group
            a LIKE 'x!' ESCAPE '!'                 ~ the escape character must stand before
            date_format(a, 'YYYY')                 ~ the year is yyyy
            from_utc_timestamp(a, 'Mars')          ~ is not a time zone
            transform(a, 1)                        ~ argument 2 of transform must be a lambda
            exists(a, (x, y) -> x)                 ~ must be a lambda: x -> ...
            coalesce(x -> x)                       ~ cannot be a lambda
            a AND 5                                ~ 1:7: a condition is wanted here
            if(a, 1, true)                         ~ int and boolean do not mix
            a && b                                 ~ did you mean AND?
            WHERE a > 1                            ~ write the condition without WHERE
            unit price > 1                         ~ put a name with spaces in backticks
            a = 'b                                 ~ close the string
            a = ‘b’                                ~ write straight quotes
            a AND NOT                              ~ the expression ends too early
            a /* b/*.json */ + 1 /* c */ + 2       ~ close the comment
            hash(a.*)                              ~ * stands only for the one argument of struct
            mask(a, upperChar => 'Q')              ~ give the arguments in order
            -- nothing                             ~ the expression is empty
            """)
    void faultsNamePlaceAndCause(String expression, String message) {
        assertThatThrownBy(() -> formula(expression))
                .isInstanceOf(LoadException.class)
                .hasMessageContaining(message);
    }

    @Test
    void allFaultsAreShownAtOnce() {
        assertThatThrownBy(() -> formula("lenght(a) > 1 AND b = 300Y")).hasMessage("""
                query:1:1: unknown function lenght [unknown-function]
                  1 | lenght(a) > 1 AND b = 300Y
                    | ^^^^^^ did you mean length?
                query:1:23: the number does not fit TINYINT [out-of-range]
                  1 | lenght(a) > 1 AND b = 300Y
                    |                       ^^^^""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '@', textBlock = """
            1 + o.n                   ~ {"o":{"n":"hush"}}  ~ field o.n: text of 4 characters is not a BIGINT [bad-conversion]
            n BETWEEN 1 AND 2         ~ {"n":"1.5"}         ~ field n: text of 3 characters is not a BIGINT; cast it to DECIMAL or DOUBLE first [bad-conversion]
            year(`a day`)             ~ {"a day":"hush"}    ~ field `a day`: argument 1 of year: text of 4 characters is not a DATE such as 2024-03-09 [bad-conversion]
            n * n                     ~ {"n":4294967296}    ~ field n: * overflows [out-of-range]
            format_string(f, 1)       ~ {"f":"hush%q"}      ~ a % in the format of format_string is malformed, or has no argument of its type [bad-argument]
            id                        ~ {"ID":1,"Id":2}     ~ field id: the name id fits both ID and Id [name-clash]
            id                        ~ plain text          ~ field id: text of 10 characters has no fields [not-structured]
            repeat('ab', n)           ~ {"n":2000000000}    ~ the result would have over 10000000 characters or elements [over-limit]
            sequence(1, n)            ~ {"n":2000000000}    ~ the result would have over 10000000 characters or elements [over-limit]
            """)
    void aFailedRecordIsExplainedWithoutItsData(String expression, String value, String message) {
        assertThatThrownBy(() -> json(expression, value))
                .isInstanceOf(TransformException.class)
                .hasMessage(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '@', textBlock = """
            map_keys(o)                         ~ {"o":{"b":1,"a":"x"}}       ~ ["b","a"]
            size(o) + element_at(o, 'b') + o[k] ~ {"o":{"b":1},"k":"b"}       ~ 3
            map_filter(o, (k, v) -> k <> 'c')   ~ {"o":{"b":1,"a":"x","c":2}} ~ {"b":1,"a":"x"}
            date_add(d, n)                      ~ {"d":"2025-01-01","n":2}    ~ "2025-01-03"
            aggregate(l, 0, (a, x) -> a + x)    ~ {"l":[1,2]}                 ~ 3
            md5(n) = md5('7')                   ~ {"n":7}                     ~ true
            x div 2                             ~ {"x":7.5}                   ~ 3
            greatest(n, '5')                    ~ {"n":7}                     ~ 7
            round(x, n)                         ~ {"x":1.256,"n":2}           ~ 1.26
            coalesce(name, id)                  ~ {"name":"Ada","id":7}       ~ "Ada"
            struct(x, o)                        ~ {"x":19.90,"o":{"b":1.50}}  ~ {"x":19.90,"o":{"b":1.50}}
            l                                   ~ {"l":[1,"a",[2]]}           ~ ["1","a","[2]"]
            a = b                               ~ {"a":{"x":1,"y":null},"b":{"x":1}} ~ true
            GRÖßE + end + `not` + to.in         ~ {"größe":1,"END":2,"not":3,"to":{"in":4}} ~ 10
            case = 1 AND when IS NULL AND cast  ~ {"case":1,"cast":true}     ~ true
            ID                                  ~ {"\\u0069d":1,"id":2}       ~ 2
            a.1e3 + a.2d                        ~ {"a":{"1e3":1,"2d":2}}      ~ 3
            coalesce(days, 30) * 86400 * 1000   ~ {}                          ~ 2592000000
            if(true, 1, x * 2) / 4.0            ~ {"x":0.5}                   ~ 0.25
            ids                                 ~ {"ids":[9007199254740993,0.5]} ~ [9007199254740993.0,0.5]
            CASE WHEN like(s, 'a%') THEN 1 END  ~ {"s":"ab"}                  ~ 1
            struct(*).o = struct(o.*)           ~ {"o":{"a":1}}               ~ true
            a NOT IN ()                         ~ {}                          ~ true
            rand(1) BETWEEN 0.6 AND 0.7         ~ {}                          ~ true
            """)
    void withoutASchema(String expression, String value, String expected) {
        assertThat(json(expression, value)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "replace(s, 'a', s)",
                "regexp_replace(s, 'a', s)",
                "array_join(array_repeat(s, 9999), '')",
                "aggregate(sequence(1, 40), s, (t, n) -> t || t)"
            })
    void textDoesNotGrowWithoutEnd(String expression) {
        assertThatThrownBy(() -> json(expression, "{\"s\":\"" + "a".repeat(60_000) + "\"}"))
                .hasMessageContaining("[over-limit]");
    }

    @Test
    void eachRecordGetsItsOwnRandomValues() {
        Formula formula = formula("concat(uuid(), rand())");
        assertThat(formula.evaluate(Constant.NO_RECORD)).isNotEqualTo(formula.evaluate(Constant.NO_RECORD));
    }

    @Test
    @Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void longChainsWorkAndDeepOnesAreRefused() {
        assertThat(json("a = 1 OR ".repeat(5000) + "a = 2", "{\"a\":2}")).isEqualTo("true");
        for (String shape : List.of(
                "abs(@)",
                "CAST(@ AS INT)",
                "trim(@)",
                "position('2', @) + 1",
                "CASE WHEN (a > 0) THEN @ END",
                "CASE @ WHEN 2 THEN 2 END",
                "(@)",
                "1 * -@ * -1")) {
            String nested = "a";
            for (int depth = 0; depth < 60; depth++) {
                nested = shape.replace("@", nested);
            }
            assertThat(json("int(" + nested + ")", "{\"a\":2}")).as(shape).isEqualTo("2");
        }
        for (String deep : List.of(
                "(".repeat(101) + "1" + ")".repeat(101),
                "a + ".repeat(9000) + "a",
                "- ".repeat(20_000) + "a",
                "a" + ".b".repeat(9000),
                "CASE WHEN a THEN ".repeat(2000) + "1" + " END".repeat(2000))) {
            assertThatThrownBy(() -> formula(deep))
                    .isInstanceOf(LoadException.class)
                    .hasMessageContaining("nested too deeply");
        }
    }

    @Test
    void likeAgreesWithARegularExpression() {
        Random random = new Random(5);
        for (int round = 0; round < 20_000; round++) {
            String pattern = draw(random, "ab%_🚚");
            String text = draw(random, "ab🚚");
            assertThat(new LikePattern(pattern, '\\').matches(text))
                    .as("%s LIKE %s", text, pattern)
                    .isEqualTo(text.matches(pattern.replace("%", ".*").replace("_", ".")));
        }
    }

    @Test
    void aParameterStaysDataWhereverItStands() {
        Random random = new Random(6);
        for (int round = 0; round < 300; round++) {
            String text = draw(random, "'\"`\\\n-*/ r%_u");
            String value = "{" + Json.text("x" + text) + ":" + Json.text(text) + "}";
            for (String template : List.of(
                    "@",
                    "'@'",
                    "\"@\"",
                    "r'@'",
                    "r\"@\"",
                    "`x@`",
                    "-- it's\n@",
                    "/* ' */ '@'",
                    "/* @ */ `x@` -- @",
                    "concat('', @)")) {
                String[] pieces = template.split("@", -1);
                String filled = pieces[0];
                for (int index = 1; index < pieces.length; index++) {
                    filled += SqlLiterals.spell(filled, text, text) + pieces[index];
                }
                assertThat(json(filled, value)).as(filled).isEqualTo(Json.text(text));
            }
        }
    }

    @Test
    void aNameIsFoundInAnyCaseAfterAnyEdits() {
        Random random = new Random(7);
        List<String> names = List.of("id", "ID", "Id", "äb", "ÄB", "ix", "i_");
        for (int round = 0; round < 5000; round++) {
            Map<String, Object> model = new LinkedHashMap<>();
            names.stream().filter(name -> random.nextInt(3) == 0).forEach(name -> model.put(name, name));
            Struct struct = Struct.of(new LinkedHashMap<>(model));
            struct = random.nextBoolean() ? struct : (Struct) Json.parse(Json.text(struct));
            for (int edit = random.nextInt(4); edit > 0; edit--) {
                String name = names.get(random.nextInt(names.size()));
                struct = model.remove(name) != null
                        ? struct.without(new FieldName(name))
                        : struct.with(new FieldName(name), model.computeIfAbsent(name, same -> same));
            }
            String wanted = names.get(random.nextInt(names.size()));
            List<String> fitting =
                    model.keySet().stream().filter(wanted::equalsIgnoreCase).toList();
            Struct edited = struct;
            String found = Failures.orNull(
                    () -> edited.spelling(FieldName.constant(wanted, true)).text());
            assertThat(Failures.orNull(() -> edited.memberAsSpelled(FieldName.constant(wanted, true))))
                    .isEqualTo(fitting.size() == 1 ? fitting.get(0) : null);
            assertThat(found)
                    .as("%s in %s", wanted, model)
                    .isEqualTo(fitting.size() > 1 ? null : fitting.isEmpty() ? wanted : fitting.get(0));
        }
    }

    private static String draw(Random random, String alphabet) {
        int[] characters = alphabet.codePoints().toArray();
        return random.ints(random.nextInt(7), 0, characters.length)
                .mapToObj(index -> Character.toString(characters[index]))
                .collect(Collectors.joining());
    }
}
