package io.github.cameltransform.settings.function;

import static io.github.cameltransform.settings.function.SettingFunctions.UNDEFINED;
import static java.util.Objects.requireNonNullElse;

import io.github.cameltransform.expression.Example;
import io.github.cameltransform.expression.Fn;
import io.github.cameltransform.record.Numbers;
import io.github.cameltransform.record.Times;
import java.time.Instant;

/** Facts about the job, which whoever starts it gives as parameters. */
final class JobFunctions {
    private final Surroundings surroundings;

    JobFunctions(Surroundings surroundings) {
        this.surroundings = surroundings;
    }

    @Fn(
            doc = "The parameter `JOB_ID`, or `UNDEFINED`.",
            examples = @Example(expression = "job:id()", result = "\"j-1\""))
    public String id() {
        return requireNonNullElse(surroundings.parameter("JOB_ID"), UNDEFINED);
    }

    @Fn(
            doc = "The parameter `JOB_NAME`, or `UNDEFINED`.",
            examples = @Example(expression = "job:name()", result = "\"nightly\""))
    public String name() {
        return requireNonNullElse(surroundings.parameter("JOB_NAME"), UNDEFINED);
    }

    @Fn(
            doc = "The parameter `JOB_USER`, or `UNDEFINED`.",
            examples = @Example(expression = "job:user()", result = "\"batch\""))
    public String user() {
        return requireNonNullElse(surroundings.parameter("JOB_USER"), UNDEFINED);
    }

    @Fn(
            doc = "The parameter `JOB_START_TIME`, in epoch millis or RFC 3339; or when the load began.",
            examples = @Example(expression = "job:startTime()", result = "\"2024-03-09T00:00:00Z\""))
    public Instant startTime() {
        String given = surroundings.parameter("JOB_START_TIME");
        return given == null
                ? surroundings.startTime()
                : Times.instant(requireNonNullElse(Numbers.parse(given), given));
    }
}
