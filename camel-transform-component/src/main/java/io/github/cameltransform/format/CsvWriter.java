package io.github.cameltransform.format;

import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.Header;
import io.github.cameltransform.record.Json;
import io.github.cameltransform.record.JsonWriter;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes records as CSV under one header, which the first record decides. */
public final class CsvWriter implements RecordWriter {
    private static final FieldName VALUE = FieldName.constant("value");

    /** What a spreadsheet would compute. The full-width signs are those of Japanese keyboards. */
    private static final String FORMULA_SIGNS = "=+-@\uFF1D\uFF0B\uFF0D\uFF20";

    private static final Pattern HARMLESS = Pattern.compile("-(\\d++(\\.\\d++)?([eE][-+]?\\d++)?)?");

    private final CsvSchema schema;
    private volatile @Nullable Header header;

    public CsvWriter(char delimiter) {
        schema = CsvDialect.of(delimiter).schema();
    }

    @Override
    public void write(TransformRecord record, LineFormat format, JsonWriter lines, Runnable turn) {
        if (header == null) {
            turn.run();
        }
        Struct members = format == LineFormat.ENVELOPE ? Envelopes.of(record) : Struct.from(record.storedValue());
        Struct row = members != null ? members : Struct.empty().with(VALUE, record.storedValue());
        Header known = header;
        if (known != null) {
            append(encode(cells(row, known)), lines);
            return;
        }
        List<String> names = List.copyOf(row.storedMembers().keySet());
        if (names.isEmpty()) {
            throw new TransformException(
                    ErrorCode.NOT_STRUCTURED, "the first record has no fields to make a CSV header of");
        }
        Header first = Header.ofAnyCase(names);
        byte[] cells = encode(cells(row, first));
        append(encode(names.stream().map(CsvWriter::asText).toList()), lines);
        append(cells, lines);
        header = first;
    }

    private static void append(byte[] row, JsonWriter lines) {
        lines.copy(row, 0, row.length);
    }

    private static List<String> cells(Struct row, Header header) {
        String[] cells = new String[header.size()];
        Arrays.fill(cells, "");
        Map<String, ?> members = row.storedMembers();
        int next = 0;
        for (Map.Entry<String, ?> member : members.entrySet()) {
            int index = next < cells.length && header.name(next).equals(member.getKey())
                    ? next
                    : header.indexOf(member.getKey());
            next = index + 1;
            if (index < 0) {
                // A step that sets a field in some records only gives those its own spelling.
                int other = header.find(new FieldName(member.getKey()));
                index = other < 0 || members.containsKey(header.name(other)) || !cells[other].isEmpty() ? -1 : other;
            }
            Object value = Deferred.resolve(member.getValue());
            if (index >= 0) {
                cells[index] = cell(value);
            } else if (value != null) {
                throw new TransformException(
                                ErrorCode.NAME_CLASH,
                                "the CSV header, made from the first record, has no such column; a columns step gives all records the same")
                        .writing(member.getKey());
            }
        }
        return Arrays.asList(cells);
    }

    private static String cell(@Nullable Object value) {
        if (value instanceof Number) {
            return Json.text(value);
        }
        return asText(value instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : Values.text(value));
    }

    /** With an apostrophe in front, if a spreadsheet could take it for a formula. */
    private static String asText(String text) {
        int first = 0;
        while (first < text.length() && text.charAt(first) <= ' ') {
            first++;
        }
        boolean formula = text.startsWith("\t")
                || text.startsWith("\r")
                || (first < text.length()
                        && FORMULA_SIGNS.indexOf(text.charAt(first)) >= 0
                        && !HARMLESS.matcher(text).matches());
        return formula ? "'" + text : text;
    }

    private byte[] encode(List<String> cells) {
        ByteArrayOutputStream row = new ByteArrayOutputStream(512);
        try (CsvGenerator generator = CsvDialect.FACTORY.createGenerator(row)) {
            generator.setSchema(schema);
            generator.enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING);

            generator.writeStartArray();
            boolean blank = cells.get(0).isBlank() && cells.stream().allMatch(String::isBlank);
            for (String cell : cells) {
                // The library overlooks a lone CR, and a line of nothing would be skipped by whoever reads it.
                generator.configure(CsvGenerator.Feature.ALWAYS_QUOTE_STRINGS, cell.indexOf('\r') >= 0 || blank);
                generator.writeString(cell);
            }
            generator.writeEndArray();
        } catch (IOException notUnicode) {
            throw new TransformException(
                    ErrorCode.BAD_CONVERSION, "a text holds half of a character, which CSV cannot carry");
        }
        return row.toByteArray();
    }
}
