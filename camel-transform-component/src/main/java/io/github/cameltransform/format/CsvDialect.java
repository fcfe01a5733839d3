package io.github.cameltransform.format;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a CSV text is written. All its characters but the delimiter are ASCII.
 *
 * @param escape the quote itself, where a quote is only ever doubled
 * @param comment starts a line that is skipped
 * @param skipLines lines at the start, blank ones too, whatever they hold
 * @param skipRows rows after those, from the first that is not blank
 */
public record CsvDialect(
        char delimiter, char quote, char escape, @Nullable Character comment, int skipLines, int skipRows) {
    private static final List<Character> USUAL_DELIMITERS = List.of('\t', ';', ',', '|');

    /** Rows are bounded before they get here. */
    static final CsvFactory FACTORY = CsvFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    public static CsvDialect of(char delimiter) {
        return new CsvDialect(delimiter, '"', '"', null, 0, 0);
    }

    /** This dialect, for a file with that delimiter and so many lines above its content. */
    public CsvDialect with(char otherDelimiter, int linesAbove) {
        return new CsvDialect(otherDelimiter, quote, escape, comment, linesAbove, skipRows);
    }

    /** The character that a text spells: itself, or a tab as \t or tab. Null if it spells none that CSV can use. */
    public static @Nullable Character character(String text) {
        if (text.equals("\\t") || text.equalsIgnoreCase("tab")) {
            return '\t';
        }
        return text.length() == 1 && !text.equals("\n") && !text.equals("\r") ? text.charAt(0) : null;
    }

    /** For a row that came out as one field: a usual delimiter that it holds, as a message shows it. */
    public static @Nullable String delimiterIn(String field) {
        for (char usual : USUAL_DELIMITERS) {
            if (field.indexOf(usual) >= 0) {
                return usual == '\t' ? "tab" : "'" + usual + "'";
            }
        }
        return null;
    }

    /** Gives a row's fields, as a list of texts. */
    Block.Decoder decoder() {
        CsvSchema schema = schema();
        return (bytes, start, end) -> fields(schema, bytes, start, end, false);
    }

    CsvSchema schema() {
        CsvSchema plain = CsvSchema.emptySchema().withColumnSeparator(delimiter).withQuoteChar(quote);
        return escape == quote ? plain : plain.withEscapeChar(escape);
    }

    static List<String> fields(CsvSchema schema, byte[] bytes, int start, int end, boolean trims) {
        if (!(Values.textOrBytes(bytes, start, end) instanceof String row)) {
            throw new TransformException(ErrorCode.BAD_ROW, "the row is not UTF-8 text; save the file as UTF-8");
        }
        List<String> fields = new ArrayList<>(40);
        try (CsvParser parser = FACTORY.createParser(row.toCharArray())) {
            // Unlike configure, this reaches the part that reads.
            parser.overrideFormatFeatures(trims ? ~0 : 0, CsvParser.Feature.TRIM_SPACES.getMask());
            parser.setSchema(schema);
            parser.nextToken();
            for (String field = parser.nextTextValue(); field != null; field = parser.nextTextValue()) {
                fields.add(field);
            }
            if (parser.nextToken() == null) {
                return fields;
            }
        } catch (IOException malformed) {
            // Reported below: the library's message would quote the data.
        }
        long lines = row.lines().count();
        int closing = fields.isEmpty() ? row.indexOf(schema.getQuoteChar(), 1) : -1;
        String other = closing < 0 || closing + 1 == row.length()
                ? null
                : delimiterIn(row.substring(closing + 1, closing + 2));
        if (other != null) {
            throw new TransformException(
                    ErrorCode.BAD_ROW,
                    "a " + other
                            + " follows the first quoted field; if that divides the fields, give it as the --delimiter");
        }
        throw new TransformException(
                ErrorCode.BAD_ROW,
                "the quotes of field " + (fields.size() + 1) + " are not closed, or text follows them"
                        + (lines > 1 ? "; the row takes in " + lines + " lines" : ""));
    }
}
