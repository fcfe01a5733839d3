package io.github.cameltransform.step;

import io.github.cameltransform.call.Call;
import io.github.cameltransform.call.HttpCall;
import java.util.List;

@StepKind(
        name = "each",
        doc =
                "[Calls](calls.md) an HTTP server or a Camel endpoint for each record, and discards the reply. The record goes on unchanged. A pipeline that ends in `each` needs no output.")
public record Each(Target target) implements StepDefinition {
    @Override
    public Step create(StepContext context) {
        Call call = target.compile(HttpCall.Method.POST, context);
        return record -> {
            call.call(record, false);
            return record;
        };
    }

    @Override
    public Calling calling() {
        return new Calling(target.limits().concurrency(), true);
    }

    @Override
    public List<String> addedNames() {
        return List.of();
    }
}
