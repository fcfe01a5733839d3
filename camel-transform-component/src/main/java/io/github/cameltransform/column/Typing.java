package io.github.cameltransform.column;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.format.CsvDialect;
import io.github.cameltransform.format.RowFormat;
import io.github.cameltransform.record.BrokenJson;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.Header;
import io.github.cameltransform.record.Row;
import io.github.cameltransform.record.Struct;
import io.github.cameltransform.record.TransformException;
import io.github.cameltransform.record.TransformRecord;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.step.RowScripts;
import io.github.cameltransform.step.Step;
import io.github.cameltransform.step.StepContext;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns step: one row in, and its typed columns out. */
public final class Typing implements Step {
    private static final Object[] NOTHING_NAMED = {};

    /** Documents give computed columns an index that no row reaches. */
    private static final int FAR_INDEX = 1000;

    private final @Nullable RowFormat rows;
    private final @Nullable Flattening flattening;
    private final Column[] columns;
    private final Header named;
    private final Header output;

    /** Places among the columns, by what is done with them. */
    private final int[] read;

    private final int[] scripted;
    private final int[] catching;
    private final int[] primary;
    private final int[] timed;
    private final int[] written;

    private final List<RowScripts.Script> scripts;
    private final boolean takesLists;
    private final boolean needsSeveralFields;
    private final boolean catchesAll;
    private final boolean catchesRejects;

    Typing(Columns.Settings settings, @Nullable RowFormat rows, @Nullable Flattening flattening, StepContext context) {
        this.rows = rows;
        this.flattening = flattening;
        boolean isJson = rows != null && rows.csv() == null;
        Map<String, Integer> names = new LinkedHashMap<>();
        columns = columns(settings, names, !isJson, context.after(this::flattened));
        named = Header.of(List.copyOf(names.keySet()));
        read = where(column -> !column.hasScript() && !column.catches());
        scripted = where(Column::hasScript);
        catching = where(Column::catches);
        primary = where(column -> column.spec().primary());
        timed = where(column -> column.rule().type.holdsTimes());
        written = where(column -> !column.spec().suppress());
        output = Header.of(
                IntStream.of(written).mapToObj(place -> columns[place].name()).toList());
        catchesAll = where(column -> column.catches() && column.spec().catchAll()).length > 0;
        catchesRejects = where(column -> column.catches() && column.spec().catchRejects()).length > 0;
        takesLists = !isJson && where(column -> column.lookup().index >= 0).length > 0;
        needsSeveralFields = where(column -> column.lookup().index > 0 && column.lookup().index < FAR_INDEX).length > 0;
        if (rows != null && !isJson && !takesLists && columns.length > 0) {
            context.fault(settings.place()
                    .fault("missing-option", "no column says which CSV field it reads")
                    .withHint("give each a source with from_input_index"));
        }
        if (isJson && read.length > 0 && IntStream.of(read).allMatch(place -> columns[place].lookup().index >= 0)) {
            context.fault(settings.place()
                    .fault("bad-option", "the columns read CSV fields, but the rows are JSON")
                    .withHint("make the type csv"));
        }
        Map<String, RowScripts.Kind> kinds = new LinkedHashMap<>();
        Stream.of(columns)
                .forEach(column -> kinds.put(column.name(), column.rule().type.inScripts()));
        scripts = context.rowScripts(
                kinds,
                IntStream.of(scripted)
                        .mapToObj(place -> requireNonNull(columns[place].spec().script()))
                        .toList());
    }

    private static Column[] columns(
            Columns.Settings settings, Map<String, Integer> names, boolean byPosition, StepContext context) {
        Map<String, Column> columns = new LinkedHashMap<>();
        for (ColumnSpec column : settings.outputColumns()) {
            Datatype datatype = column.datatype();
            if (datatype == null) {
                continue;
            }
            StepContext own = context.within(column.name().isFaulty() ? "a column" : "column " + column.name(), null);
            // Even that of an ignored column, whose field then stays out of a catch_all.
            Lookup lookup = new Lookup(column, datatype, names, byPosition, own);
            if (!datatype.ignore()
                    && columns.put(
                                    column.name().text(),
                                    Column.of(column, datatype, lookup, settings.nullValues(), own))
                            != null) {
                context.fault(column.name().fault("repeated-key", "there are two columns called " + column.name()));
            }
        }
        return columns.values().toArray(Column[]::new);
    }

