package io.github.cameltransform.avro;

import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Schemas that allow more than a given one does. */
final class Unions {
    private static final Memo<Schema> MERGED = new Memo<>();
    private static final Memo<Schema> REPLACED = new Memo<>();
    private static final List<Schema.Type> WHOLE = List.of(Schema.Type.INT, Schema.Type.LONG);

    private Unions() {}

    static List<Schema> branches(@Nullable Schema schema) {
        return schema == null ? List.of() : schema.isUnion() ? schema.getTypes() : List.of(schema);
    }

    /** What the schema allows besides null, if that is one type. */
    static @Nullable Schema sole(Schema schema) {
        if (!schema.isUnion()) {
            return schema;
        }
        List<Schema> types = schema.getTypes();
        if (types.size() != 2) {
            return types.size() == 1 ? types.get(0) : null;
        }
        return isNull(types.get(0)) ? types.get(1) : isNull(types.get(1)) ? types.get(0) : null;
    }

    static boolean isNull(Schema schema) {
        return schema.getType() == Schema.Type.NULL;
    }

    static @Nullable Schema branchOf(@Nullable Schema schema, Schema.Type type) {
        if (schema == null || !schema.isUnion()) {
            return schema != null && schema.getType() == type ? schema : null;
        }
        for (Schema branch : schema.getTypes()) {
            if (branch.getType() == type) {
                return branch;
            }
        }
        return null;
    }

    static Schema optional(Schema schema) {
        return merge(schema, Schemas.NULL);
    }

    static Schema required(Schema schema) {
        return !schema.isUnion()
                ? schema
                : REPLACED.get(
                        () -> union(
                                schema,
                                schema.getTypes().stream()
                                        .filter(type -> !isNull(type))
                                        .toList()),
                        schema);
    }

    /** A schema in which an edited record, list or map stands in place of what it was. */
    static Schema replace(@Nullable Schema before, Schema edited) {
        if (before == null || !before.isUnion()) {
            return edited;
        }
        return REPLACED.get(
                () -> {
                    List<Schema> types = new ArrayList<>(before.getTypes());
                    int index = indexOf(types, branch -> branch.getFullName().equals(edited.getFullName()));
                    if (index >= 0) {
                        types.set(index, edited);
                    }
                    return index < 0 ? merge(before, edited) : union(before, types);
                },
                before,
                edited);
    }

    private static int indexOf(List<Schema> types, Predicate<Schema> test) {
        return IntStream.range(0, types.size())
                .filter(index -> test.test(types.get(index)))
                .findFirst()
                .orElse(-1);
    }

    /** A schema that holds exactly whatever fits either. It is the first one itself, if that does. */
    @SuppressWarnings("ReferenceEquality")
    static Schema merge(Schema first, Schema second) {
        return first == second
                ? first
                : MERGED.get(
                        () -> {
                            List<Schema> types = new ArrayList<>(branches(first));
                            branches(second).forEach(branch -> add(types, branch));
                            return union(first, types);
                        },
                        first,
                        second);
    }

    @SuppressWarnings("ReferenceEquality")
    private static Schema union(Schema before, List<Schema> types) {
        List<Schema> earlier = branches(before);
        if (earlier.size() == types.size()
                && IntStream.range(0, types.size()).allMatch(index -> earlier.get(index) == types.get(index))) {
            return before;
        }
        return types.size() == 1 ? types.get(0) : Schema.createUnion(types);
    }

