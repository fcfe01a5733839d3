package io.github.cameltransform.pipeline;

import io.github.cameltransform.expression.Faults;
import io.github.cameltransform.expression.SourceText;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers, durations and choices as every notation writes them. A wrong one is a fault, and a harmless stand-in comes back. */
public final class Scalars {
    public static final Pattern DURATION = Pattern.compile("([1-9]\\d{0,8}) ?(ms|s|m|h|d)");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms",
            ChronoUnit.MILLIS,
            "s",
            ChronoUnit.SECONDS,
            "m",
            ChronoUnit.MINUTES,
            "h",
            ChronoUnit.HOURS,
            "d",
            ChronoUnit.DAYS);

    private Scalars() {}

    public static int number(SourceText text, String what, int least, Faults faults) {
        if (text.text().matches("\\d{1,9}") && Integer.parseInt(text.text()) >= least) {
            return Integer.parseInt(text.text());
        }
        faults.add(text.fault(
                "bad-option",
                what + " must be a whole number, " + least + " or more"
                        + (text.text().matches("\\d{10,}") ? ", of at most 9 digits" : "")));
        return least;
    }

    public static Duration duration(SourceText text, String what, Faults faults) {
        Matcher parts = DURATION.matcher(text.text());
        if (!parts.matches()) {
            faults.add(text.fault("bad-option", what + " must be a whole number above 0, and a unit")
                    .withHint("such as 500ms, 30s, 5m, 12h or 7d"));
            return Duration.ofSeconds(5);
        }
        return Duration.of(Long.parseLong(parts.group(1)), UNITS.get(parts.group(2)));
    }

    /** The constant that the text spells; null if it spells none. */
    public static <T> @Nullable T choice(SourceText text, String what, List<T> constants, Faults faults) {
        List<String> names = constants.stream().map(String::valueOf).toList();
        int index = names.indexOf(text.text());
        if (index < 0) {
            faults.add(text.fault("unknown-" + what, "unknown " + what + " " + text)
                    .suggesting(text.text(), names));
        }
        return index < 0 ? null : constants.get(index);
    }
}