    /** The record as the columns' names see it; null for a row that has no names. */
    private @Nullable TransformRecord flattened(TransformRecord record) {
        return record.value() instanceof Struct row
                ? record.withValue(flattening == null ? row : flattening.apply(row))
                : null;
    }

    private int[] where(Predicate<Column> test) {
        return IntStream.range(0, columns.length)
                .filter(place -> test.test(columns[place]))
                .toArray();
    }

    /** How messages hold the rows, which an engine must cut out for this step. Null, if each value is one row. */
    public @Nullable RowFormat rows() {
        return rows;
    }

    @Override
    public TransformRecord apply(TransformRecord record) {
        Object value = record.value();
        if (value == null && rows == null) {
            return record;
        }
        List<?> fields = fields(value);
        Struct row = value instanceof Struct struct ? flattening == null ? struct : flattening.apply(struct) : null;
        @Nullable Object[] picked = row == null ? NOTHING_NAMED : row.pick(named);
        Map<String, ?> unnamed = catchesAll && row != null ? row.storedMembersBut(named) : Map.of();
        Map<String, String> rejects = catchesRejects ? new LinkedHashMap<>() : Map.of();

        @Nullable Object[] values = new Object[columns.length];
        for (int place : read) {
            Column column = columns[place];
            Object found = column.lookup().find(fields, row, picked);
            try {
                values[place] = column.rule().read(found);
            } catch (TransformException misfit) {
                reject(column, found, misfit, rejects);
            }
        }
        fillCatching(values, unnamed, rejects);
        runScripts(values, unnamed, rejects);
        return record.withValue(finish(values));
    }

    /** The fields by their index. */
    private List<?> fields(@Nullable Object value) {
        if (value instanceof Struct) {
            return takesLists && value instanceof Row row ? row.fields() : List.of();
        }
        if (!takesLists || !(value instanceof List<?> list)) {
            BrokenJson.refuse(value);
            throw new TransformException(
                    ErrorCode.NOT_STRUCTURED,
                    "the row is " + Values.describe(value) + ", not an object"
                            + (rows == null && value instanceof String ? "; for CSV, give the step format: csv" : ""));
        }
        // Or the whole line might pass as the first column.
        String other = needsSeveralFields && list.size() == 1 ? CsvDialect.delimiterIn(Values.text(list.get(0))) : null;
        if (other != null) {
            throw new TransformException(
                    ErrorCode.BAD_ROW,
                    "the row is one field with a " + other
                            + " in it; if that divides the fields, give it as the --delimiter");
        }
        return list;
    }

    private void runScripts(@Nullable Object[] values, Map<String, ?> unnamed, Map<String, String> rejects) {
        for (int index = 0; index < scripted.length; index++) {
            Column column = columns[scripted[index]];
            Object result;
            try {
                result = scripts.get(index).run(values);
            } catch (TransformException failure) {
                throw failure.writing(column.name());
            }
            try {
                values[scripted[index]] = column.rule().fit(result);
            } catch (TransformException misfit) {
                reject(column, result, misfit, rejects);
                fillCatching(values, unnamed, rejects);
            }
        }
    }

    private void reject(
            Column column, @Nullable Object stored, TransformException misfit, Map<String, String> rejects) {
        if (!catchesRejects || column.spec().primary()) {
            throw misfit.writing(column.name());
        }
        rejects.put(column.name(), PlainType.text(stored));
    }

    private void fillCatching(@Nullable Object[] values, Map<String, ?> unnamed, Map<String, String> rejects) {
        for (int place : catching) {
            try {
                values[place] = columns[place].caught(unnamed, rejects);
            } catch (TransformException misfit) {
                throw misfit.writing(columns[place].name());
            }
        }
    }

    private Row finish(@Nullable Object[] values) {
        for (int place : primary) {
            if (values[place] == null) {
                throw new TransformException(ErrorCode.NULL_REQUIRED, "the primary column has no value")
                        .writing(columns[place].name());
            }
        }
        for (int place : timed) {
            values[place] = columns[place].rule().cut(values[place]);
        }
        if (written.length == values.length) {
            return Row.of(output, Arrays.asList(values));
        }
        @Nullable Object[] kept = new Object[written.length];
        for (int index = 0; index < kept.length; index++) {
            kept[index] = values[written[index]];
        }
        return Row.of(output, Arrays.asList(kept));
    }
}
