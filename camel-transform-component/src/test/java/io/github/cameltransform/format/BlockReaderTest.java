package io.github.cameltransform.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BlockReaderTest {
    private final Random random = new Random(7);

    /** Each record as "line text", and then the reader's failure if it has one. */
    private static List<String> read(BlockReader reader) {
        List<String> found = new ArrayList<>();
        Block block = new Block();
        try {
            while (reader.fill(block)) {
                for (int index = 0; index < block.count(); index++) {
                    found.add(block.line(index) + " " + new String(block.raw(index), UTF_8));
                }
            }
        } catch (InputException failure) {
            found.add(failure.line() + " ! " + failure.getMessage());
        }
        return found;
    }

    private static InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"lines", "sequence", "array"})
    void recordsAndLinesSurviveEveryBlockBoundary(String layout) {
        boolean array = layout.equals("array");
        StringBuilder text = new StringBuilder(array ? "\uFEFF[" : "\uFEFF");
        List<String> expected = new ArrayList<>();
        int line = 1;
        for (int index = 0; index < 100_000; index++) {
            String record = switch (index == 500 ? -1 : random.nextInt(4)) {
                case -1 -> "\"" + "long ".repeat(200_000) + "\"";
                case 0 -> String.valueOf(random.nextDouble() * 1e12);
                case 1 -> "false";
                default -> "{\"t\":\"" + "🚀\\u00e9".repeat(random.nextInt(20)) + "\",\"l\":[null,true]}";
            };
            expected.add(line + " " + record);
            int breaks = 1 + random.nextInt(2);
            text.append(record).append(array && index < 99_999 ? "," : "").append("\r\n".repeat(breaks));
            line += breaks;
        }
        InputStream trickle = new ByteArrayInputStream((text + (array ? "]" : "")).getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                return super.read(buffer, offset, Math.min(length, 1 + random.nextInt(500)));
            }
        };
        assertThat(read(layout.equals("lines") ? BlockReader.ofLines(trickle) : BlockReader.ofDocument(trickle)))
                .isEqualTo(expected);
    }

    @Test
    void aSequenceGoesOnAfterABrokenObject() {
        assertThat(read(BlockReader.ofDocument(stream("{\"a\":1}{\"a\":\n  oops}\n{\"a\":3}"))))
                .containsExactly("1 {\"a\":1}", "1 {\"a\":\n  oops}", "3 {\"a\":3}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            [1,|2,       ~ 2 ! broken JSON: the file ends before its array does
            [1,|2,|{x}]  ~ 3 ! broken JSON: expected a member name in double quotes
            [1,|2,]      ~ 2 ! broken JSON: expected a value
            [1,|2 3]     ~ 2 ! broken JSON: expected a comma or ]
            [1,|2]|[3]   ~ 3 ! more text follows the top-level array; for an array a line, give --input-format jsonl
            """)
    void aBrokenArrayEndsTheInputAfterItsGoodElements(String text, String failure) {
        assertThat(read(BlockReader.ofDocument(stream(text.replace('|', '\n')))))
                .containsExactly("1 1", "2 2", failure);
    }

    @Test
    void refusesUtf16AndHugeRecords() {
        assertThat(read(BlockReader.ofLines(new ByteArrayInputStream("{}".getBytes(StandardCharsets.UTF_16)))))
                .singleElement()
                .asString()
                .contains("UTF-16");
        assertThat(read(BlockReader.ofLines(stream("1\n" + "x".repeat(65 << 20)))))
                .containsExactly("1 1", "2 ! a record is larger than 64 MiB");
    }

    @Test
    void elementsOfABrokenRecordDoNotBecomeRecords() {
        String broken = "{\"items\":[\n{\"sku\":\"]\"},,\n{\"sku\":2}\n]}";
        assertThat(read(BlockReader.ofDocument(stream(broken + "\n{\"id\":2}"))))
                .containsExactly("1 " + broken, "5 {\"id\":2}");
    }
}
