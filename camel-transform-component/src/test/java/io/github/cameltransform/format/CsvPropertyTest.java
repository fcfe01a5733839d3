package io.github.cameltransform.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.Header;
import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.Row;
import io.github.cameltransform.record.Struct;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the writer writes, the reader reads back, however the bytes arrive. */
class CsvPropertyTest {
    private static final List<String> PIECES =
            List.of("a", "\"", "\"\"", ",", ";", "§", "\n", "\r", "\r\n", " ", "#", "\\", "é", "🙂", "0123456789");

    @ParameterizedTest
    @ValueSource(chars = {',', ';', '\t', '§'})
    void rowsSurviveTheRoundTrip(char delimiter) throws Exception {
        Random random = new Random(delimiter);
        for (int round = 0; round < 300; round++) {
            Header header = Header.of(List.of("one", "two", "three").subList(0, 1 + random.nextInt(3)));
            List<Struct> rows = Stream.<Struct>generate(() -> Row.of(
                            header,
                            Stream.generate(() -> text(random))
                                    .limit(header.size())
                                    .toList()))
                    .limit(1 + random.nextInt(5))
                    .toList();
            CsvWriter writer = new CsvWriter(delimiter);
            JsonWriter lines = new JsonWriter(64);
            rows.forEach(row -> writer.write(LineFormat.VALUE.read(row, null), LineFormat.VALUE, lines, () -> {}));

            List<Object> read = new ArrayList<>();
            InputException fault = BlockReader.ofCsvWithHeader(
                            dripping(lines.toString(), random), CsvDialect.of(delimiter), true)
                    .visit(row -> read.add(Deferred.resolve(row)));

            assertThat(fault).isNull();
            assertThat(read).as(lines.toString()).isEqualTo(rows);
        }
    }

    /** The reader finds the ends of rows, and the library their fields. They must agree on all that the library accepts. */
    @ParameterizedTest
    @ValueSource(chars = {'"', '\\'})
    void rowsEndWhereTheLibraryEndsThem(char escape) throws Exception {
        Random random = new Random(escape);
        CsvDialect dialect = new CsvDialect(',', '"', escape, null, 0, 0);
        CsvMapper library = new CsvMapper();
        int compared = 0;
        for (int round = 0; round < 20_000; round++) {
            String text = "x"
                    + Stream.generate(() -> List.of("a", "\"", ",", "\nx", "\r\nx", "\\", "\" ")
                                    .get(random.nextInt(7)))
                            .limit(random.nextInt(12))
                            .collect(Collectors.joining());
            List<List<String>> expected;
            try {
                expected = library.readerForListOf(String.class)
                        .with(dialect.schema())
                        .with(CsvParser.Feature.WRAP_AS_ARRAY)
                        .<List<String>>readValues(text)
                        .readAll();
            } catch (IOException malformed) {
                continue;
            }
            List<Object> read = new ArrayList<>();
            BlockReader.ofCsv(dripping(text, random), dialect).visit(row -> read.add(Deferred.resolve(row)));
            assertThat(read).as(text).isEqualTo(expected);
            compared++;
        }
        assertThat(compared).isGreaterThan(5000);
    }

    private static String text(Random random) {
        return random.nextInt(5) == 0
                ? ""
                : "x"
                        + Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size())))
                                .limit(random.nextInt(6))
                                .collect(Collectors.joining());
    }

    private static InputStream dripping(String text, Random random) {
        return new ByteArrayInputStream(text.getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                return super.read(buffer, offset, Math.min(length, 1 + random.nextInt(9)));
            }
        };
    }
}
