package io.github.cameltransform.column;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.FieldName;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.WallClock;
import io.github.cameltransform.step.StepContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where in a row one column finds its value. */
final class Lookup {
    private static final int NOWHERE = -1;

    /** What a column that ClickHouse SQL fills gives as its field. */
    private static final String FROM_SQL = "sql_transform";

    /** A CSV field, or a negative number. */
    final int index;

    /** A place among the named fields, or a negative number. */
    private final int slot;

    /** The steps of each pointer. */
    private final List<List<Token>> pointers = new ArrayList<>();

    private final boolean now;

    /** One step of a pointer: a member's name, which may also be an element's index. */
    private record Token(FieldName name, int index) {}

    /**
     * Reads a column's source.
     *
     * @param named gets the top-level fields that the column names, each with its place among them
     * @param byPosition whether the older spelling of an index counts
     */
    Lookup(ColumnSpec column, Datatype datatype, Map<String, Integer> named, boolean byPosition, StepContext context) {
        ColumnSpec.Source source = source(column, datatype, context);
        Integer position = source != null ? source.fromInputIndex() : byPosition ? column.position() : null;
        index = requireNonNullElse(position, NOWHERE);
        SourceText field = source == null ? column.name() : source.fromInputField();
        boolean hasField = field != null
                && !datatype.catchAll()
                && !datatype.catchRejects()
                && (source == null || (Columns.isSet(field) && !field.text().equals(FROM_SQL)));
        int place = hasField ? name(requireNonNull(field).text(), named) : NOWHERE;
        slot = source == null && datatype.virtual() ? NOWHERE : place;
        SourceText automatic = source == null ? null : source.fromAutomaticValue();
        now = Columns.isSet(automatic);
        if (automatic != null && now && !automatic.text().equals("current_time")) {
            context.fault(automatic
                    .fault("unsupported", "the automatic value " + automatic + " is not implemented")
                    .withHint("only current_time is"));
        }
        for (SourceText pointer : source == null ? List.<SourceText>of() : source.fromJsonPointers()) {
            List<Token> tokens = tokens(pointer, context);
            pointers.add(tokens);
            if (tokens.size() == 1) {
                name(tokens.get(0).name.text(), named);
            }
        }
    }

    private static int name(String field, Map<String, Integer> named) {
        Integer earlier = named.putIfAbsent(field, named.size());
        return earlier != null ? earlier : named.size() - 1;
    }

    private static ColumnSpec.@Nullable Source source(ColumnSpec column, Datatype datatype, StepContext context) {
        List<ColumnSpec.Source> given = Stream.of(datatype.source(), column.source())
                .filter(Objects::nonNull)
                .filter(source -> source.kinds() > 0)
                .toList();
        if (given.stream().mapToLong(ColumnSpec.Source::kinds).sum() > 1) {
            context.fault(given.get(0)
                    .place()
                    .fault("bad-option", "the column has several sources")
                    .withHint("keep one"));
        }
        return given.isEmpty() ? null : given.get(0);
    }

    private static List<Token> tokens(SourceText pointer, StepContext context) {
        List<Token> tokens = new ArrayList<>();
        try {
            for (JsonPointer rest = JsonPointer.compile(pointer.text()); !rest.matches(); rest = rest.tail()) {
                tokens.add(new Token(FieldName.constant(rest.getMatchingProperty()), rest.getMatchingIndex()));
            }
        } catch (IllegalArgumentException malformed) {
            context.fault(
                    pointer.fault("bad-path", "a JSON pointer starts with /").withHint("such as /request/ip"));
        }
        return tokens;
    }

    /**
     * The stored value, or null.
     *
     * @param row null for a row that has no names
     * @param picked its named fields
     */
    @Nullable
    Object find(List<?> fields, @Nullable Struct row, @Nullable Object[] picked) {
        if (index >= 0) {
            return index < fields.size() ? fields.get(index) : null;
        }
        if (now) {
            return WallClock.now();
        }
        if (row == null) {
            return null;
        }
        if (slot >= 0) {
            return picked[slot] == Struct.MISSING ? null : picked[slot];
        }
        for (List<Token> pointer : pointers) {
            Object found = follow(pointer, row);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private static @Nullable Object follow(List<Token> pointer, Struct row) {
        Object value = row;
        for (Token token : pointer) {
            value = value instanceof Struct struct
                    ? struct.member(token.name)
                    : value instanceof List<?> list && token.index >= 0 && token.index < list.size()
                            ? list.get(token.index)
                            : null;
        }
        return value;
    }
}
