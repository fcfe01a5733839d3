package io.github.cameltransform.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackerTest {
    private static final List<Object> LEAVES = List.of(
            "",
            "é\ud800\"",
            true,
            false,
            (byte) -1,
            (short) 300,
            7,
            Long.MIN_VALUE,
            BigInteger.TEN.pow(30),
            2.2f,
            -0.0,
            1e300,
            new BigDecimal("19.90"),
            new BigDecimal("1E+3"),
            Instant.ofEpochSecond(1, 2),
            LocalDate.of(2030, 1, 2),
            LocalTime.of(3, 4),
            LocalDateTime.of(2030, 1, 2, 3, 4),
            new byte[] {-1, 0},
            Json.parse("1.10"));

    private static Object random(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 2 : 6)) {
            case 0 -> LEAVES.get(random.nextInt(LEAVES.size()));
            case 1 -> random.nextBoolean() ? null : Json.parse("{ \"a\" : [ 1.50 ], \"a\" : 2 }");
            case 2 ->
                StoredList.of(Stream.generate(() -> random(random, depth - 1))
                        .limit(random.nextInt(4))
                        .toList());
            case 3 -> StoredList.with((List<?>) Json.parse("[ 1 ,  2 ]"), 1, random(random, depth - 1));
            case 4 -> Struct.of(Collections.singletonMap("n\udc00", random(random, depth - 1)));
            default ->
                ((Struct) Json.parse("{\"a\":  1, \"b\": 2 ,\"c\":3}"))
                        .with(new FieldName("b"), random(random, depth - 1))
                        .without(new FieldName("a"))
                        .with(new FieldName("d"), random(random, depth - 1));
        };
    }

    private static String types(Object stored) {
        Object value = Deferred.resolve(stored);
        Collection<?> inner =
                value instanceof Struct struct ? struct.values() : value instanceof List<?> list ? list : null;
        return inner != null
                ? inner.stream().map(PackerTest::types).toList().toString()
                : value == null ? "null" : value.getClass().getName();
    }

    private static String written(Object stored) {
        JsonWriter writer = new JsonWriter(16);
        writer.value(stored);
        return writer.toString();
    }

    @Test
    void aValueComesBackWithItsTypesAndItsBytes() {
        Random random = new Random(10);
        for (int round = 0; round < 5000; round++) {
            Object value = random(random, 4);
            long number = random.nextLong() >> random.nextInt(64);

            Unpacker content =
                    new Unpacker(new Packer(1).value(value, null).number(number).toBytes());
            Object back = content.value(Struct::empty);

            assertThat(written(back)).isEqualTo(written(value));
            assertThat(types(back)).isEqualTo(types(value));
            assertThat(content.number()).isEqualTo(number);
        }
    }

    @Test
    void ofAnObjectThatBothSidesHaveOnlyTheEditsAreWritten() {
        Struct origin = (Struct) Json.parse("{\"long\":\"" + "x".repeat(1000) + "\"}");
        Struct edited = origin.with(new FieldName("n"), 1);

        byte[] packed = new Packer(1).value(edited, origin).toBytes();

        assertThat(packed).hasSizeLessThan(20);
        assertThat(written(new Unpacker(packed).value(() -> origin))).isEqualTo(written(edited));
    }
}
