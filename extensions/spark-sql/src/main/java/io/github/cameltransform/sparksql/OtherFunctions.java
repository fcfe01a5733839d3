package io.github.cameltransform.sparksql;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spark's functions that are not scalar, so that their refusal can say why. */
final class OtherFunctions {
    private static final Pattern AGGREGATE = Pattern.compile(
            "any|any_value|approx_\\w+|array_agg|avg|bit_(and|or|xor)|bool_(and|or)|collect_(list|set)|corr|count|count_if|count_min_sketch|covar_(pop|samp)|every|(first|last)(_value)?|grouping(_id)?|histogram_numeric|kurtosis|listagg|(max|min)(_by)?|mean|median|mode|percentile(_\\w+)?|regr_\\w+|skewness|some|std|stddev(_pop|_samp)?|sum|try_(avg|sum)|var_(pop|samp)|variance|\\w+_agg");
    private static final Pattern WINDOW =
            Pattern.compile("cume_dist|(dense_|percent_)?rank|lag|lead|nth_value|ntile|row_number|(session_)?window");
    private static final Pattern GENERATOR = Pattern.compile("((pos)?explode|inline)(_outer)?|json_tuple|stack");

    private OtherFunctions() {}

    static @Nullable String kind(String name) {
        if (AGGREGATE.matcher(name).matches()) {
            return "an aggregate function";
        }
        return WINDOW.matcher(name).matches()
                ? "a window function"
                : GENERATOR.matcher(name).matches() ? "a function that makes several rows" : null;
    }
}
