package io.github.cameltransform.expression;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what the last text was read as. A pattern that comes from data is usually the same as the one before. */
public final class LastUsed<T> implements Function<String, T> {
    private record Reading<T>(String text, T result) {}

    private final Function<String, T> reader;
    private volatile @Nullable Reading<T> last;

    public LastUsed(Function<String, T> reader) {
        this.reader = reader;
    }

    @Override
    public T apply(String text) {
        Reading<T> reading = last;
        if (reading == null || !reading.text.equals(text)) {
            reading = new Reading<>(text, reader.apply(text));
            last = reading;
        }
        return reading.result;
    }
}
