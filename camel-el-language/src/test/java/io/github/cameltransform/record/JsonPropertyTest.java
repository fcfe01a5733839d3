package io.github.cameltransform.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Jackson is the oracle for the scanner, the writer and edits in place. */
class JsonPropertyTest {
    private static final ObjectMapper JACKSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private static final ObjectMapper SYNTAX =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Random random = new Random(20_270_102);
    private final RandomJson json = new RandomJson(random);

    @Test
    void acceptsExactlyWhatJacksonAccepts() {
        byte[] damage = "{}[]\",:\\0-.eu tn\n\1".getBytes(UTF_8);
        int refused = 0;
        for (int round = 0; round < 30_000; round++) {
            byte[] bytes = json.object(3).getBytes(UTF_8);
            for (int changes = random.nextInt(3); changes > 0; changes--) {
                bytes[random.nextInt(bytes.length)] = random.nextInt(4) == 0
                        ? (byte) (0x80 + random.nextInt(0x80))
                        : damage[random.nextInt(damage.length)];
            }
            byte[] input = random.nextInt(10) == 0 ? Arrays.copyOf(bytes, 1 + random.nextInt(bytes.length)) : bytes;
            boolean valid = jacksonAccepts(input);
            refused += valid ? 0 : 1;
            assertThat(catchThrowable(() -> Json.parse(input, 0, input.length)))
                    .as(() -> new String(input, UTF_8))
                    .matches(thrown -> valid ? thrown == null : thrown instanceof JsonSyntaxException);
        }
        assertThat(refused).isBetween(5_000, 25_000);
    }

    private static boolean jacksonAccepts(byte[] bytes) {
        try {
            // Decoded strictly first, as Jackson lets overlong UTF-8 through.
            return !SYNTAX.readTree(
                            UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString())
                    .isMissingNode();
        } catch (IOException broken) {
            return false;
        }
    }

    @Test
    void readsTheValuesThatJacksonReads() throws IOException {
        for (int round = 0; round < 3_000; round++) {
            String text = json.object(3);
            JsonNode decoded = JACKSON.readTree(JACKSON.writeValueAsString(Trees.copy(Json.parse(text))));
            assertThat(decoded.equals(JsonPropertyTest::compareByValue, JACKSON.readTree(text)))
                    .as(text)
                    .isTrue();
        }
    }

    private static int compareByValue(JsonNode left, JsonNode right) {
        return left.isNumber() && right.isNumber()
                ? left.decimalValue().compareTo(right.decimalValue())
                : left.equals(right) ? 0 : 1;
    }

    @Test
    void anEditInPlaceEqualsTheSameEditOnJacksonsTree() throws IOException {
        for (int round = 0; round < 10_000; round++) {
            String text = json.object(3);
            ObjectNode tree = (ObjectNode) JACKSON.readTree(text);
            Object onSpans = Json.parse(text);
            Object onMap = HostValues.STANDARD.read(JACKSON.readValue(text, Map.class));
            JsonNode original = tree.deepCopy();
            Object onNodes = HostValues.STANDARD.read(original);
            for (int edits = random.nextInt(6); edits > 0; edits--) {
                UnaryOperator<Object> edit = editAtRandom(tree);
                onSpans = edit.apply(onSpans);
                onMap = edit.apply(onMap);
                onNodes = edit.apply(onNodes);
            }
            assertThat(JACKSON.readTree((String) Payload.encode(onSpans, true)))
                    .as(text)
                    .isEqualTo(tree);
            for (Object result : List.of(Trees.edited(onMap), Nodes.edited(onNodes))) {
                JsonNode written = JACKSON.readTree(JACKSON.writeValueAsString(result));
                assertThat(written.equals(JsonPropertyTest::compareByValue, tree))
                        .as(text)
                        .isTrue();
            }
            assertThat(original).isEqualTo(JACKSON.readTree(text));
        }
    }