    private static void add(List<Schema> types, Schema added) {
        int same = indexOf(types, branch -> branch.getFullName().equals(added.getFullName()));
        int index = same >= 0 ? same : indexOf(types, branch -> widerNumber(branch, added) != null);
        if (index >= 0) {
            types.set(index, wider(types.get(index), added));
        } else {
            types.add(isNull(added) ? 0 : types.size(), added);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private static Schema wider(Schema first, Schema second) {
        Schema number = widerNumber(first, second);
        TimeType firstTime = TimeType.of(first);
        TimeType secondTime = TimeType.of(second);
        if (number != null || first == second) {
            return requireNonNullElse(number, first);
        } else if (firstTime != null
                && secondTime != null
                && firstTime.kind == secondTime.kind
                && firstTime.unitNanos > 1
                && secondTime.unitNanos > 1) {
            // Not for nanoseconds, which reach only from 1677 to 2262.
            return firstTime.unitNanos <= secondTime.unitNanos ? first : second;
        }
        Schema wider = first.getType() != second.getType()
                ? null
                : switch (first.getType()) {
                    case ARRAY -> Schemas.holding(first, merge(first.getElementType(), second.getElementType()));
                    case MAP -> Schemas.holding(first, merge(first.getValueType(), second.getValueType()));
                    case RECORD ->
                        TypeNames.holdsItself(first) && TypeNames.holdsItself(second)
                                ? ifEqual(first, second)
                                : mergeRecords(first, second);
                    case ENUM, FIXED -> ifEqual(first, second);
                    case STRING -> first.getLogicalType() == null || first.equals(second) ? first : Schemas.STRING;
                    default -> Datums.logicalName(first).equals(Datums.logicalName(second)) ? first : null;
                };
        if (wider == null) {
            throw new TransformException(
                    ErrorCode.BAD_CONVERSION,
                    "one Avro schema cannot allow both " + Schemas.describe(first) + " and " + Schemas.describe(second)
                            + "; give this the same type everywhere");
        }
        return wider;
    }

    private static @Nullable Schema ifEqual(Schema first, Schema second) {
        return first.equals(second) ? first : null;
    }

    private static @Nullable Schema widerNumber(Schema first, Schema second) {
        if (holds(first, second) || holds(second, first)) {
            return holds(first, second) ? first : second;
        }
        int[] left = digits(first);
        int[] right = digits(second);
        return left == null || right == null
                ? null
                : Schemas.decimal(Math.max(left[0], right[0]), Math.max(left[1], right[1]));
    }

    /** Whether the first is a type of number that holds every number of the second. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean holds(Schema wide, Schema narrow) {
        if (wide.getType() == Schema.Type.DOUBLE) {
            return narrow == Schemas.SMALL_LONG
                    || narrow.getType() == Schema.Type.FLOAT
                    || (narrow.getType() == Schema.Type.INT && narrow.getLogicalType() == null);
        }
        int[] most = digits(wide);
        int[] needed = digits(narrow);
        return most != null
                && needed != null
                && most[0] >= needed[0]
                && most[1] >= needed[1]
                && (wide.getLogicalType() != null || narrow.getLogicalType() == null);
    }

    /** The digits before and after the point of an exact number. */
    @SuppressWarnings("ReferenceEquality")
    private static int @Nullable [] digits(Schema schema) {
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            return new int[] {decimal.getPrecision() - decimal.getScale(), decimal.getScale()};
        } else if (schema.getLogicalType() != null || !WHOLE.contains(schema.getType())) {
            return null;
        }
        return new int[] {schema.getType() == Schema.Type.INT ? 10 : schema == Schemas.SMALL_LONG ? 16 : 19, 0};
    }

    @SuppressWarnings("ReferenceEquality")
    private static Schema mergeRecords(Schema first, Schema second) {
        List<Schema.Field> fields = new ArrayList<>();
        boolean changed = false;
        for (Schema.Field field : first.getFields()) {
            Schema.Field other = second.getField(field.name());
            try {
                Schema merged = merge(field.schema(), other == null ? Schemas.NULL : other.schema());
                changed |= merged != field.schema();
                fields.add(Schemas.field(field.name(), merged, field));
            } catch (TransformException failure) {
                throw failure.within(field.name());
            }
        }
        for (Schema.Field field : second.getFields()) {
            if (first.getField(field.name()) == null) {
                changed = true;
                fields.add(Schemas.field(field.name(), optional(field.schema()), field));
            }
        }
        return changed ? Schemas.record(first, fields) : first;
    }
}
