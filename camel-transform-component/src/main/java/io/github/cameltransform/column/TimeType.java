package io.github.cameltransform.column;

import static java.util.Objects.requireNonNull;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Times;
import io.github.cameltransform.record.Values;
import io.github.cameltransform.step.RowScripts;
import io.github.cameltransform.step.StepContext;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A point in time. It keeps all its digits until it is written. */
record TimeType(String name, Function<Object, Instant> reader, ChronoUnit resolution) implements ValueType {
    static final List<String> NAMES = List.of("datetime", "datetime64", "epoch");

    /** How many decimal places of a second each unit is. */
    private static final Map<String, Integer> UNITS = Map.of("s", 0, "seconds", 0, "ms", 3, "us", 6, "ns", 9);

    private static final BigDecimal BEYOND_ANY_YEAR = BigDecimal.valueOf(1, -15);

    static TimeType of(Datatype spec, StepContext context) {
        String name = spec.type().text();
        SourceText resolution = spec.resolution();
        String finest = resolution == null || !Columns.isSet(resolution) ? "s" : resolution.text();
        if (resolution != null && !List.of("seconds", "s", "ms").contains(finest)) {
            context.fault(resolution
                    .fault("bad-option", "unknown resolution " + finest)
                    .withHint("one of: seconds, s, ms"));
        }
        return new TimeType(
                name, reader(name, spec, context), finest.equals("ms") ? ChronoUnit.MILLIS : ChronoUnit.SECONDS);
    }

    private static Function<Object, Instant> reader(String name, Datatype spec, StepContext context) {
        SourceText format = spec.format();
        boolean isEpoch = name.equals("epoch");
        try {
            if (format == null || !Columns.isSet(format)) {
                context.fault(spec.type()
                        .fault("missing-option", name + " needs a format")
                        .withHint(isEpoch ? "one of: s, ms, us, ns" : "such as 2006-01-02 15:04:05"));
            } else if (!isEpoch) {
                Function<String, @Nullable Instant> parser = format.text().contains("(?P<")
                        ? new TimePattern(format.text())::parse
                        : new GoLayout(format.text())::parse;
                return value -> parse(parser, value, format.text());
            } else if (UNITS.containsKey(format.text())) {
                int places = requireNonNull(UNITS.get(format.text()));
                return value -> epoch(NumberType.number(value), places);
            } else {
                context.fault(format.fault("bad-option", "unknown epoch format " + format)
                        .withHint("one of: s, seconds, ms, us, ns"));
            }
        } catch (IllegalArgumentException wrong) {
            context.fault(requireNonNull(format).fault("bad-option", String.valueOf(wrong.getMessage())));
        }
        return value -> Instant.EPOCH;
    }

    private static Instant parse(Function<String, @Nullable Instant> parser, Object value, String format) {
        Instant time = value instanceof String || value instanceof Number ? parser.apply(PlainType.text(value)) : null;
        if (time == null) {
            throw Values.isNot(value, "a time in the format " + format);
        }
        return time;
    }

    /** As a decimal, since a double cannot hold nanoseconds. */
    private static Instant epoch(Number number, int places) {
        BigDecimal seconds = Numbers.decimal(number).movePointLeft(places);
        if (seconds.abs().compareTo(BEYOND_ANY_YEAR) > 0) {
            throw Times.outOfRange();
        }
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        return Instant.ofEpochSecond(
                whole.longValue(), seconds.subtract(whole).movePointRight(9).intValue());
    }

    @Override
    public Object convert(Object value) {
        return Times.instant(value instanceof Temporal ? value : reader.apply(value));
    }

    @Override
    public Object cut(Object converted) {
        return ((Instant) converted).truncatedTo(resolution);
    }

    @Override
    public boolean holdsTimes() {
        return true;
    }

    @Override
    public RowScripts.Kind inScripts() {
        return RowScripts.Kind.TIME;
    }

    @Override
    public String toString() {
        return name;
    }
}
