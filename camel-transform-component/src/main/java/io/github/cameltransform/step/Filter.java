package io.github.cameltransform.step;

import io.github.cameltransform.expression.Condition;
import io.github.cameltransform.expression.SourceText;
import java.util.List;

@StepKind(name = "filter", doc = "Keeps the records for which a condition holds, and discards the others.")
public record Filter(
        @Option(doc = "Null counts as false.", required = true, code = true)
        SourceText condition) implements StepDefinition {
    @Override
    public Step create(StepContext context) {
        return keeping(context.condition(condition));
    }

    public static Step keeping(Condition keep) {
        return Choice.when(record -> !keep.test(record), Drop.ALWAYS);
    }

    @Override
    public List<String> addedNames() {
        return List.of();
    }
}
