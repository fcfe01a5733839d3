package io.github.cameltransform.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Header;
import io.github.cameltransform.record.Row;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The first row of a CSV file, which names the fields of all others. */
final class CsvHeader implements Block.Decoder {
    private static final Pattern OUTER_SPACE = Pattern.compile("^[\\h\\v]++|(?<![\\h\\v])[\\h\\v]++$");
    private static final String TITLE = "; if that line is a title, give --skip-lines";

    private final CsvSchema schema;
    private final boolean delimiterIsChosen;

    /** Set before any row is handed out. A field without a name must stay empty. */
    private List<String> names = List.of();

    private Header named = Header.of(List.of());

    /** Whether the file has a space after each delimiter, as its header shows. */
    private boolean spaced;

    private long line;
    private boolean checked;

    CsvHeader(CsvDialect dialect, boolean delimiterIsChosen) {
        schema = dialect.schema();
        this.delimiterIsChosen = delimiterIsChosen;
    }

    /** Whether this row is the header. */
    boolean takes(byte[] bytes, int start, int end, long rowLine) throws InputException {
        if (line == 0) {
            line = rowLine;
            read(bytes, start, end);
            return true;
        }
        if (!checked) {
            checked = true;
            refuseTitle(bytes, start, end);
        }
        return false;
    }

    private void read(byte[] bytes, int start, int end) throws InputException {
        try {
            names = CsvDialect.fields(schema, bytes, start, end, true).stream()
                    .map(name -> OUTER_SPACE.matcher(name).replaceAll(""))
                    .toList();
            spaced = names.size() > 1
                    && new String(bytes, start, end - start, UTF_8)
                                    .split(Pattern.quote(schema.getColumnSeparator() + " "), -1)
                                    .length
                            == names.size();
        } catch (TransformException malformed) {
            throw new InputException(line, "the header cannot be read: " + malformed.reason());
        }
        String other = names.size() > 1 || delimiterIsChosen ? null : CsvDialect.delimiterIn(names.get(0));
        if (other != null) {
            throw new InputException(
                    line,
                    "the header is one name with a " + other + " in it; if that divides the fields, give --delimiter "
                            + other + TITLE);
        }
        Set<String> distinct = new LinkedHashSet<>();
        for (String name : names) {
            if (!name.isEmpty() && !distinct.add(name)) {
                throw new InputException(
                        line,
                        "fields " + (names.indexOf(name) + 1) + " and " + (names.lastIndexOf(name) + 1)
                                + " of the header have the same name");
            }
        }
        named = Header.ofAnyCase(List.copyOf(distinct));
    }

    /** Under a title every row would fail, each with a message of its own. */
    private void refuseTitle(byte[] bytes, int start, int end) throws InputException {
        try {
            List<String> fields = CsvDialect.fields(schema, bytes, start, end, spaced);
            if (named.size() <= 1
                    && fields.stream().filter(field -> !field.isBlank()).count() > named.size()) {
                throw new InputException(
                        line,
                        "the header has " + Values.count(named.size(), "name") + ", but the next row has "
                                + fields.size() + " fields" + TITLE);
            }
            boolean single = names.size() == 1 && fields.size() == 1 && !delimiterIsChosen && bytes[start] != '"';
            String other = single ? CsvDialect.delimiterIn(fields.get(0)) : null;
            if (other != null) {
                throw new InputException(
                        line,
                        "the header has 1 name, and the next row has a " + other
                                + " in it; say with --delimiter what divides the fields" + TITLE);
            }
        } catch (TransformException malformed) {
            // It fails in its turn, as any row does.
        }
    }

    @Override
    public Row decode(byte[] bytes, int start, int end) {
        List<String> fields = CsvDialect.fields(schema, bytes, start, end, spaced);
        if (fields.size() == names.size() && names.size() == named.size()) {
            return Row.of(named, fields);
        }
        List<String> values = new ArrayList<>(named.size());
        for (int index = 0; index < fields.size(); index++) {
            if (index < names.size() && !names.get(index).isEmpty()) {
                values.add(fields.get(index));
            } else if (!fields.get(index).isBlank()) {
                throw misfit((index < names.size()
                                ? "field " + (index + 1) + " has a value, but no name in the header on line " + line
                                : counts(fields))
                        + TITLE);
            }
        }
        if (values.size() < named.size()) {
            throw misfit(counts(fields));
        }
        return Row.of(named, values);
    }

    private String counts(List<String> fields) {
        return "the row has " + Values.count(fields.size(), "field") + ", but the header on line " + line + " has "
                + names.size();
    }

    private static TransformException misfit(String reason) {
        return new TransformException(ErrorCode.BAD_ROW, reason);
    }
}
