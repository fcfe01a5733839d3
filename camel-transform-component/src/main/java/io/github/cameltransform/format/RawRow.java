package io.github.cameltransform.format;

import io.github.cameltransform.record.Deferred;
import io.github.cameltransform.record.ErrorCode;
import io.github.cameltransform.record.TransformException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One of the rows in a message, as a stored value. It is parsed when a step reads it, so a fault in it is that step's failure. */
public final class RawRow extends Deferred {
    private final long line;
    private final byte @Nullable [] raw;
    private final Supplier<@Nullable Object> parser;

    /** Gets the rows of a message in turn. */
    public interface Visitor {
        /** Takes a row, and says whether to go on. */
        boolean visit(RawRow row) throws Exception;
    }

    RawRow(long line, byte @Nullable [] raw, Supplier<@Nullable Object> parser) {
        this.line = line;
        this.raw = raw;
        this.parser = parser;
    }

    static RawRow failing(long line, byte @Nullable [] raw, String reason) {
        return new RawRow(line, raw, () -> {
            throw new TransformException(ErrorCode.BAD_ROW, reason);
        });
    }

    /** The line on which it starts, counted from 1. */
    public long line() {
        return line;
    }

    /** Its bytes as they arrived. Null, if the message cannot be read from here on, and so fails as a whole. */
    public byte @Nullable [] raw() {
        return raw;
    }

    @Override
    protected @Nullable Object decode() {
        return resolve(parser.get());
    }
}
