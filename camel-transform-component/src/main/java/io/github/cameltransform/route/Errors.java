package io.github.cameltransform.route;

import io.github.cameltransform.expression.SourceText;
import io.github.cameltransform.pipeline.ErrorPolicy;
import io.github.cameltransform.pipeline.OnFailure;
import io.github.cameltransform.settings.Address;
import org.jspecify.annotations.Nullable;

/** An error policy for the Java builder. Each method gives a new one. */
public final class Errors {
    final ErrorPolicy policy;

    private Errors(OnFailure onFailure, int retries, @Nullable Address destination) {
        policy = new ErrorPolicy(onFailure, retries, destination, SourceText.of("errors", onFailure.toString()));
    }

    /** The failure goes to the route's own error handler. */
    public static Errors fail() {
        return new Errors(OnFailure.FAIL, 0, null);
    }

    public static Errors skip() {
        return new Errors(OnFailure.SKIP, 0, null);
    }

    /** Dead letters go to the topic that is named after the input topic. */
    public static Errors deadLetter() {
        return new Errors(OnFailure.DEAD_LETTER, 0, null);
    }

    public static Errors deadLetter(String destination) {
        return new Errors(OnFailure.DEAD_LETTER, 0, new Address(SourceText.of("destination", destination)));
    }

    public Errors retries(int retries) {
        if (retries < 0) {
            throw new IllegalArgumentException("retries must be 0 or more");
        }
        return new Errors(policy.onFailure(), retries, policy.destination());
    }
}
