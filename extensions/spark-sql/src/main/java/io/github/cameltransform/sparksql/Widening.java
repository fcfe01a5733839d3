package io.github.cameltransform.sparksql;

import io.github.cameltransform.record.Struct;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings values of several types to the one that holds them all. */
final class Widening {
    private Widening() {}

    static @Nullable SqlType common(SqlType left, SqlType right) {
        Kind kind = left.kind().widen(right.kind());
        if (kind == null) {
            return null;
        } else if (left.kind() == Kind.VOID || right.kind() == Kind.VOID) {
            return left.kind() == Kind.VOID ? right : left;
        }
        return switch (kind) {
            case DECIMAL -> commonDecimal(left.asDecimal(), right.asDecimal());
            case YEAR_MONTH, DAY_TIME ->
                SqlType.sized(kind, Math.min(left.size(), right.size()), Math.max(left.scale(), right.scale()));
            case ARRAY, MAP, STRUCT ->
                left.parts().isEmpty() || right.parts().isEmpty() ? SqlType.OBJECT : commonParts(left, right);
            default -> SqlType.plain(kind);
        };
    }

    private static SqlType commonDecimal(SqlType left, SqlType right) {
        int whole = Math.max(left.size() - left.scale(), right.size() - right.scale());
        // The digits before the point are the ones to keep.
        int scale = Math.max(0, Math.min(Math.max(left.scale(), right.scale()), Decimal.MAX_DIGITS - whole));
        return SqlType.sized(Kind.DECIMAL, whole + scale, scale);
    }

    private static @Nullable SqlType commonParts(SqlType left, SqlType right) {
        if (left.parts().size() != right.parts().size()
                || !left.names().toString().equalsIgnoreCase(right.names().toString())) {
            return null;
        }
        List<SqlType> parts = new ArrayList<>();
        for (int index = 0; index < left.parts().size(); index++) {
            SqlType part = common(left.parts().get(index), right.parts().get(index));
            if (part == null) {
                return null;
            }
            parts.add(part);
        }
        return new SqlType(left.kind(), 0, 0, left.names(), parts);
    }

    /** Like {@link #common}, but types that do not mix fail. */
    static SqlType both(SqlType left, SqlType right) {
        SqlType common = common(left, right);
        if (common == null) {
            throw Failures.wrongType(left + " and " + right + " do not mix");
        }
        return common;
    }

    static SqlType typeOf(List<?> values) {
        SqlType common = SqlType.plain(Kind.VOID);
        // Text goes last, as in Spark: what it becomes depends on all the others.
        boolean hasText = false;
        for (Object value : values) {
            if (value instanceof String) {
                hasText = true;
            } else {
                common = both(common, SqlType.of(value));
            }
        }
        return hasText ? both(common, SqlType.plain(Kind.STRING)) : common;
    }

    /** The values in their common type; the same list if they have it already. */
    static List<?> all(List<?> values) {
        return areAlike(values) ? values : Casts.STRICT.each(values, typeOf(values));
    }

    /** A quick test that passes most lists. */
    static boolean areAlike(List<?> values) {
        Kind seen = Kind.VOID;
        for (Object value : values) {
            Kind kind = Kind.of(value);
            if (value != null) {
                if (!(kind.isPlain() || value instanceof Struct) || (seen != kind && seen != Kind.VOID)) {
                    return false;
                }
                seen = kind;
            }
        }
        return true;
    }
}