    /** Edits the tree, and gives the same edit for our values. */
    private UnaryOperator<Object> editAtRandom(ObjectNode root) throws IOException {
        List<Object> segments = new ArrayList<>();
        JsonNode parent = root;
        while (true) {
            boolean inArray = parent.isArray();
            int index = inArray ? random.nextInt(parent.size()) : 0;
            String name = json.pick(RandomJson.NAMES);
            segments.add(inArray ? index : new FieldName(name));
            JsonNode child = inArray ? parent.get(index) : parent.path(name);
            if ((child.isObject() || (child.isArray() && !child.isEmpty())) && random.nextInt(4) > 0) {
                parent = child;
                continue;
            }
            FieldPath path = new FieldPath(segments);
            if (random.nextBoolean()) {
                var _ = inArray ? ((ArrayNode) parent).remove(index) : ((ObjectNode) parent).remove(name);
                return path::remove;
            }
            String content = json.value(1);
            JsonNode node = JACKSON.readTree(content);
            var _ = inArray ? ((ArrayNode) parent).set(index, node) : ((ObjectNode) parent).replace(name, node);
            return value -> path.set(value, Json.parse(content));
        }
    }

    @Test
    void untouchedBytesAreIdentical() {
        FieldPath path = FieldPath.parse("outer.list[1].target");
        for (int round = 0; round < 3_000; round++) {
            String before = "\uFEFF {\"x\" : " + json.value(3) + " ,\n\"outer\":{ \"list\": [ " + json.value(2)
                    + " ,{\"y\":" + json.value(2) + ", \"target\": ";
            String after = " ,\"z\":" + json.value(2) + "} ] }, \"w\":" + json.value(3);
            Payload payload = Payload.ofBody((before + json.value(2) + after + ",\"gone\":1\n}\r\n").getBytes(UTF_8));
            Object edited = FieldPath.parse("gone").remove(path.set(Deferred.resolve(payload), "new"));
            edited = FieldPath.parse("added").set(edited, 1);
            assertThat((byte[]) payload.replacement(edited))
                    .asString(UTF_8)
                    .isEqualTo(before + "\"new\"" + after + ",\"added\":1\n}\r\n");
        }
    }

    @Test
    void writesAnyTextAsJacksonReadsIt() throws IOException {
        for (int round = 0; round < 5_000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(12), 0, json.pick(List.of(0x80, 0x900, 0x10000, 0x110000)))
                    .forEach(text::appendCodePoint);
            assertThat(JACKSON.readTree(Json.text(text.toString())).textValue()).isEqualTo(text.toString());
        }
    }

    @Test
    void numbersReadAndPrintAsJavaDoes() {
        for (int round = 0; round < 50_000; round++) {
            String written = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 1 + random.nextInt(12))
                    .toPlainString();
            double number = Double.parseDouble(written);
            assertThat(((Number) Json.parse(written)).doubleValue()).as(written).isEqualTo(number);
            assertThat(Json.text(number)).isEqualTo(com.fasterxml.jackson.core.io.NumberOutput.toString(number, true));
        }
    }

    @Test
    void aDropReachesEveryMemberOfTheName() {
        Object value = Json.parse("{\"pin\":1,\"user\":{\"pin\":2},\"p\\u0069n\":3,\"user\":{\"id\":4}}");
        Object dropped =
                FieldPath.parse("user.pin").remove(FieldPath.parse("pin").remove(value));
        assertThat(Json.text(dropped)).isEqualTo("{\"user\":{\"id\":4},\"user\":{\"id\":4}}");
    }

    @Test
    void refusesWhatIsPastItsLimitsQuickly() {
        assertThatThrownBy(() -> Json.parse("[".repeat(100_000))).hasMessageContaining("more than 1000 levels");
        assertThatThrownBy(() -> Json.parse("9".repeat(100_000))).hasMessageContaining("more than 1000 digits");
        assertThatThrownBy(() -> FieldType.INT64.convert(Json.parse("1e999999999")))
                .hasMessageContaining("exponent");
        Map<String, Object> cycle = new HashMap<>();
        cycle.put("self", cycle);
        assertThatThrownBy(() -> Json.text(HostValues.STANDARD.read(cycle))).hasMessageContaining("holds itself");
    }
}
