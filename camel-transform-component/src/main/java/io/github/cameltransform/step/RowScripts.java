package io.github.cameltransform.step;

import io.github.cameltransform.expression.SourceText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The scripts of one step, each an expression over the variable {@code row}. */
public interface RowScripts {
    /** What a column may hold, besides null. */
    enum Kind {
        /** Text, a boolean, a double, or an integer of up to 32 bits. */
        PLAIN,
        WIDE_INTEGER,
        TIME,
        NESTED
    }

    /** A compiled script. */
    interface Script {
        /** The result for the values of all columns. A Date in it is an {@code Instant}. */
        @Nullable
        Object run(@Nullable Object[] row);
    }

    /** Checks a script, or throws a {@code LoadException}. */
    Script compile(SourceText source);

    /** The members of {@code row} that a script names outright. */
    List<SourceText> namesIn(SourceText source);
}
